import { basename, dirname, join } from "node:path";
import { glob } from "tinyglobby";
import type { Change, Target } from "../changes";
import { followLinks, inRealFolder, inspect } from "./file-system";

/** The paths that the shell would put in a pattern's place. */
async function expand({ path, isGlob }: Target): Promise<string[]> {
  if (!isGlob) return [path];
  // A folder that exists is no pattern, even when it is called `[id]`.
  let cwd = dirname(path);
  while (!(await inspect(cwd))) cwd = dirname(cwd);
  const pattern = path
    .slice(cwd.length)
    .replace(/^\//, "")
    .replace(/[()]|^!/g, "\\$&")
    .replace(/\*+/g, "*");
  const options = { cwd, onlyFiles: false, expandDirectories: false, deep: pattern.split("/").length };
  const found = await glob(pattern, options);
  return found.length > 0 ? found.map((name) => join(cwd, name).replace(/\/$/, "")) : [];
}

async function destinations(path: string, { arrivals }: Change): Promise<string[]> {
  if (!arrivals) return [path];
  const names = (await Promise.all(arrivals.map(expand))).flat().map((source) => basename(source));
  const isFolder = (await inspect(await followLinks(path)))?.isDirectory();
  return isFolder ? names.map((name) => join(path, name)) : [path];
}

/** The real paths that the changes come to, as the file system is now. */
export async function changedPaths(changes: readonly Change[]): Promise<string[]> {
  const paths = new Set<string>();
  for (const change of changes)
    for (const match of await expand(change))
      for (const destination of await destinations(match, change)) {
        const reached = [
          await inRealFolder(destination),
          ...(change.followsLink ? [await followLinks(destination)] : []),
        ];
        for (const path of reached)
          if (change.isRecursive || !(await inspect(path))?.isDirectory()) paths.add(path);
      }
  return [...paths];
}
