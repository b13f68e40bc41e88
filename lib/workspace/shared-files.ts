// The files that a repository can hold for everyone who works in it. The page and the command line share this file.
import { setSettingsText, SOURCE_PATHS, type ClaudePolicy } from "../engines/claude";
import type { RuleFileEngine } from "../engines/rule-file/engine";
import { RULE_FILE_ENGINES } from "../engines/rule-files";
import { KEPT_FILE } from "./kept";

/** From a project's folder. */
export const SHARED_FILES = {
  project: SOURCE_PATHS.project,
  local: SOURCE_PATHS.local,
  kept: KEPT_FILE,
  mcp: ".mcp.json",
} as const;

export type SharedFile = keyof typeof SHARED_FILES;
export type SharedTexts = Readonly<Partial<Record<SharedFile, string>>>;

/** By name, the files that other agents have at the top of a repository. Each is a row of its own in an audit. */
export const AGENT_FILES: ReadonlyMap<string, RuleFileEngine> = new Map(
  RULE_FILE_ENGINES.flatMap((engine) => {
    const { project } = engine.paths;
    return project ? [project, `${project}c`].map((name) => [name, engine] as const) : [];
  }),
);

/** A project's own settings, beside those of `around`, such as the managed ones. */
export function withSharedSettings(around: ClaudePolicy, { project, local }: SharedTexts): ClaudePolicy {
  return setSettingsText(setSettingsText(around, "project", project), "local", local);
}

/** Folders that hold other people's code or a build's output, where a search for projects does not go. */
export function isSkippedFolder(name: string): boolean {
  return name.startsWith(".") || ["node_modules", "vendor", "target", "__pycache__"].includes(name);
}
