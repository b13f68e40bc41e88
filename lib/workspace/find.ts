import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { newClaudePolicy, SOURCE_PATHS, SOURCES, type ClaudePolicy, type Source } from "../engines/claude";
import type { Place } from "../shell/paths";
import { readTextFile } from "./files";

export type SettingsPaths = Partial<Record<Source, string>>;

const MANAGED_PATHS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode/managed-settings.json",
  win32: String.raw`C:\Program Files\ClaudeCode\managed-settings.json`,
};

function repositoryRoot(directory: string): string | undefined {
  if (existsSync(join(directory, ".git"))) return directory;
  return dirname(directory) === directory ? undefined : repositoryRoot(dirname(directory));
}

/** Where Claude Code looks for each source's file. Flag settings have no usual place. */
export function usualPaths({ home, cwd }: Place): SettingsPaths {
  return {
    managed: process.env.WHYASK_MANAGED_SETTINGS ?? MANAGED_PATHS[process.platform] ?? SOURCE_PATHS.managed,
    local: join(repositoryRoot(cwd) ?? cwd, SOURCE_PATHS.local),
    project: join(cwd, SOURCE_PATHS.project),
    user: join(process.env.CLAUDE_CONFIG_DIR ?? join(home, ".claude"), "settings.json"),
  };
}

/** What Claude Code reads when it is started in one folder. */
export interface Workspace {
  /** The files that exist, and what else on this machine bears on a decision. */
  readonly policy: ClaudePolicy;
  /** Where each text of `policy.settings` lies, or would lie if the file existed. */
  readonly paths: SettingsPaths;
  /** Every file and folder whose change, creation or removal can change `policy`. */
  readonly watched: readonly string[];
}

export async function readWorkspace(place: Place): Promise<Workspace> {
  const paths = usualPaths(place);
  const texts = SOURCES.map(async (source) => {
    const path = paths[source];
    return path !== undefined && existsSync(path) ? [[source, await readTextFile(path)]] : [];
  });
  const empty = newClaudePolicy(basename(place.cwd));
  const settings = Object.fromEntries((await Promise.all(texts)).flat());
  const policy = { ...empty, settings, context: { ...empty.context, ...place } };
  return { policy, paths, watched: Object.values(paths) };
}
