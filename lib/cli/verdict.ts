import type { Decision } from "../trace/decision";
import { decidingRule, lostMatches } from "../trace/explain";
import type { Tier, Trace } from "../trace/trace";

/** A trace in brief, for JSON output. `rule` and `tier` are absent when no rule decided. */
export interface BriefVerdict {
  readonly decision: Decision;
  readonly rule?: string;
  readonly tier?: Tier;
  readonly lost: readonly string[];
  /** Present when the call runs only inside the agent's sandbox. */
  readonly sandboxed?: boolean;
}

export function verdictOf(trace: Trace): BriefVerdict {
  const rule = decidingRule(trace);
  const lost = lostMatches(trace).map((match) => match.rule.text);
  const { decision, isSandboxed } = trace.outcome;
  return { decision, rule: rule?.text, tier: rule?.tier, lost, ...(isSandboxed && { sandboxed: true }) };
}
