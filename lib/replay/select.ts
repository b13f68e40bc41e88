import { describeCall } from "../trace/call";
import type { Decision } from "../trace/decision";
import type { DecisionReason } from "./causes";
import type { CountedCall, LoggedCall } from "./log";
import { Ranking } from "./ranking";
import type { JudgedLog } from "./summary";

export interface JudgedCall extends CountedCall {
  readonly reason: DecisionReason;
}

export interface Selection {
  readonly calls: number;
  readonly distinct: number;
  /** The most frequent. */
  readonly top: readonly JudgedCall[];
}

export interface CallFilter {
  /** Words that must all be in the call or in the rule that decided it, in any letter case. */
  readonly search?: string;
  readonly decision?: Decision;
  readonly reasonKey?: string;
}

const CALLS_LISTED = 100;

export function selectCalls(
  { log, reasons }: JudgedLog,
  isWanted: (logged: LoggedCall, reason: DecisionReason, position: number) => boolean,
): Selection {
  const ranking = new Ranking<JudgedCall>(CALLS_LISTED);
  log.forEach((logged, position) => {
    const reason = reasons[position];
    const { call, circumstances, count } = logged;
    if (reason && isWanted(logged, reason, position)) ranking.add({ call, circumstances, count, reason });
  });
  return { calls: ranking.total, distinct: ranking.distinct, top: ranking.top() };
}

export function filterCalls(judged: JudgedLog, { search = "", decision, reasonKey }: CallFilter): Selection {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return selectCalls(judged, ({ call }, reason) => {
    if ((decision && reason.decision !== decision) || (reasonKey && reason.key !== reasonKey)) return false;
    const text = words.length === 0 ? "" : `${describeCall(call)} ${reason.rule?.text ?? ""}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
