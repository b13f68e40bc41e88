import type { Call } from "../../trace/call";
import type { Decision } from "../../trace/decision";
import { decidingRule } from "../../trace/explain";
import type { RuleRef, Trace } from "../../trace/trace";

/** All that an audit needs of a trace. */
export interface Verdict {
  readonly decision: Decision;
  /** The rule that lets it through. */
  readonly rule?: RuleRef;
  /** What lets it through, where no rule does: "read-only". */
  readonly cause: string;
}

export type Judge = (call: Call) => Verdict;

export function verdictIn(trace: Pick<Trace, "outcome" | "parts">): Verdict {
  const { outcome, parts } = trace;
  // In `cd app && git push -f` it is the rule for the last part that matters.
  const rule =
    parts.length > 1 ? parts.findLast((part) => part.outcome.rule)?.outcome.rule : decidingRule(trace);
  return { decision: outcome.decision, rule, cause: outcome.cause.label };
}
