// The files that a repository can hold for everyone who works in it. The page and the command line share this file.
import {
  compiledFor,
  isClaudePolicy,
  setSettingsText,
  SOURCE_PATHS,
  type ClaudePolicy,
} from "../engines/claude";
import type { LoadedPolicy } from "../engines/load";
import { describeEngine, engineOf } from "../engines/registry";
import type { RuleFileEngine } from "../engines/rule-file/engine";
import type { RuleFilePolicy } from "../engines/rule-file/policy";
import { RULE_FILE_ENGINES, ruleFileEngineOf } from "../engines/rule-files";
import type { Policy } from "../policy/policy";
import { KEPT_FILE, withKept } from "./kept";

/** From a project's folder. */
export const SHARED_FILES = {
  project: SOURCE_PATHS.project,
  local: SOURCE_PATHS.local,
  kept: KEPT_FILE,
  mcp: ".mcp.json",
} as const;

/** By name, the files that other agents have at the top of a repository. Each is a row of its own in an audit. */
export const AGENT_FILES: ReadonlyMap<string, RuleFileEngine> = new Map(
  RULE_FILE_ENGINES.flatMap((engine) => {
    const { project } = engine.paths;
    return project ? [project, `${project}c`].map((name) => [name, engine] as const) : [];
  }),
);

export const SHELL_ONLY =
  "Where the mode names an agent, only its shell commands were tried, and only that one file counts.";

/** Absent for Claude Code, which most rows are for. */
export function otherAgentOf({ policy }: { readonly policy?: Policy }): string | undefined {
  return policy && engineOf(policy).isShellOnly ? describeEngine(engineOf(policy)) : undefined;
}

export type SharedFile = keyof typeof SHARED_FILES;
export type SharedTexts = Readonly<Partial<Record<SharedFile, string>>>;

/** A project's own settings, beside those of `around`, such as the managed ones. */
export function withSharedSettings(around: ClaudePolicy, { project, local }: SharedTexts): ClaudePolicy {
  return setSettingsText(setSettingsText(around, "project", project), "local", local);
}

/** Folders that hold other people's code or a build's output, where a search for projects does not go. */
export function isSkippedFolder(name: string): boolean {
  return name.startsWith(".") || ["node_modules", "vendor", "target", "__pycache__"].includes(name);
}

/** Why the agent would drop one of the files. What that one allows is not in force today, and will be once it is mended. */
export function whyNotInForce(policy: ClaudePolicy | LoadedPolicy): string | undefined {
  if (!isClaudePolicy(policy)) {
    const agent = ruleFileEngineOf(policy).agent();
    const fault = agent.fault(policy as LoadedPolicy & RuleFilePolicy);
    return fault && agent.describe(fault);
  }
  const { files, notes } = compiledFor(policy);
  const isBroken = files.some(({ status }) => status !== "loaded");
  return isBroken ? notes.find(({ text }) => text.startsWith("Claude Code"))?.text : undefined;
}

/** A repository as a row of an audit. What its own policy file requires comes on top of `around`'s. */
export function projectPolicy(around: ClaudePolicy, texts: SharedTexts): ClaudePolicy {
  const own = withKept(withSharedSettings(around, texts), texts.kept);
  const imposed = around.guarantees ?? [];
  const guarantees = [
    ...imposed,
    ...(own.guarantees ?? []).filter(({ id }) => imposed.every((one) => one.id !== id)),
  ];
  const programs = (around.programs ?? own.programs) && { ...own.programs, ...around.programs };
  return { ...own, ...(guarantees.length > 0 && { guarantees }), ...(programs && { programs }) };
}
