import { InputError } from "./input-error";

export const MAX_FILE_BYTES = 2_000_000;
export const MAX_RULES = 20_000;
const MAX_COMMAND_BYTES = 100_000;

function isLongerThan(text: string, bytes: number): boolean {
  // A UTF-16 unit takes one to three bytes, so most texts need no encoding.
  if (text.length * 3 <= bytes) return false;
  return text.length > bytes || new TextEncoder().encode(text).length > bytes;
}

export function checkCommandSize(command: string): void {
  if (isLongerThan(command, MAX_COMMAND_BYTES))
    throw new InputError(`This command is longer than the limit of ${MAX_COMMAND_BYTES / 1e3} kB.`);
}

/** Takes the text, or its size in bytes so that a huge file need not be read. */
export function checkFileSize(file: string | number, name = "This file"): void {
  if (typeof file === "number" ? file > MAX_FILE_BYTES : isLongerThan(file, MAX_FILE_BYTES))
    throw new InputError(`${name} is larger than the limit of ${MAX_FILE_BYTES / 1e6} MB.`);
}

export function checkRuleCount(count: number): void {
  if (count > MAX_RULES)
    throw new InputError(
      `This policy has ${count.toLocaleString("en")} rules. The limit is ${MAX_RULES.toLocaleString("en")}.`,
    );
}
