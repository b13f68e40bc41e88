import { describeCall, subjectOf, type Call } from "../../trace/call";
import type { Match } from "../../trace/trace";
import { because, becauseUnapproved, type StageOutcome } from "./causes";
import type { CompiledClaude } from "./compiled";
import { isPreApproved } from "./known-hosts";
import { LAST_STAGES } from "./last-stages";
import { hostOf } from "./rules/call-rules";
import { isPromptingSkill, isReviewedSkill } from "./skills";
import { builtInStage, recordRules, ruleStage, type CallFacts, type Stage } from "./stages";
import { HARMLESS_TOOLS, INTERACTIVE_TOOLS, REVIEWED_IN_AUTO, TASK_LIST_TOOLS } from "./tools";

const CHANGES_NOTHING = /^(Web|Agent$|SendMessage$)/;

export function otherFactsOf(compiled: CompiledClaude, call: Call, matches: readonly Match[]): CallFacts {
  return { compiled, call, matches, parts: [], onlyReads: () => CHANGES_NOTHING.test(call.tool) };
}

function isReviewed(call: Call): boolean {
  return REVIEWED_IN_AUTO.has(call.tool) || (call.tool === "Skill" && isReviewedSkill(subjectOf(call)));
}

function builtInApproval({ compiled: { mode }, call }: CallFacts): StageOutcome | undefined {
  const { tool } = call;
  if (tool === "Skill" && isPromptingSkill(subjectOf(call))) return undefined;
  if (isReviewed(call) ? !mode.usesClassifier : HARMLESS_TOOLS.has(tool))
    return because("harmless-tool", tool);
  return tool === "WebFetch" && isPreApproved(subjectOf(call))
    ? because("known-host", hostOf(call))
    : undefined;
}

function withoutApproval({ compiled: { mode }, call, matches }: CallFacts): StageOutcome {
  const { tool } = call;
  if (INTERACTIVE_TOOLS.has(tool)) return because("interactive", tool);
  if (isReviewed(call)) return because("reviewed-tool", tool);
  if (mode.mode === "plan" && tool.startsWith("mcp__")) return because("plan-edit");
  return becauseUnapproved(describeCall(call), matches);
}

/** The order of checks for a tool that takes neither a command nor a path. */
export const OTHER_STAGES: readonly Stage<CallFacts>[] = [
  {
    id: "deny",
    label: "Deny rules",
    look(facts, results) {
      recordRules("deny", facts, results);
      if (facts.compiled.context.session === "headless" && TASK_LIST_TOOLS.has(facts.call.tool))
        results.addForPart(0, because("not-offered", facts.call.tool));
    },
  },
  ruleStage("ask", "Ask rules"),
  ruleStage("allow", "Allow rules"),
  builtInStage(builtInApproval),
  {
    id: "otherwise",
    label: "Otherwise, ask",
    look(facts, results) {
      if (results.lacksApproval(0)) results.addForPart(0, withoutApproval(facts));
    },
  },
  ...LAST_STAGES,
];
