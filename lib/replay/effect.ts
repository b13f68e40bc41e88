import { count } from "../trace/sentence";
import { selectCalls, type Selection } from "./select";
import type { JudgedLog } from "./summary";

/** What an edit of the policy does to the same history. */
export interface Effect {
  /** Negative when there are more. */
  readonly fewerPrompts: number;
  readonly nowRun: Selection;
  /** Every other call whose decision changed. */
  readonly otherwiseChanged: Selection;
}

export function effectOf(before: JudgedLog, after: JudgedLog): Effect {
  const changed = (runs: boolean): Selection =>
    selectCalls(
      after,
      (_, { decision }, position) =>
        decision !== before.reasons[position]?.decision && (decision === "allow") === runs,
    );
  const fewerPrompts = before.summary.decisions.ask - after.summary.decisions.ask;
  return { fewerPrompts, nowRun: changed(true), otherwiseChanged: changed(false) };
}

/** "137 fewer prompts; these 4 commands now run unasked". */
export function describeEffect({ fewerPrompts, nowRun, otherwiseChanged }: Effect): string {
  if (nowRun.calls + otherwiseChanged.calls === 0) return "no decision changes";
  const prompts =
    fewerPrompts === 0
      ? "as many prompts as before"
      : count(Math.abs(fewerPrompts), `${fewerPrompts > 0 ? "fewer" : "more"} prompt`);
  if (nowRun.distinct === 0) return `${prompts}; nothing new runs unasked in this history`;
  return `${prompts}; ${nowRun.distinct === 1 ? "this command now runs" : `these ${count(nowRun.distinct, "command")} now run`} unasked`;
}
