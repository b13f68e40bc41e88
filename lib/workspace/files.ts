import { createReadStream, existsSync, readFileSync, realpathSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../trace/input-error";
import { checkFileSize } from "../trace/limits";
import { statOf } from "./disk";

/** Turns the system's complaint about a path into an `InputError`. Any other error is returned as it is. */
export function fileError(path: string, error: unknown): unknown {
  const [, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  return reason === undefined ? error : new InputError(`${path}: ${reason}.`);
}

/** The exact text, a byte-order mark included. It is never read far past the limit. */
export async function readText(source: AsyncIterable<Buffer>, name: string): Promise<string> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of source) {
      checkFileSize((length += chunk.length), name);
      chunks.push(chunk);
    }
  } catch (error) {
    throw fileError(name, error);
  }
  return Buffer.concat(chunks).toString("utf8");
}

/** The file may be a pipe. */
export async function readTextFile(path: string): Promise<string> {
  const stats = statOf(path);
  if (!stats?.isFile() || stats.size === 0) return readText(createReadStream(path), path);
  // A hook starts for every call, and has no time to set up a stream.
  checkFileSize(stats.size, path);
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    throw fileError(path, error);
  }
}

export async function textIfAny(path: string): Promise<string | undefined> {
  return existsSync(path) ? readTextFile(path) : undefined;
}

/** Transcripts name folders without their links. */
export function realFolder(folder: string): string {
  try {
    return realpathSync(folder);
  } catch (error) {
    throw fileError(folder, error);
  }
}
