import type { Policy, PolicyTest } from "../../policy/policy";
import { subjectOf, type Call } from "../../trace/call";
import type { Decision } from "../../trace/decision";
import { remembered } from "../../trace/remembered";
import { plainText, type Sentence } from "../../trace/sentence";
import type { Decide, RuleRef } from "../../trace/trace";
import type { Analyser, PolicyDifferences } from "../analyser";
import { isSimple, Samples, type Sample } from "../examples/samples";
import { Budget } from "../patterns/budget";
import { aboutSetting, describeDifference, type Difference } from "./difference";
import { search, type Found } from "./search";

/** A call that two policies decide differently. The engine has confirmed both decisions. */
export interface Shift {
  readonly call: Call;
  readonly before: Decision;
  readonly after: Decision;
  /** The difference behind it, as a clause: "The ask rule … is gone". */
  readonly reason: Sentence;
  /** The rule that differs, or else the keys of the setting, where one alone is the reason. */
  readonly rule?: RuleRef;
  readonly keys?: readonly string[];
  /** Set when it shows only in a mode that the policies ask for, and not in the first one that was tried. */
  readonly mode?: string;
}

export interface Comparison {
  readonly looser: readonly Shift[];
  readonly stricter: readonly Shift[];
  /**
   * Each difference that could loosen a decision either has an example in `looser`, or provably loosens
   * none. So with `looser` empty, nothing new runs unasked.
   */
  readonly proved: boolean;
  /** Why it is not proved. */
  readonly doubts: readonly Sentence[];
  /** What a proof covers. */
  readonly scope: Sentence;
}

const MAX_SHIFTS_PER_REASON = 20;
const MAX_TRIES = 60_000;

/** For two policies that no engine can reason about. Sample calls may still show a change, but nothing is proved. */
function bySamplesAlone(decideBefore: Decide, decideAfter: Decide, subject: string): PolicyDifferences {
  const differences = [aboutSetting([subject], "only sample calls are compared")];
  return {
    old: { decide: decideBefore, differences },
    now: { decide: decideAfter, differences },
    scope: () => ["Nothing is proved by sample calls."],
  };
}

function differencesBetween(
  analyserOf: (policy: Policy) => Analyser,
  before: Policy,
  after: Policy,
): PolicyDifferences {
  const isSameKind = before.kind === after.kind;
  const found = isSameKind ? analyserOf(after).differences?.(before, after) : undefined;
  return (
    found ??
    bySamplesAlone(
      analyserOf(before).deciderFor(before),
      analyserOf(after).deciderFor(after),
      isSameKind ? `whyask cannot tell how this ${analyserOf(after).noun}` : "The kind of policy",
    )
  );
}

/** The policies' own tests first, then what someone wanted stopped, and piped or redirected commands last. */
function samplesFor(
  tests: readonly PolicyTest[],
  stock: readonly PolicyTest[],
  differences: readonly Difference[],
): Call[] {
  const own = new Set<Sample>(tests);
  const rank = (sample: Sample): number => {
    if (own.has(sample)) return 0;
    if (!isSimple(subjectOf(sample.call))) return 3;
    return sample.expect && sample.expect !== "allow" ? 1 : 2;
  };
  const telling = differences
    .flatMap((difference) => difference.telling ?? [])
    .map((call): Sample => ({ call, expect: "ask" }));
  const ranked = [...new Samples([...tests, ...stock]).all, ...telling].sort(
    (one, other) => rank(one) - rank(other),
  );
  return ranked.map(({ call }) => call);
}

/** Without whatever else the object carries, which could not be sent from a worker. */
function refOf({ text, list, source, place, file }: RuleRef): RuleRef {
  return { text, list, source, place, ...(file && { file }) };
}

