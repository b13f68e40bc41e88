import type { Stats } from "node:fs";
import { lstat, readlink, realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";

const MAX_LINKS = 40;
export const MODE_BITS = 0o7777;

/** For `catch`: a path that is not there gives `undefined`, and any other error goes on. */
export function ifMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code === "ENOENT" || error.code === "ENOTDIR") return undefined;
  throw error;
}

export function inspect(path: string): Promise<Stats | undefined> {
  return lstat(path).catch(ifMissing);
}

/** The path, and each folder above it. */
export function lineage(path: string): string[] {
  const paths = [path];
  for (let last = path; dirname(last) !== last; last = dirname(last)) paths.push(dirname(last));
  return paths;
}

/** The paths that lie inside none of the others. */
export function outermost(paths: readonly string[]): string[] {
  const all = new Set(paths);
  return [...all].filter((path) => !lineage(path).some((holder) => holder !== path && all.has(holder)));
}

/** The path without links among its folders, as far as those exist. The last name stays as it is. */
export async function inRealFolder(path: string): Promise<string> {
  const folder = dirname(path);
  if (folder === path) return path;
  return join((await realpath(folder).catch(ifMissing)) ?? (await inRealFolder(folder)), basename(path));
}

/** Where a write to `path` lands. Unlike `realpath`, this follows a link whose target does not exist yet. */
export async function followLinks(path: string, hops = 0): Promise<string> {
  const real = await inRealFolder(path);
  if (!(await inspect(real))?.isSymbolicLink()) return real;
  // For a loop, this throws the system's own error.
  if (hops >= MAX_LINKS) return realpath(real);
  return followLinks(resolve(dirname(real), await readlink(real)), hops + 1);
}

/** Where whyask keeps checkpoints and the model guardian's failures. */
export function stateFolder(): string {
  const base = process.env.XDG_STATE_HOME ?? "";
  // The XDG specification has a relative path ignored.
  return join(isAbsolute(base) ? base : join(homedir(), ".local", "state"), "whyask");
}
