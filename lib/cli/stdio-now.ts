// A hook runs before every call, and setting up Node's streams would take a good part of its time.
import { readSync, writeSync } from "node:fs";

const CHUNK_BYTES = 65_536;

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** All of standard input. Where a read would have to wait and may not, the stream takes over. */
export async function readInputNow(): Promise<string> {
  const chunks: Buffer[] = [];
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(0, chunk);
      if (length === 0) break;
      chunks.push(chunk.subarray(0, length));
    }
  } catch (error) {
    // Windows reports the end of a pipe as an error.
    if (codeOf(error) === "EAGAIN") for await (const chunk of process.stdin) chunks.push(chunk);
    else if (codeOf(error) !== "EOF") throw error;
  }
  return Buffer.concat(chunks).toString("utf8");
}

/** Writes to standard output, and says whether all is out. What does not fit at once goes through the stream. */
export function writeNow(text: string): boolean {
  const bytes = Buffer.from(text);
  let written = 0;
  try {
    written = writeSync(1, bytes);
  } catch (error) {
    if (codeOf(error) !== "EAGAIN") throw error;
  }
  if (written < bytes.length) process.stdout.write(bytes.subarray(written));
  return written === bytes.length;
}
