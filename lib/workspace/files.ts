import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../trace/input-error";
import { checkFileSize, MAX_FILE_BYTES } from "../trace/limits";

/** Turns the system's complaint about a path into an `InputError`. Any other error is returned as it is. */
export function fileError(path: string, error: unknown): unknown {
  const [, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  return reason === undefined ? error : new InputError(`${path}: ${reason}.`);
}

/** The file's exact text, a byte-order mark included. It may be a pipe, and is never read past the limit. */
export async function readTextFile(path: string): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: MAX_FILE_BYTES })).catch((error: unknown) => {
    throw fileError(path, error);
  });
  checkFileSize(bytes.length, path);
  return bytes.toString("utf8");
}
