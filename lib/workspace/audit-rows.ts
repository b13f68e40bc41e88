// A row in an audit of many repositories: its policy, and what is said of it. The page and the command line share this file.
import { compiledFor, isClaudePolicy, type ClaudePolicy } from "../engines/claude";
import type { LoadedPolicy } from "../engines/load";
import { describeEngine, engineOf } from "../engines/registry";
import type { RuleFilePolicy } from "../engines/rule-file/policy";
import { ruleFileEngineOf } from "../engines/rule-files";
import type { Policy } from "../policy/policy";
import { withKept } from "./kept";
import { withSharedSettings, type SharedTexts } from "./shared-files";

export const SHELL_ONLY =
  "Where the mode names an agent, only its shell commands were tried, and only that one file counts.";

/** Absent for Claude Code, which most rows are for. */
export function otherAgentOf({ policy }: { readonly policy?: Policy }): string | undefined {
  return policy && engineOf(policy).isShellOnly ? describeEngine(engineOf(policy)) : undefined;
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
