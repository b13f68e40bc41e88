import type { Call } from "../../trace/call";
import type { Decide, Judgement, RuleRef, Trace } from "../../trace/trace";

/** Whether a rule with this text and list matched, wherever it stands. */
export function matched({ matches }: Judgement, { text, list }: Pick<RuleRef, "text" | "list">): boolean {
  return matches.some(({ rule }) => rule.text === text && rule.list === list);
}

/** The trace of the first call that shows what is wanted. */
export function firstTrace(
  decide: Decide,
  calls: Iterable<Call>,
  shows: (trace: Trace) => boolean,
): Trace | undefined {
  for (const call of calls) {
    const trace = decide(call);
    if (shows(trace)) return trace;
  }
  return undefined;
}
