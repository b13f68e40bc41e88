import { DEFAULT_CONTEXT, type Mode } from "../../engines/claude/context";
import type { Policy } from "../../policy/policy";

function beside(policy: Policy, other: Policy, mode: Mode): Policy {
  if (policy.kind === "harness") return policy;
  // A settings file has no directories of its own, so it takes those of a policy file beside it.
  const context =
    policy.context === DEFAULT_CONTEXT && other.kind === "claude" ? other.context : policy.context;
  return { ...policy, context: { ...context, mode } };
}

/** Two policies that were read from files, ready to be compared in one mode. A harness policy keeps its own. */
export function inSameContext(before: Policy, after: Policy, mode: Mode): [Policy, Policy] {
  return [beside(before, after, mode), beside(after, before, mode)];
}
