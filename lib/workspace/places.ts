import { dirname, join, resolve } from "node:path";
import { SOURCE_PATHS, type MoreSettings, type Source } from "../engines/claude";
import type { Place } from "../shell/paths";
import { entriesOf, realPathOf, statOf } from "./disk";
import { repositoryOf } from "./repository";

export type SettingsPaths = Partial<Record<Source, string>>;

const MANAGED_PATHS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode/managed-settings.json",
  win32: String.raw`C:\Program Files\ClaudeCode\managed-settings.json`,
};

export function managedPath(): string {
  return process.env.WHYASK_MANAGED_SETTINGS ?? MANAGED_PATHS[process.platform] ?? SOURCE_PATHS.managed;
}

/** CLAUDE_CONFIG_DIR, if it is set. */
export function chosenConfigFolder(): string | undefined {
  return process.env.CLAUDE_CONFIG_DIR ? resolve(process.env.CLAUDE_CONFIG_DIR) : undefined;
}

/** Where the user's settings, skills and transcripts are. */
export function configFolder(home: string): string {
  return chosenConfigFolder() ?? join(home, ".claude");
}

/** The folder whose local file gets the rules of "don't ask again". */
function localFolder({ home, cwd }: Place): string {
  const repository = process.platform === "win32" ? undefined : repositoryOf(cwd);
  return !repository || repository.isBare || repository.main === realPathOf(home) ? cwd : repository.main;
}

/** Where Claude Code looks for each source's own file. Flag settings have no usual place. */
export function usualPaths({
  home,
  cwd: given,
}: Place): Record<Exclude<Source, "flag">, string> & SettingsPaths {
  const cwd = realPathOf(given);
  return {
    managed: managedPath(),
    local: join(localFolder({ home, cwd }), SOURCE_PATHS.local),
    project: join(cwd, SOURCE_PATHS.project),
    user: join(configFolder(home), "settings.json"),
  };
}

export function dropInFolder(): string {
  return join(dirname(managedPath()), "managed-settings.d");
}

/** From the highest precedence down, which is the last name first. */
export function dropInPaths(): string[] {
  const folder = dropInFolder();
  return entriesOf(folder)
    .filter(({ name }) => name.endsWith(".json") && !name.startsWith("."))
    .map(({ name }) => join(folder, name))
    .filter((path) => statOf(path)?.isFile())
    .reverse();
}

/** The further files that exist: the managed drop-ins, and the local file of a sub-folder or a worktree. */
export function furtherFiles(place: Place): Omit<MoreSettings, "text">[] {
  const own = join(realPathOf(place.cwd), SOURCE_PATHS.local);
  // One that is only a link to the repository's has no rule of its own.
  const isSecond = statOf(own) !== undefined && realPathOf(own) !== realPathOf(usualPaths(place).local);
  return [
    ...dropInPaths().map((path) => ({ source: "managed" as const, path })),
    ...(isSecond ? [{ source: "local" as const, path: own }] : []),
  ];
}
