// Looks at files that may well be absent, and that are not ours. None of these throws for a path that cannot be read.
import {
  closeSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  statSync,
  type Dirent,
  type Stats,
} from "node:fs";

function orElse<Value>(fallback: Value, look: () => Value): Value {
  try {
    return look();
  } catch {
    return fallback;
  }
}

/** Follows symbolic links. */
export function statOf(path: string): Stats | undefined {
  return orElse(undefined, () => statSync(path, { throwIfNoEntry: false }));
}

export function realPathOf(path: string): string {
  return orElse(path, () => realpathSync.native(path));
}

/** In the order of their names' code points. */
export function entriesOf(folder: string): Dirent[] {
  // A hook looks in folders that are mostly absent, and Node is slow to make its first error.
  const entries = statOf(folder) ? orElse([], () => readdirSync(folder, { withFileTypes: true })) : [];
  return entries.sort((one, other) => (one.name < other.name ? -1 : 1));
}

/** The start of a regular file. A pipe in its place is not opened, since that would wait for ever. */
export function startOfFile(path: string, mostBytes: number): string | undefined {
  const stats = statOf(path);
  if (!stats?.isFile()) return undefined;
  return orElse(undefined, () => {
    const bytes = Buffer.allocUnsafe(Math.min(stats.size, mostBytes));
    const file = openSync(path, "r");
    try {
      return bytes.toString("utf8", 0, readSync(file, bytes)).replace(/^\uFEFF/, "");
    } finally {
      closeSync(file);
    }
  });
}

/** Absent for broken JSON. The parser's complaint is dropped, since it quotes the text, which may hold secrets. */
export function jsonIn(text: string | undefined): unknown {
  return text === undefined ? undefined : orElse(undefined, () => JSON.parse(text));
}
