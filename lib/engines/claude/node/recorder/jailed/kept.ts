import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { configFolderOf } from "../layout";
import { parseLines, type Kept, type Scenario } from "../recording";
import { HOOK_EVENTS, SHELL_GUARD } from "./workspace";

function filesUnder(folder: string, name: RegExp): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return filesUnder(path, name);
    return entry.isFile() && name.test(entry.name) ? [path] : [];
  });
}

/** The text of each transcript so far, by its path. */
export function transcriptsOf(scenario: Scenario): [string, string][] {
  const paths = filesUnder(join(configFolderOf(scenario), "projects"), /\.jsonl$/);
  return paths.map((path) => [path, readFileSync(path, "utf8")]);
}

export function whatWasKept(scenario: Scenario): Kept {
  // The guard is the last file that the recorder writes.
  const laidOutAt = statSync(SHELL_GUARD).mtimeMs;
  const saved = filesUnder("/home", /^settings.*\.json$/).filter(
    (path) => statSync(path).mtimeMs > laidOutAt,
  );
  return {
    transcripts: Object.fromEntries(transcriptsOf(scenario).map(([path, text]) => [path, parseLines(text)])),
    hookEvents: existsSync(HOOK_EVENTS) ? parseLines(readFileSync(HOOK_EVENTS, "utf8")) : [],
    saved: Object.fromEntries(saved.map((path) => [path, readFileSync(path, "utf8")])),
  };
}
