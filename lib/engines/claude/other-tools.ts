import { describeCall, subjectOf, type Call } from "../../trace/call";
import type { Judgement, Match, Outcome } from "../../trace/trace";
import { hostOf, ruleOutcome } from "./rules/call-rules";
import { because } from "./causes";
import type { CompiledClaude } from "./compile";
import { isPreApproved } from "./known-hosts";
import { HARMLESS_TOOLS, INTERACTIVE_TOOLS, REVIEWED_IN_AUTO } from "./tools";

function builtIn({ mode }: CompiledClaude, call: Call): Outcome {
  const { tool } = call;
  if (INTERACTIVE_TOOLS.has(tool)) return because("interactive", tool);
  if (REVIEWED_IN_AUTO.has(tool))
    return because(mode.usesClassifier ? "reviewed-tool" : "harmless-tool", tool);
  if (HARMLESS_TOOLS.has(tool)) return because("harmless-tool", tool);
  if (tool === "WebFetch" && isPreApproved(subjectOf(call))) return because("known-host", hostOf(call));
  if (mode.mode === "plan" && tool.startsWith("mcp__")) return because("plan-edit");
  return because("no-rule", describeCall(call));
}

/** Judges a tool that takes neither a command nor a path. */
export function judgeOtherTool(compiled: CompiledClaude, call: Call, matches: readonly Match[]): Judgement {
  return { outcome: ruleOutcome(matches, "deny", "ask", "allow") ?? builtIn(compiled, call), matches };
}
