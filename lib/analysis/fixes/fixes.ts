import type { Policy, PolicyTest } from "../../policy/policy";
import { runTests } from "../../policy/run-tests";
import { bashCall, subjectOf, type Call } from "../../trace/call";
import { decidingRule, explainOutcome } from "../../trace/explain";
import { InputError } from "../../trace/input-error";
import type { Sentence } from "../../trace/sentence";
import { rootOutcome, type Trace } from "../../trace/trace";
import type { Analyser } from "../analyser";
import { comparePolicies, type Comparison } from "../compare/compare";
import { isSafe, passGate, type Gated } from "../risks/gate";
import { plainerSpellings, type PlainerSpelling } from "./plainer";
import { weakening, type Goal, type Proposal } from "./proposal";

export interface TestEffect {
  readonly total: number;
  readonly passing: number;
  /** The tests that pass now, and would not. */
  readonly broken: readonly PolicyTest[];
}

/** A change, with all that it does. */
export interface ReviewedFix extends Proposal, Gated {
  readonly tests: TestEffect;
  readonly comparison: Comparison;
}

export interface Fixes {
  /** The safe ones. Those that break no test come first, and among them the narrowest first. */
  readonly fixes: readonly ReviewedFix[];
  /** Why there is none. */
  readonly whyNone?: Sentence;
  /** Where there is none, the narrowest change that works and lets something else that is risky run. */
  readonly unsafe?: ReviewedFix;
  /** A way to write the command that would pass, where its own shape is in the way. */
  readonly spelling?: PlainerSpelling & { readonly needsRule: boolean };
}

export interface FixOptions {
  /** Leaves out what needs a hook, for a change that is written straight to the settings files. */
  readonly rulesOnly?: boolean;
}

const MAX_FIXES = 3;
const MAX_PARTS = 50;

export function testEffect(analyser: Analyser, before: Policy, after: Policy): TestEffect {
  const was = runTests(before.tests, analyser.deciderFor(before));
  const results = runTests(before.tests, analyser.deciderFor(after));
  return {
    total: results.length,
    passing: results.filter(({ passed }) => passed).length,
    broken: results.flatMap(({ test, passed }, index) => (!passed && was[index]?.passed ? test : [])),
  };
}

function review(
  analyser: Analyser,
  policy: Policy,
  change: Proposal & Gated,
  stock: readonly PolicyTest[],
): ReviewedFix {
  const after = analyser.applyEdits(policy, change.edits);
  return {
    ...change,
    tests: testEffect(analyser, policy, after),
    comparison: comparePolicies(() => analyser, [[policy, after]], stock),
  };
}

