import { subjectOf, type Call } from "../../trace/call";
import { isLooser, type Decision } from "../../trace/decision";
import { decidingRule } from "../../trace/explain";
import type { Decide, RuleRef, Trace } from "../../trace/trace";
import { MAX_EXAMPLE_LENGTH } from "../examples/samples";
import type { Budget } from "../patterns/budget";
import type { Difference } from "./difference";

/** One of the two policies in a comparison. */
export interface Side {
  readonly decide: Decide;
  /** What could be looser here than on the other side. */
  readonly differences: readonly Difference[];
}

export interface Found {
  readonly call: Call;
  readonly strict: Decision;
  readonly loose: Decision;
  readonly difference?: Difference;
}

const keyOf = ({ list, text }: RuleRef): string => `${list} ${text}`;

/** The rules that decided, then the others that matched. */
function rulesIn(traces: readonly Trace[]): RuleRef[] {
  const deciding = traces.flatMap((trace) => decidingRule(trace) ?? []);
  return [...deciding, ...traces.flatMap(({ matches }) => matches.map(({ rule }) => rule))];
}

/** Calls that `loose` decides more loosely than `strict`, and the differences that got no example. */
export function search(
  strict: Side,
  loose: Side,
  samples: readonly Call[],
  budget: Budget,
): { found: Found[]; unshown: Difference[] } {
  const found = new Map<string, Found>();
  const shown = new Set<Difference>();
  const byRule = new Map<string, Difference[]>();
  for (const difference of loose.differences)
    if (difference.rule)
      byRule.set(keyOf(difference.rule), [...(byRule.get(keyOf(difference.rule)) ?? []), difference]);
  const general = loose.differences.find(({ rule }) => !rule);

  /** Whether the call is looser, and for the difference that it was made for, if any. */
  function shows(call: Call, madeFor?: Difference): boolean {
    if (subjectOf(call).length > 3 * MAX_EXAMPLE_LENGTH) return false;
    const traces = [strict.decide(call), loose.decide(call)] as const;
    const [was, is] = [traces[0].outcome.decision, traces[1].outcome.decision];
    if (!isLooser(is, was)) return false;
    const involved = rulesIn(traces).flatMap((rule) => byRule.get(keyOf(rule)) ?? []);
    // A call that was tried for a lost `git push *` may run only because `docker *` is new.
    const isOwedToOthers = madeFor?.rule && involved.length > 0 && !involved.includes(madeFor);
    const from = isOwedToOthers ? undefined : madeFor;
    for (const difference of from ? [from] : involved) shown.add(difference);
    const key = JSON.stringify(call);
    if (!found.has(key))
      found.set(key, { call, strict: was, loose: is, difference: from ?? involved[0] ?? general });
    return !isOwedToOthers;
  }

  for (const call of samples) shows(call);
  for (const difference of loose.differences.filter((one) => !shown.has(one)))
    for (const call of difference.calls())
      if (!budget.spend() || (shows(call, difference) && difference.rule)) break;
  return {
    found: [...found.values()],
    unshown: loose.differences.filter((difference) => !shown.has(difference)),
  };
}
