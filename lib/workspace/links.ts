import { join } from "node:path";
import { compiledFor, SOURCE_PATHS, type ClaudePolicy } from "../engines/claude";
import { entriesOf } from "./disk";
import { configFolder } from "./places";

const MOST_FOLDERS = 300;
const MOST_LINKS = 200;
/** These are large, and a package manager fills the second with links. */
const SKIPPED = new Set([".git", "node_modules"]);

/** The links in a folder's tree, nearest the top first. */
function linksUnder(top: string): string[] {
  const [folders, links] = [[top], [] as string[]];
  for (const folder of folders)
    for (const entry of entriesOf(folder)) {
      const path = join(folder, entry.name);
      if (entry.isSymbolicLink()) links.push(path);
      else if (entry.isDirectory() && !SKIPPED.has(entry.name) && folders.length < MOST_FOLDERS)
        folders.push(path);
    }
  return links.slice(0, MOST_LINKS);
}

/**
 * Symbolic links as data, for a browser, which has no disk: those on the way to a working directory, a settings
 * file or a guarded path, and those near the top of the project.
 */
export function linksOf(policy: ClaudePolicy): Record<string, string> {
  const { home, cwd } = policy.context;
  const { links } = compiledFor(policy);
  const settings = [
    join(configFolder(home), "settings.json"),
    join(cwd, SOURCE_PATHS.project),
    join(cwd, SOURCE_PATHS.local),
  ];
  for (const path of [...settings, "/tmp", ...linksUnder(cwd)]) links.spellingsOf(path);
  return Object.fromEntries([...links.met].filter(([, target]) => target !== ""));
}
