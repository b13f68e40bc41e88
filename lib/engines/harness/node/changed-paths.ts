import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { match } from "minimatch";
import type { FileChange, Target } from "../changes";
import { followLinks, ifMissing, inRealFolder, inspect } from "./file-system";

const AS_BASH_DOES = { noext: true, noglobstar: true, nonegate: true, nocomment: true };

/** The paths that the shell would put in a pattern's place, links included. */
async function matchesOf(pattern: string): Promise<string[]> {
  // What exists is no pattern, even a folder called `[id]`.
  if (await inspect(pattern)) return [pattern];
  const paths: string[] = [];
  for (const folder of await matchesOf(dirname(pattern))) {
    const names = (await readdir(folder).catch(ifMissing)) ?? [];
    for (const name of match(names, basename(pattern), AS_BASH_DOES)) paths.push(join(folder, name));
  }
  return paths;
}

async function expand({ path, isGlob }: Target): Promise<string[]> {
  return isGlob ? matchesOf(path) : [path];
}

async function destinations(path: string, { arrivals }: FileChange): Promise<string[]> {
  if (!arrivals) return [path];
  const names = (await Promise.all(arrivals.map(expand))).flat().map((source) => basename(source));
  const isFolder = (await inspect(await followLinks(path)))?.isDirectory();
  return isFolder ? names.map((name) => join(path, name)) : [path];
}

/** The real paths that the changes come to, as the file system is now. */
export async function changedPaths(changes: readonly FileChange[]): Promise<string[]> {
  const paths = new Set<string>();
  for (const change of changes)
    for (const found of await expand(change))
      for (const destination of await destinations(found, change)) {
        const reached = [
          await inRealFolder(destination),
          ...(change.followsLink ? [await followLinks(destination)] : []),
        ];
        for (const path of reached)
          if (change.isRecursive || !(await inspect(path))?.isDirectory()) paths.add(path);
      }
  return [...paths];
}
