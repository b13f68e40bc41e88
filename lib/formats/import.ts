import { sourceOfFileName, whyNotSettings, wrapFragment, type Source } from "../engines/claude";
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

const SETTINGS_NAME = /\.(json[c5]?|rules|toml)$/i;
const HISTORY_NAME = /\.jsonl$|history$/i;
const TRANSCRIPT_LINE = /^\s*\{.*"(sessionId|parentUuid|leafUuid)"\s*:/;
/** An object's first key, a comment or its end. A shell's `{ a; b; }` has none of them. */
const JSON_START = /^\s*(\/[/*][^]*?)?\{\s*(["'}]|\/[/*])/;

/**
 * What a file is, by its name and its first few kilobytes: settings or a policy file, or a transcript or a
 * shell's history. Absent for anything else, such as a plain list of commands.
 */
export function kindOfFile(fileName: string, start: string): "settings" | "history" | undefined {
  if (HISTORY_NAME.test(fileName) || TRANSCRIPT_LINE.test(start)) return "history";
  return SETTINGS_NAME.test(fileName) || JSON_START.test(start) ? "settings" : undefined;
}

export const START_LENGTH = 4096;

export function notSettings(subject: string, kind: "history" | undefined): string {
  return `${subject} is ${kind ? "a history of calls, " : ""}not settings or a policy file.`;
}

/** Reads a file, or pasted text when there is no `fileName`: a policy file, settings, or a pasted fragment of them. */
export function readImport(text: string, fileName?: string): Imported {
  const subject = fileName ?? "This text";
  checkFileSize(text, subject);
  const policy = readAnyPolicy(text, subject);
  if (policy) return { kind: "policy", policy };
  if (text.trim() === "") throw new InputError(`${subject} is empty.`);
  const kind = kindOfFile(fileName ?? "pasted.json", text.slice(0, START_LENGTH));
  if (kind !== "settings") throw new InputError(notSettings(subject, kind));
  // A file is taken as Claude Code takes it, so lists outside `permissions` stay where they are ignored.
  const wrapped = fileName === undefined ? wrapFragment(text) : undefined;
  const whyNot = whyNotSettings(wrapped ?? text);
  if (whyNot) throw new InputError(`${subject} ${whyNot}`);
  const source = fileName === undefined ? undefined : sourceOfFileName(fileName);
  return { kind: "settings", text: wrapped ?? text, source, wrapped: wrapped !== undefined };
}
