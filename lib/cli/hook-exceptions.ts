import { approvedByException, claudeDecider, type ClaudePolicy } from "../engines/claude";
import type { Call } from "../trace/call";

/**
 * Whether one of the policy's exceptions answers the prompt for this call. The settings files in force take the
 * place of the policy's copies, so that an ask rule which the policy has never seen keeps its prompt.
 */
export function isExcepted(policy: ClaudePolicy, inForce: ClaudePolicy, call: Call): boolean {
  const settings = { ...policy.settings, ...inForce.settings };
  return approvedByException(claudeDecider({ ...inForce, settings, exceptions: policy.exceptions })(call));
}
