import type { PolicyPair } from "../../analysis/compare/compare";
import type { Policy } from "../../policy/policy";
import { DEFAULT_CONTEXT, type Mode } from "./context";
import { isClaudePolicy, type ClaudePolicy } from "./policy";
import { compiledFor } from "./read-policy";
import { maySetMode, ownMode } from "./settings/mode";

type ModeOf = (policy: ClaudePolicy) => Mode;

const ofItsFiles: ModeOf = (policy) => ownMode(compiledFor(policy), "headless");

/** Default mode, where rules alone decide, a policy's chosen mode, and the one that its settings ask for. */
const USUAL_MODES: readonly ModeOf[] = [
  () => "default",
  (policy) => policy.context.mode ?? ofItsFiles(policy),
  ofItsFiles,
];

/**
 * The mode that a repository's file asks for and may not set. A bare file is only taken for the project's, and
 * as the user's it would have its way.
 */
function refusedModes(policy: Policy): ModeOf[] {
  if (!isClaudePolicy(policy)) return [];
  return compiledFor(policy).files.flatMap(({ source, defaultMode }) =>
    defaultMode && !maySetMode({ source }, defaultMode) ? () => defaultMode : [],
  );
}

const inForce: ModeOf = (policy) => compiledFor(policy).mode.mode;

/** A settings file has no directories of its own, so it takes those of a policy file beside it. */
function beside(policy: Policy, other: Policy, modeOf: ModeOf): Policy {
  if (!isClaudePolicy(policy)) return policy;
  const context =
    policy.context === DEFAULT_CONTEXT && isClaudePolicy(other) ? other.context : policy.context;
  const placed: ClaudePolicy = { ...policy, context: { ...context, mode: modeOf(policy) } };
  return placed;
}

/** Leaves out each choice that gives both policies the same modes as an earlier one. */
function distinct(choices: readonly ModeOf[], pair: PolicyPair): ModeOf[] {
  const modes = choices.map((modeOf) => pair.filter(isClaudePolicy).map(modeOf).join());
  return choices.filter((_, index) => modes.indexOf(modes[index] ?? "") === index);
}

function pairsIn(choices: readonly ModeOf[], [before, after]: PolicyPair): PolicyPair[] {
  return choices.map((modeOf) => [beside(before, after, modeOf), beside(after, before, modeOf)]);
}

/** Two files, set up for a comparison in this mode, or else in each usual one. Another engine's policy keeps its own. */
export function inEachMode(before: Policy, after: Policy, mode?: Mode): PolicyPair[] {
  const pair: PolicyPair = [before, after];
  return pairsIn(mode ? [() => mode] : distinct([...USUAL_MODES, ...refusedModes(after)], pair), pair);
}

/** The same for a project's real files, where the mode that a terminal starts in counts too. */
export function inEachModeOfProject(before: Policy, after: Policy, mode?: Mode): PolicyPair[] {
  const pair: PolicyPair = [before, after];
  return pairsIn(
    mode ? [() => mode] : distinct([...USUAL_MODES, ...refusedModes(after), inForce], pair),
    pair,
  );
}

/** Two policies as they stand, and then in each usual mode that is not the one in force. */
export function asTheyStandAndInEachMode(before: Policy, after: Policy): PolicyPair[] {
  const [, ...others] = distinct([inForce, ...USUAL_MODES], [before, after]);
  return [[before, after], ...pairsIn(others, [before, after])];
}
