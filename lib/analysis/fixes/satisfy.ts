import { listWorstCase, type WorstCase } from "../../effects/worst-case";
import type { Policy, PolicyTest } from "../../policy/policy";
import { describeCall } from "../../trace/call";
import type { Sentence } from "../../trace/sentence";
import type { Analyser } from "../analyser";
import { isSafe, type Gated } from "../risks/gate";
import {
  deniesIn,
  explainNoFix,
  NO_SAFE_CHANGE,
  passingSpelling,
  testEffect,
  workingProposals,
} from "./fixes";
import type { Goal, Proposal } from "./proposal";

/** A call and the decision that it has to get. */
export interface Requirement extends PolicyTest {
  readonly expect: Goal;
}

export interface SatisfyOptions {
  readonly mayWeakenDeny?: boolean;
  /** Where no safe change exists, take one that lets something else that is risky run. */
  readonly acceptsRisk?: boolean;
}

export type Solution<Kind extends Policy> =
  | { readonly policy: Kind; readonly applied: readonly (Proposal & Gated)[]; readonly refusal?: undefined }
  | {
      readonly refusal: Sentence;
      /** `acceptsRisk` would get past it. */
      readonly isTooRisky?: true;
    };

/** Narrowing a rule for one requirement can break another that was met, so they are gone through again. */
const MAX_PASSES = 3;

function refusalOf(
  analyser: Analyser,
  policy: Policy,
  { call, expect }: Requirement,
  conflict: PolicyTest | undefined,
): Sentence {
  const start: Sentence = [
    `No set of rules can make `,
    { code: describeCall(call) },
    expect === "allow" ? " run" : ` ${expect}`,
  ];
  if (conflict)
    return [
      ...start,
      " while ",
      { code: describeCall(conflict.call) },
      ` stays ${conflict.expect}: a rule that matches the one matches the other.`,
    ];
  const spelling = expect === "allow" ? passingSpelling(analyser, policy, call) : undefined;
  const hint = spelling
    ? [
        ` It would pass ${spelling.how}${spelling.needsRule ? ", given an allow rule" : ""}: `,
        { code: spelling.command },
      ]
    : [];
  return [...start, ". ", ...explainNoFix(analyser, policy, call, expect), ...hint];
}

function refusalOfRisk({ call }: Requirement, isOneOfSeveral: boolean, worstCase: WorstCase): Sentence {
  return [
    ...(isOneOfSeveral ? [{ code: describeCall(call) }, ": "] : []),
    `${NO_SAFE_CHANGE} The narrowest also lets the agent ${listWorstCase(worstCase)}. An example is `,
    { code: describeCall(worstCase.call) },
    ".",
  ];
}

/** Changes rules alone, with no exception and so no hook, until every requirement holds at once. */
export function satisfy<Kind extends Policy>(
  analyser: Analyser,
  start: Kind,
  requirements: readonly Requirement[],
  { mayWeakenDeny = false, acceptsRisk = false }: SatisfyOptions = {},
): Solution<Kind> {
  let policy: Kind = { ...start, tests: [...start.tests, ...requirements] };
  const applied: (Proposal & Gated)[] = [];
  const isMet = ({ call, expect }: Requirement): boolean =>
    analyser.deciderFor(policy)(call).outcome.decision === expect;
  const asked = requirements.flatMap(({ call, expect }) => (expect === "allow" ? call : []));
  // An allow that comes first shows which commands need an ask rule of their own.
  const ordered = requirements.toSorted(
    (one, other) => Number(other.expect === "allow") - Number(one.expect === "allow"),
  );

  for (const requirement of Array.from({ length: MAX_PASSES }, () => ordered).flat()) {
    if (isMet(requirement)) continue;
    const [deny] = deniesIn(analyser.deciderFor(policy)(requirement.call));
    if (deny !== undefined && !mayWeakenDeny)
      return {
        refusal: [
          "The deny rule ",
          { code: deny },
          " stops ",
          { code: describeCall(requirement.call) },
          ", and no allow or ask rule should get past it. To weaken the deny, pass --weaken-deny.",
        ],
      };
    const options = workingProposals(analyser, policy, requirement.call, requirement.expect, {
      asked,
      rulesOnly: true,
    })
      .map((proposal) => ({ proposal, after: analyser.applyEdits(policy, proposal.edits) }))
      .map((option) => ({ ...option, broken: testEffect(analyser, policy, option.after).broken }));
    // A requirement to ask that an allow breaks can be met again, by an ask rule, in the next turn.
    const fitting = [
      ...options.filter(({ broken }) => broken.length === 0),
      ...options.filter(
        ({ broken }) => requirement.expect === "allow" && broken.every(({ expect }) => expect === "ask"),
      ),
    ];
    const chosen = fitting.find(({ proposal }) => isSafe(proposal)) ?? fitting[0];
    if (!chosen) return { refusal: refusalOf(analyser, policy, requirement, options[0]?.broken[0]) };
    const { worstCase } = chosen.proposal;
    if (worstCase?.isRisky && !acceptsRisk)
      return { refusal: refusalOfRisk(requirement, requirements.length > 1, worstCase), isTooRisky: true };
    policy = chosen.after;
    applied.push(chosen.proposal);
  }
  const unmet = requirements.find((requirement) => !isMet(requirement));
  return unmet
    ? { refusal: refusalOf(analyser, policy, unmet, undefined) }
    : { policy: { ...policy, tests: start.tests }, applied };
}
