import type { Outcome } from "../../trace/trace";
import { because, byRule, isCausedBy, isCritical, type StageOutcome } from "./causes";
import { winnerAt } from "./rules/call-rules";
import type { CallFacts, Stage } from "./stages";
import { READING_TOOLS } from "./tools";

/** Whether neither a whole-tool allow nor a PreToolUse hook can take this prompt or denial away. */
function holdsFirm(outcome: Outcome): boolean {
  if (outcome.decision !== "ask") return outcome.decision === "deny";
  return (
    outcome.rule !== undefined ||
    isCritical(outcome) ||
    isCausedBy(outcome, "background", "protected", "protected-file", "network-path", "link-leaves") ||
    isCausedBy(
      outcome,
      "interactive",
      "loads-code",
      "blocked-shell-read",
      "wildcard-climbs",
      "unsandboxed-retry",
    )
  );
}

function allowWholeTool(outcome: Outcome, { matches }: CallFacts): StageOutcome | undefined {
  const allow = outcome.decision === "allow" ? undefined : winnerAt(matches, "allow-tool");
  return allow && !holdsFirm(outcome) && !isCausedBy(outcome, "plan-edit") ? byRule(allow.rule) : undefined;
}

function answerBeforeUse(outcome: Outcome, facts: CallFacts): StageOutcome | undefined {
  const { context, mode } = facts.compiled;
  const answer = context.preToolUse;
  const isAllowed = outcome.decision === "allow";
  if (answer === "allow" && context.hookAllowSkipsRules && !isAllowed)
    return because("early-hook-allow", undefined, outcome);
  if (answer === "deny") return because("hook-deny", undefined, outcome);
  if (holdsFirm(outcome)) return undefined;
  if (answer === "ask") return because("hook-ask", undefined, outcome);
  const mayAllow = !isAllowed && (mode.mode !== "plan" || facts.onlyReads(outcome));
  return mayAllow ? because("hook-allow", undefined, outcome) : undefined;
}

function applyMode(
  prompt: Outcome,
  { compiled: { mode, context }, call }: CallFacts,
): StageOutcome | undefined {
  if (prompt.decision !== "ask" || isCausedBy(prompt, "hook-ask")) return undefined;
  if (mode.mode === "dontAsk") return because("dont-ask", undefined, prompt);
  if (prompt.rule || isCausedBy(prompt, "interactive", "loads-code", "blocked-shell-read")) return undefined;
  // Oddities "headless-critical-denied" and "headless-unplain-denied": these two never reach the classifier.
  if (mode.usesClassifier && (isCritical(prompt) || isCausedBy(prompt, "not-plain")))
    return context.session === "headless" ? because("no-terminal", undefined, prompt) : undefined;
  if (isCritical(prompt)) return undefined;
  if (mode.mode === "bypassPermissions") return because("bypass", undefined, prompt);
  if (!mode.usesClassifier || isCausedBy(prompt, "plan-edit", "network-path", "link-leaves"))
    return undefined;
  const isRead = isCausedBy(prompt, "outside-file", "windows-name") && READING_TOOLS.has(call.tool);
  return because(isRead ? "auto-read" : "classifier", undefined, prompt);
}

/** The stages that every tool's list ends with. */
export const LAST_STAGES: readonly Stage<CallFacts>[] = [
  { id: "allow-tool", label: "Allow · whole tool", revise: allowWholeTool },
  {
    id: "pre-hook",
    label: "PreToolUse hook",
    isUsed: ({ context }) => context.preToolUse !== undefined,
    revise: answerBeforeUse,
  },
  { id: "mode", label: ({ mode }) => `Mode: ${mode.mode}`, revise: applyMode },
  {
    id: "no-prompts",
    label: "denyInsteadOfPrompting",
    isUsed: ({ switches }) => switches.denyInsteadOfPrompting,
    revise: (outcome) => (outcome.decision === "ask" ? because("no-prompts", undefined, outcome) : undefined),
  },
  {
    id: "prompt-hook",
    label: "PermissionRequest hook",
    isUsed: ({ context }) => context.permissionRequest !== undefined,
    revise: (outcome, { compiled: { context } }) =>
      outcome.decision === "ask" && context.permissionRequest
        ? because(`prompt-hook-${context.permissionRequest}`, undefined, outcome)
        : undefined,
  },
];
