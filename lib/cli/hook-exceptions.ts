import { approvedByException, claudeDecider, compiledFor, type ClaudePolicy } from "../engines/claude";
import { valueAt } from "../policy/json";
import { serverSettings } from "../workspace/server-settings";
import type { Answer, Event } from "./hook-event";
import { policyOfSession } from "./hook-session";

/**
 * Approves a prompt that one of the policy's exceptions answers. The settings files in force take the place of the
 * policy's copies, so that an ask rule which the policy has never seen keeps its prompt.
 */
export async function answerPrompt(event: Event, policy: ClaudePolicy): Promise<Answer> {
  const inForce = await policyOfSession(event);
  const settings = { ...policy.settings, ...inForce.settings };
  const judging = { ...inForce, settings, exceptions: policy.exceptions };
  if (!approvedByException(claudeDecider(judging)(event.call))) return undefined;
  // Claude Code would not have started with such a file, so it is going by rules that we cannot read.
  if (compiledFor(judging).files.some(({ status }) => status === "fatal")) return undefined;
  // The prompt may as well be for one of these, which the engine has not seen.
  const fromServer = valueAt(serverSettings(inForce.context.home), ["permissions", "ask"]) ?? [];
  return [fromServer].flat().length > 0 ? undefined : { decision: { behavior: "allow" } };
}
