import { sourceOfFileName, wrapFragment, type Source } from "../engines/claude";
import type { Policy } from "../policy/policy";
import { InputError } from "../trace/input-error";
import { checkFileSize } from "../trace/limits";
import { readAnyPolicy } from "./policy-file";

export type Imported =
  | { readonly kind: "policy"; readonly policy: Policy }
  | {
      readonly kind: "settings";
      /** For `setSettingsText`. It may be broken JSON, which opens with its problems shown. */
      readonly text: string;
      /** Absent when the file's name does not tell. */
      readonly source?: Source;
      /** A pasted fragment was made into whole settings, and the user should be told. */
      readonly wrapped: boolean;
    };

/** Reads a file, or pasted text when there is no `fileName`: a policy file, settings, or a pasted fragment of them. */
export function readImport(text: string, fileName?: string): Imported {
  const subject = fileName ?? "This text";
  checkFileSize(text, subject);
  const policy = readAnyPolicy(text, subject);
  if (policy) return { kind: "policy", policy };
  if (text.trim() === "") throw new InputError(`${subject} is empty.`);
  // A file is taken as Claude Code takes it, so lists outside `permissions` stay where they are ignored.
  if (fileName !== undefined)
    return { kind: "settings", text, source: sourceOfFileName(fileName), wrapped: false };
  const wrapped = wrapFragment(text);
  return { kind: "settings", text: wrapped ?? text, wrapped: wrapped !== undefined };
}