function shiftsOf(found: readonly Found[], reversed: boolean): Shift[] {
  const byDifference = new Map<Difference | undefined, Found[]>();
  for (const one of found)
    byDifference.set(
      one.difference,
      [...(byDifference.get(one.difference) ?? []), one].slice(0, MAX_SHIFTS_PER_REASON),
    );
  return [...byDifference.values()].flat().map(({ call, strict, loose, difference }) => ({
    call,
    before: reversed ? loose : strict,
    after: reversed ? strict : loose,
    reason: difference ? describeDifference(difference, reversed) : ["The rules combine differently"],
    ...(difference?.rule && { rule: refOf(difference.rule) }),
    ...(difference?.keys && { keys: difference.keys }),
  }));
}

/** The old policy and the new one. */
export type PolicyPair = readonly [before: Policy, after: Policy];

type InOneMode = Pick<Comparison, "looser" | "stricter" | "doubts"> &
  Pick<PolicyDifferences, "mode" | "scope">;

function compareInOneMode(
  analyserOf: (policy: Policy) => Analyser,
  [before, after]: PolicyPair,
  stock: readonly PolicyTest[],
): InOneMode {
  const {
    old,
    now,
    budgets = [],
    extraCalls = [],
    mode,
    scope,
  } = differencesBetween(analyserOf, before, after);
  const isShellOnly = [before, after].some((policy) => analyserOf(policy).isShellOnly);
  const samples = [
    ...samplesFor([...after.tests, ...before.tests], stock, now.differences),
    ...extraCalls,
  ].filter(({ tool }) => !isShellOnly || tool === "Bash");
  const tries = new Budget(MAX_TRIES);
  const looser = search(old, now, samples, tries);
  const isCutShort = [tries, ...budgets].some(({ isSpent }) => isSpent);
  const stricter = search(now, old, samples, new Budget(MAX_TRIES));

  const unshown = new Set(looser.unshown);
  const doubts: Sentence[] = isCutShort ? [["The search reached its budget."]] : [];
  for (const difference of now.differences) {
    const why =
      difference.unknown ??
      (unshown.has(difference) && !isCutShort && "no example was found, nor a proof that there is none");
    if (why) doubts.push([...describeDifference(difference), `, and ${why}.`]);
  }
  return {
    looser: shiftsOf(looser.found, false),
    stricter: shiftsOf(stricter.found, true),
    doubts,
    mode,
    scope,
  };
}

function distinctBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const firsts = new Map<string, Item>();
  for (const item of items) remembered(firsts, keyOf(item), () => item);
  return [...firsts.values()];
}

/**
 * What got looser and what got stricter. `pairs` are the same two policies in each mode that is to be judged.
 * `stock` is tried beside the policies' own tests.
 */
export function comparePolicies(
  analyserOf: (policy: Policy) => Analyser,
  pairs: readonly PolicyPair[],
  stock: readonly PolicyTest[],
): Comparison {
  const all = pairs.map((pair) => compareInOneMode(analyserOf, pair, stock));
  const shifts = (direction: "looser" | "stricter"): Shift[] =>
    all.reduce<Shift[]>((earlier, { [direction]: found, mode }, index) => {
      // A further mode is shown only where a reason goes further in it than was shown already.
      const keyOf = ({ reason, before, after }: Shift): string =>
        `${direction === "looser" ? after : before} ${plainText(reason)}`;
      const known = new Set(earlier.map(keyOf));
      const added = found.filter((shift) => !known.has(keyOf(shift)));
      return [...earlier, ...(index === 0 ? added : added.map((shift) => ({ ...shift, mode })))];
    }, []);
  const doubts = distinctBy(
    all.flatMap(({ doubts }) => doubts),
    plainText,
  );
  const modes = new Set(all.flatMap(({ mode }) => mode ?? []));
  // One mode can leave out more than another, and the proof then leaves out all of that.
  const [scope = []] = all
    .map(({ scope }) => scope([...modes]))
    .sort((one, other) => plainText(other).length - plainText(one).length);
  return {
    looser: shifts("looser"),
    stricter: shifts("stricter"),
    proved: doubts.length === 0,
    doubts,
    scope,
  };
}
