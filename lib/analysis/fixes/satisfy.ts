import { deciderFor } from "../../policy/judge";
import type { Policy, PolicyTest } from "../../policy/policy";
import { describeCall } from "../../trace/call";
import type { Sentence } from "../../trace/sentence";
import { applySteps } from "../change";
import { deniesIn, obstacleTo, passingSpelling, testEffect, workingProposals } from "./fixes";
import type { Goal, Proposal } from "./proposal";

export interface Wish extends PolicyTest {
  readonly expect: Goal;
}

export type Solution<Kind extends Policy> =
  | { readonly policy: Kind; readonly applied: readonly Proposal[]; readonly refusal?: undefined }
  | { readonly refusal: Sentence };

/** Meeting one wish can undo the help that another had from a rule, so they are gone through again. */
const MAX_PASSES = 3;

function refusalOf(policy: Policy, { call, expect }: Wish, conflict: PolicyTest | undefined): Sentence {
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
  const spelling = expect === "allow" ? passingSpelling(policy, call) : undefined;
  const hint = spelling
    ? [
        ` It would pass ${spelling.how}${spelling.needsRule ? ", given an allow rule" : ""}: `,
        { code: spelling.command },
      ]
    : [];
  return [...start, ". ", ...obstacleTo(policy, call, expect), ...hint];
}

/** Changes rules alone, with no exception and so no hook, until every wish holds at once. */
export function satisfy<Kind extends Policy>(
  start: Kind,
  wishes: readonly Wish[],
  { mayWeakenDeny = false } = {},
): Solution<Kind> {
  let policy: Kind = { ...start, tests: [...start.tests, ...wishes] };
  const applied: Proposal[] = [];
  const isMet = ({ call, expect }: Wish): boolean => deciderFor(policy)(call).outcome.decision === expect;
  // An allow that comes first shows which commands need an ask rule of their own.
  const ordered = wishes.toSorted(
    (one, other) => Number(other.expect === "allow") - Number(one.expect === "allow"),
  );

  for (const wish of Array.from({ length: MAX_PASSES }, () => ordered).flat()) {
    if (isMet(wish)) continue;
    const [deny] = deniesIn(deciderFor(policy)(wish.call));
    if (deny !== undefined && !mayWeakenDeny)
      return {
        refusal: [
          "The deny rule ",
          { code: deny },
          " stops ",
          { code: describeCall(wish.call) },
          ", and no allow or ask rule should get past it. To weaken the deny, pass --weaken-deny.",
        ],
      };
    const options = workingProposals(policy, wish.call, wish.expect)
      .filter(({ steps }) => steps.every(({ kind }) => kind !== "add-exception"))
      .map((proposal) => ({ proposal, after: applySteps(policy, proposal.steps) }))
      .map((option) => ({ ...option, broken: testEffect(policy, option.after).broken }));
    // A wish to ask that an allow breaks can be met again, by an ask rule, in the next turn.
    const chosen =
      options.find(({ broken }) => broken.length === 0) ??
      (wish.expect === "allow"
        ? options.find(({ broken }) => broken.every(({ expect }) => expect === "ask"))
        : undefined);
    if (!chosen) return { refusal: refusalOf(policy, wish, options[0]?.broken[0]) };
    policy = chosen.after;
    applied.push(chosen.proposal);
  }
  const unmet = wishes.find((wish) => !isMet(wish));
  return unmet
    ? { refusal: refusalOf(policy, unmet, undefined) }
    : { policy: { ...policy, tests: start.tests }, applied };
}
