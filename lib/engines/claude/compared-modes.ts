import type { PolicyPair } from "../../analysis/compare/compare";
import type { Policy } from "../../policy/policy";
import { DEFAULT_CONTEXT, type Mode } from "./context";
import { isClaudePolicy, type ClaudePolicy } from "./policy";
import { compiledFor } from "./read-policy";
import { ownMode } from "./settings/mode";

/** A settings file has no directories of its own, so it takes those of a policy file beside it. */
function beside(policy: Policy, other: Policy, modeOf: (policy: ClaudePolicy) => Mode): Policy {
  if (!isClaudePolicy(policy)) return policy;
  const context =
    policy.context === DEFAULT_CONTEXT && isClaudePolicy(other) ? other.context : policy.context;
  const placed: ClaudePolicy = { ...policy, context: { ...context, mode: policy.context.mode } };
  const inMode: ClaudePolicy = { ...policy, context: { ...context, mode: modeOf(placed) } };
  return inMode;
}

function chosenOrOwn(policy: ClaudePolicy): Mode {
  return policy.context.mode ?? ownMode(compiledFor(policy), "headless");
}

/**
 * Two policies, set up for each comparison that they need. With no mode given, those are default mode, where
 * rules alone decide, and the modes that the policies themselves ask for. Another engine's policy keeps its own.
 */
export function inEachMode(before: Policy, after: Policy, mode?: Mode): PolicyPair[] {
  const pairIn = (modeOf: (policy: ClaudePolicy) => Mode): PolicyPair => [
    beside(before, after, modeOf),
    beside(after, before, modeOf),
  ];
  const [first, own] = [pairIn(() => mode ?? "default"), pairIn(chosenOrOwn)];
  const isOwnDefault = own.every((policy) => !isClaudePolicy(policy) || policy.context.mode === "default");
  return mode !== undefined || isOwnDefault ? [first] : [first, own];
}
