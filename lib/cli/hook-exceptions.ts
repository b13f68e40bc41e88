import {
  approvedByException,
  compileClaude,
  isClaudePolicy,
  MODES,
  withExceptions,
  type ClaudePolicy,
} from "../engines/claude";
import type { Call } from "../trace/call";
import { oneOf } from "./arguments";
import { policyFromFlags } from "./settings-flags";

/**
 * Whether one of the policy's exceptions answers the prompt for this call. The settings files in force take the
 * place of the policy's copies, so that an ask rule which the policy has never seen keeps its prompt.
 */
export async function isExcepted(
  policy: ClaudePolicy,
  call: Call,
  cwd: string,
  permissionMode = "default",
): Promise<boolean> {
  const mode = oneOf("permission_mode", permissionMode, MODES);
  const project = process.env.CLAUDE_PROJECT_DIR ?? cwd;
  const inForce = await policyFromFlags({ cwd: project, mode });
  if (!isClaudePolicy(inForce)) return false;
  const settings = { ...policy.settings, ...inForce.settings };
  // Rules are anchored at the project, and the call's paths start where the agent has moved to. Both views must agree.
  return [...new Set([project, cwd])].every((directory) => {
    const compiled = compileClaude(settings, { ...inForce.context, cwd: directory });
    return approvedByException(withExceptions(compiled, policy.exceptions)(call));
  });
}
