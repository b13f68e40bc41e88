// Claude Code shows no message of a hook while a prompt is open, unless the hook itself asks, which would change the
// decision. But the prompt does show a command's description, and a hook may rewrite that and decide nothing.
import { canDecideCalls, claudeDecider, compiledFor, type CompiledClaude } from "../engines/claude";
import { explainTrace } from "../trace/explain";
import { InputError } from "../trace/input-error";
import { plainText } from "../trace/sentence";
import { hasUnseenHook } from "../workspace/unseen";
import type { Answer, Event } from "./hook-event";
import { policyOfSession } from "./hook-session";
import { oneLine } from "./output";

const LONGEST_REASON = 300;
/** `Edit|Write`. Any other matcher is a regex, which might match. */
const TOOL_NAMES = /^[\w|]+$/;

/** Such a hook may rewrite the command, and our copy of the input could undo that. */
function hasOtherBashHook({ files }: CompiledClaude): boolean {
  return files
    .flatMap(({ hooks }) => hooks)
    .filter((hook) => hook.event === "PreToolUse" && canDecideCalls(hook))
    .some(({ matcher }) => !TOOL_NAMES.test(matcher) || matcher.includes("Bash"));
}

function hasRuleOnDescription({ rules }: CompiledClaude): boolean {
  return rules.some(({ parsed }) => parsed.parameter?.name === "description");
}

/** Adds the reason to the description of a command that is about to prompt, wherever that can change nothing else. */
export async function explainPrompt(event: Event): Promise<Answer> {
  const { name, call } = event;
  if (name !== "PreToolUse") throw new InputError("The event for --explain is PreToolUse.");
  if (call.tool !== "Bash") return undefined;
  const policy = await policyOfSession(event);
  const trace = claudeDecider(policy)(call);
  if (trace.outcome.decision !== "ask") return undefined;
  const compiled = compiledFor(policy);
  // Only an ask rule makes it certain that no classifier will read what we write.
  if (compiled.mode.usesClassifier && !trace.outcome.rule) return undefined;
  if (hasRuleOnDescription(compiled) || hasOtherBashHook(compiled) || hasUnseenHook(policy)) return undefined;

  const reason = oneLine(plainText(explainTrace(trace)));
  const shown = `whyask: ${reason.length > LONGEST_REASON ? `${reason.slice(0, LONGEST_REASON)}…` : reason}`;
  const { description } = call.input;
  return {
    updatedInput: { ...call.input, description: description ? `${String(description)} · ${shown}` : shown },
  };
}
