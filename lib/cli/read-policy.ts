import { basename } from "node:path";
import { newClaudePolicy, setSettingsText, whyNotSettings, type Source } from "../engines/claude";
import { readAnyPolicy, readPolicyFile } from "../formats/policy-file";
import type { Policy } from "../policy/policy";
import { InputError } from "../trace/input-error";
import { readTextFile } from "../workspace/files";

/** Reads a policy file. Given `source`, a settings file is welcome too, and becomes that source of a policy. */
export async function readPolicyAt(path: string, source?: Source): Promise<Policy> {
  return policyIn(await readTextFile(path), path, source);
}

/** The same, for a text that has been read from `path` already. */
export function policyIn(text: string, path: string, source?: Source): Policy {
  const policy = readAnyPolicy(text, path);
  if (policy || !source) return policy ?? readPolicyFile(text, path);
  const whyNot = whyNotSettings(text);
  if (whyNot) throw new InputError(`${path} ${whyNot}`);
  return setSettingsText(newClaudePolicy(basename(path)), source, text);
}
