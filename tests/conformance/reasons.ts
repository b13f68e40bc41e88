import { decidingRule } from "@/lib/trace/explain";
import type { Outcome, Trace } from "@/lib/trace/trace";
import type { Observed } from "@/lib/engines/claude/node/recorder/recording";

/** Our causes under the kind of reason that Claude Code gives for them. It says "other" for all the rest. */
const CAUSES_BY_KIND = {
  rule: "rule",
  hook: "hook-ask hook-deny prompt-hook-deny",
  mode: "dont-ask plan-edit",
  asyncAgent: "no-prompts",
  sandboxOverride: "unsandboxed-retry",
  workingDir: "outside-file",
  safetyCheck:
    "critical left-open wildcard-climbs protected protected-file network-path loads-code background background-too blocked-shell-read sign-in-file",
};

function kindOf(outcome: Outcome): string {
  // A headless run's denial keeps the reason of the prompt that it replaces.
  if (outcome.cause.id === "no-terminal") return kindOf(outcome.overrode!);
  const found = Object.entries(CAUSES_BY_KIND).find(([, ids]) => ids.split(" ").includes(outcome.cause.id));
  return found?.[0] ?? "other";
}

/** Why our reason does not fit the recorded one, for a call on whose decision we agree. */
export function reasonMismatch({ reasonType, askRule }: Observed, trace: Trace): string | undefined {
  const rule = decidingRule(trace);
  if (askRule !== undefined && askRule !== rule?.text)
    return `recorded the ask rule ${askRule}, and we name ${rule?.text}`;
  // For PowerShell, Claude Code gives this kind for nearly every prompt.
  if (reasonType === undefined || (trace.call.tool === "PowerShell" && reasonType === "subcommandResults"))
    return undefined;

  const ours = kindOf(trace.outcome);
  const fits = {
    // A whole-tool deny takes the tool away from the model.
    toolRemoved: (rule?.list === "deny" && rule.tier === "tool") || trace.outcome.cause.id === "not-offered",
    // This kind says only that the reason lies in one of the commands.
    subcommandResults: trace.parts.length > 1 ? !/hook|mode|asyncAgent/.test(ours) : ours === "rule",
  }[reasonType];
  // Where an ask rule and a built-in check both prompt, Claude Code gives the check as the reason and the rule beside it.
  const kinds =
    trace.outcome.rule?.list === "ask"
      ? [ours, ...trace.results!.map(({ outcome }) => kindOf(outcome))]
      : [ours];
  return (fits ?? kinds.includes(reasonType))
    ? undefined
    : `recorded the reason ${reasonType}, and ours is ${ours}`;
}
