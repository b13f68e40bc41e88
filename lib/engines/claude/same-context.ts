import type { Policy } from "../../policy/policy";
import { DEFAULT_CONTEXT, type Mode } from "./context";
import { isClaudePolicy, type ClaudePolicy } from "./policy";

function beside(policy: Policy, other: Policy, mode: Mode): Policy {
  if (!isClaudePolicy(policy)) return policy;
  // A settings file has no directories of its own, so it takes those of a policy file beside it.
  const context =
    policy.context === DEFAULT_CONTEXT && isClaudePolicy(other) ? other.context : policy.context;
  const moved: ClaudePolicy = { ...policy, context: { ...context, mode } };
  return moved;
}

/** Two policies that were read from files, ready to be compared in one mode. Another engine's policy keeps its own. */
export function inSameContext(before: Policy, after: Policy, mode: Mode): [Policy, Policy] {
  return [beside(before, after, mode), beside(after, before, mode)];
}
