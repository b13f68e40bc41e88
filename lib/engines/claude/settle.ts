import type { Match, Outcome } from "../../trace/trace";
import { because, byRule, isCausedBy, isCritical } from "./causes";
import type { CompiledClaude } from "./compile";

/** What the last steps need to know about a call. */
export interface CallTraits {
  /** The whole-tool allow that is in force for it. */
  readonly toolAllow?: Match;
  /** In plan mode a hook's allow counts only for a call that reads. */
  readonly onlyReads: boolean;
}

/** A prompt that neither a whole-tool allow nor a PreToolUse hook can take away. */
function holdsFirm(outcome: Outcome): boolean {
  return (
    outcome.rule !== undefined ||
    isCritical(outcome) ||
    isCausedBy(
      outcome,
      "background",
      "protected",
      "protected-file",
      "network-path",
      "interactive",
      "blocked-shell-read",
    )
  );
}

/** What the mode makes of a prompt. */
function applyMode({ mode, context }: CompiledClaude, prompt: Outcome): Outcome {
  if (mode.mode === "dontAsk") return because("dont-ask", undefined, prompt);
  if (prompt.rule || isCausedBy(prompt, "interactive", "blocked-shell-read")) return prompt;
  if (mode.usesClassifier && (isCritical(prompt) || isCausedBy(prompt, "not-plain")))
    return context.session === "headless" ? because("no-terminal", undefined, prompt) : prompt;
  if (isCritical(prompt)) return prompt;
  if (mode.mode === "bypassPermissions") return because("bypass", undefined, prompt);
  if (!mode.usesClassifier || isCausedBy(prompt, "plan-edit", "network-path")) return prompt;
  return because("classifier", undefined, prompt);
}

function beforeThePrompt(
  compiled: CompiledClaude,
  judged: Outcome,
  { toolAllow, onlyReads }: CallTraits,
): Outcome {
  const { preToolUse: hook, hookAllowSkipsRules } = compiled.context;
  if (hook === "allow" && hookAllowSkipsRules && judged.decision !== "allow")
    return because("early-hook-allow", undefined, judged);
  if (judged.decision === "deny") return judged;
  if (hook === "deny") return because("hook-deny", undefined, judged);
  if (judged.decision === "ask" && holdsFirm(judged)) return applyMode(compiled, judged);

  const isLifted = toolAllow && judged.decision !== "allow" && !isCausedBy(judged, "plan-edit");
  const outcome = isLifted ? byRule(toolAllow.rule, toolAllow.check) : judged;
  if (hook === "ask") return because("hook-ask", undefined, outcome);
  if (outcome.decision === "allow") return outcome;
  if (hook === "allow" && (compiled.mode.mode !== "plan" || onlyReads))
    return because("hook-allow", undefined, outcome);
  return outcome.decision === "ask" ? applyMode(compiled, outcome) : outcome;
}

/** The steps that every tool shares, after its own checks: whole-tool allow, PreToolUse hook, mode, and the prompt. */
export function settle(compiled: CompiledClaude, judged: Outcome, traits: CallTraits): Outcome {
  const outcome = beforeThePrompt(compiled, judged, traits);
  if (outcome.decision !== "ask") return outcome;
  if (compiled.switches.denyInsteadOfPrompting) return because("no-prompts", undefined, outcome);
  const answer = compiled.context.permissionRequest;
  return answer ? because(`prompt-hook-${answer}`, undefined, outcome) : outcome;
}