function reaches(analyser: Analyser, policy: Policy, { edits }: Proposal, call: Call, goal: Goal): boolean {
  try {
    return (
      edits.length > 0 &&
      analyser.deciderFor(analyser.applyEdits(policy, edits))(call).outcome.decision === goal
    );
  } catch (error) {
    // A change that passes a limit, or edits a broken file, is no fix.
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** The deny rules that stop the call now. Any change that loosens its decision weakens them. */
export function deniesIn({ matches }: Trace): string[] {
  return matches.flatMap(({ rule, inactive }) => (rule.list === "deny" && !inactive ? rule.text : []));
}

/** The changes that the engine confirms give the call this decision, the narrowest first. Each has been through the gate. */
export function workingProposals(
  analyser: Analyser,
  policy: Policy,
  call: Call,
  goal: Goal,
  { asked = [call], rulesOnly }: FixOptions & { readonly asked?: readonly Call[] },
): (Proposal & Gated)[] {
  const trace = analyser.deciderFor(policy)(call);
  if (trace.parts.length > MAX_PARTS) return [];
  const denies = goal === "deny" ? [] : deniesIn(trace);
  const proposals = (analyser.proposals?.(policy, call, goal) ?? []).filter(
    ({ edits }) => !rulesOnly || !edits.some((edit) => edit.kind === "setting" && edit.needsHook),
  );
  const keys = proposals.map(({ edits }) => JSON.stringify(edits));
  return proposals
    .filter(
      (proposal, index) =>
        keys.indexOf(keys[index] ?? "") === index && reaches(analyser, policy, proposal, call, goal),
    )
    .map((proposal) => (denies.length > 0 ? { ...proposal, caution: weakening(denies) } : proposal))
    .map((proposal) => passGate(analyser, policy, proposal, asked));
}

export const NO_SAFE_CHANGE =
  "No safe change was found: each one that works lets something else that is risky run too.";

/** Why no change of rules gives the call this decision. */
export function explainNoFix(analyser: Analyser, policy: Policy, call: Call, goal: Goal): Sentence {
  const trace = analyser.deciderFor(policy)(call);
  if (trace.parts.length > MAX_PARTS)
    return [`Fixes are worked out for lines of up to ${MAX_PARTS} commands.`];
  if (!analyser.proposals) return [`whyask cannot work out fixes for this ${analyser.noun}.`];
  const locked = analyser.whyLocked?.(policy, trace, goal);
  if (locked) return locked;
  if (goal === "allow" && rootOutcome(trace.outcome).cause.remedy === "whole-tool")
    return [
      ...explainOutcome(trace.outcome),
      " No rule short of allowing all of ",
      { code: call.tool },
      " can help.",
    ];
  if (goal === "allow" && rootOutcome(trace.outcome).cause.remedy === "none")
    return [...explainOutcome(trace.outcome), " No rule can help."];
  if (goal === "allow" && decidingRule(trace))
    return [
      "It would not run even without ",
      { code: decidingRule(trace)?.text ?? "" },
      ", and no rule can change that.",
    ];
  return [
    ...explainOutcome(trace.outcome),
    ` No rule that is safe to offer can make it ${goal === "allow" ? "run" : goal === "ask" ? "ask" : "be denied"}.`,
  ];
}

/** Never for a command that an ask or deny rule stops: that would be a way round the rule. */
export function passingSpelling(analyser: Analyser, policy: Policy, call: Call): Fixes["spelling"] {
  const decide = analyser.deciderFor(policy);
  const { outcome, matches } = decide(call);
  const isGuarded = matches.some(({ rule, inactive }) => rule.list !== "allow" && !inactive);
  if (call.tool !== "Bash" || isGuarded || rootOutcome(outcome).cause.remedy === "allow-rule")
    return undefined;
  const judged = plainerSpellings(subjectOf(call), policy.context).map((spelling) => ({
    ...spelling,
    outcome: decide(bashCall(spelling.command)).outcome,
  }));
  const found =
    judged.find((one) => one.outcome.decision === "allow") ??
    judged.find((one) => rootOutcome(one.outcome).cause.remedy === "allow-rule");
  return found && { command: found.command, how: found.how, needsRule: found.outcome.decision !== "allow" };
}

/** The few smallest changes that give the call this decision. `stock` is tried to find their side effects. */
export function fixesFor(
  analyser: Analyser,
  policy: Policy,
  call: Call,
  goal: Goal,
  stock: readonly PolicyTest[],
  options: FixOptions = {},
): Fixes {
  if (analyser.deciderFor(policy)(call).outcome.decision === goal) return { fixes: [] };
  const working = workingProposals(analyser, policy, call, goal, options);
  const fixes = working
    .filter(isSafe)
    .slice(0, MAX_FIXES)
    .map((proposal) => review(analyser, policy, proposal, stock))
    .sort((one, other) => Math.sign(one.tests.broken.length) - Math.sign(other.tests.broken.length));
  const spelling = goal === "allow" ? passingSpelling(analyser, policy, call) : undefined;
  if (fixes.length > 0) return { fixes, spelling };
  const [unsafe] = working;
  return unsafe
    ? { fixes, spelling, whyNone: [NO_SAFE_CHANGE], unsafe: review(analyser, policy, unsafe, stock) }
    : { fixes, spelling, whyNone: explainNoFix(analyser, policy, call, goal) };
}
