import { compiledFor, deciderFor } from "../../policy/judge";
import type { Policy } from "../../policy/policy";
import { callOf, subjectOf, type Call } from "../../trace/call";
import type { Decision } from "../../trace/decision";
import type { Sentence } from "../../trace/sentence";
import { isSimple, MAX_EXAMPLE_LENGTH, Samples, type Sample } from "../examples/samples";
import { Budget } from "../patterns/budget";
import { surveyOf, type Survey } from "../survey";
import { contextOpenings } from "./context-openings";
import { harnessOpenings } from "./harness-openings";
import { aboutSetting, describeOpening, type Opening } from "./opening";
import { ruleOpenings } from "./rule-openings";
import { claudeScope, HARNESS_SCOPE } from "./scope";
import { search, type Found, type Side } from "./search";

/** A call that two policies decide differently. The engine has confirmed both decisions. */
export interface Shift {
  readonly call: Call;
  readonly before: Decision;
  readonly after: Decision;
  /** The difference behind it, as a clause: "The ask rule … is gone". */
  readonly reason: Sentence;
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

function sidesOf(
  before: Policy,
  after: Policy,
): { old: Side; now: Side; budgets: Budget[]; scope: Sentence } {
  if (before.kind === "claude" && after.kind === "claude") {
    const [old, now] = [surveyOf(before), surveyOf(after)];
    const side = (from: Survey, to: Survey): Side => ({
      decide: to.decide,
      openings: [...ruleOpenings(from, to), ...contextOpenings(from.compiled, to.compiled)],
    });
    return {
      now: side(old, now),
      old: side(now, old),
      budgets: [old.budget, now.budget],
      scope: claudeScope(old, now),
    };
  }
  const side = (from: Policy, to: Policy): Side => ({
    decide: deciderFor(to),
    openings:
      from.kind === "harness" && to.kind === "harness"
        ? harnessOpenings(from, to)
        : [aboutSetting(["The kind of policy"], "only sample calls are compared")],
  });
  return { now: side(before, after), old: side(after, before), budgets: [], scope: HARNESS_SCOPE };
}

/** Whether an exact allow passes its line depends on every rule for its parts, in both directions. So each is tried. */
function exactLinesOf(policy: Policy): Call[] {
  const rules = policy.kind === "claude" ? compiledFor(policy).rules : [];
  return rules.flatMap(({ ref: { list, tier }, parsed: { tool, content } }) =>
    list === "allow" && tier === "exact" && !isSimple(content) && content.length <= MAX_EXAMPLE_LENGTH
      ? callOf(tool, content)
      : [],
  );
}

/** The policies' own tests first, then what someone wanted stopped, and piped or redirected commands last. */
function samplesFor(before: Policy, after: Policy, openings: readonly Opening[]): Call[] {
  const tests = [...after.tests, ...before.tests];
  const own = new Set<Sample>(tests);
  const rank = (sample: Sample): number => {
    if (own.has(sample)) return 0;
    if (!isSimple(subjectOf(sample.call))) return 3;
    return sample.expect && sample.expect !== "allow" ? 1 : 2;
  };
  const telling = openings
    .flatMap((opening) => opening.telling ?? [])
    .map((call): Sample => ({ call, expect: "ask" }));
  const ranked = [...new Samples(tests).all, ...telling].sort((one, other) => rank(one) - rank(other));
  return [...ranked.map(({ call }) => call), ...exactLinesOf(after)];
}

function shiftsOf(found: readonly Found[], reversed: boolean): Shift[] {
  const byOpening = new Map<Opening | undefined, Found[]>();
  for (const one of found)
    byOpening.set(one.opening, [...(byOpening.get(one.opening) ?? []), one].slice(0, MAX_SHIFTS_PER_REASON));
  return [...byOpening.values()].flat().map(({ call, strict, loose, opening }) => ({
    call,
    before: reversed ? loose : strict,
    after: reversed ? strict : loose,
    reason: opening ? describeOpening(opening, reversed) : ["The rules combine differently"],
  }));
}

/** What got looser and what got stricter. A harness policy needs `loadEngine` first. */
export function comparePolicies(before: Policy, after: Policy): Comparison {
  const { old, now, budgets, scope } = sidesOf(before, after);
  const samples = samplesFor(before, after, now.openings);
  const tries = new Budget(MAX_TRIES);
  const looser = search(old, now, samples, tries);
  const isCutShort = [tries, ...budgets].some(({ isSpent }) => isSpent);
  const stricter = search(now, old, samples, new Budget(MAX_TRIES));

  const unshown = new Set(looser.unshown);
  const doubts: Sentence[] = isCutShort ? [["The search reached its budget."]] : [];
  for (const opening of now.openings) {
    const why =
      opening.unknown ??
      (unshown.has(opening) && !isCutShort && "no example was found, nor a proof that there is none");
    if (why) doubts.push([...describeOpening(opening), `, and ${why}.`]);
  }
  return {
    looser: shiftsOf(looser.found, false),
    stricter: shiftsOf(stricter.found, true),
    proved: doubts.length === 0,
    doubts,
    scope,
  };
}
