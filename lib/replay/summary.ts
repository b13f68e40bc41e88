import type { Decision } from "../trace/decision";
import { CauseTally, reasonOf, type PromptCause, type Reason } from "./causes";
import type { CallLog } from "./log";
import { RuleTally, type RuleUse } from "./rule-use";
import { judgeFor, type Trial } from "./situate";
import { WishTally } from "./wishes";

export interface Summary {
  readonly calls: number;
  readonly decisions: Readonly<Record<Decision, number>>;
  /** Commands past the size limit. They are not among `calls`. */
  readonly tooLong: number;
  readonly causes: readonly PromptCause[];
  readonly rules: readonly RuleUse[];
}

/** A log with a verdict for each call. Traces are too large to keep, so only their reasons are. */
export interface Judged {
  readonly log: CallLog;
  readonly trial: Trial;
  readonly summary: Summary;
  /** By position in the log. Absent for a command past the size limit. */
  readonly reasons: readonly (Reason | undefined)[];
  /** Allow rules that would each save prompts, from the most to the fewest. Nothing has checked them yet. */
  readonly wishes: readonly string[];
}

const PROGRESS_STEP = 5_000;

/** Judges each distinct call once. For a harness policy, await `loadEngine` first. */
export function judgeLog(log: CallLog, trial: Trial, onProgress?: (share: number) => void): Judged {
  const judge = judgeFor(trial);
  const decisions = { allow: 0, ask: 0, deny: 0, classifier: 0 };
  const [causes, rules, wishes] = [new CauseTally(), new RuleTally(trial.policy), new WishTally()];
  const known = new Map<string, Reason>();
  const reasons = new Array<Reason | undefined>(log.size);
  let [calls, tooLong] = [0, 0];
  log.forEach((logged, position) => {
    if (position % PROGRESS_STEP === 0) onProgress?.(position / log.size);
    const trace = judge(logged);
    if (!trace) return void (tooLong += logged.count);
    const found = reasonOf(trace);
    const reason = known.get(found.key) ?? found;
    known.set(reason.key, reason);
    reasons[position] = reason;
    calls += logged.count;
    decisions[reason.decision] += logged.count;
    rules.add(trace, logged.count);
    if (reason.decision !== "ask") return;
    causes.add(reason, logged, trace);
    wishes.add(logged, trace);
  });
  const summary = { calls, decisions, tooLong, causes: causes.ranked(), rules: rules.ranked() };
  return { log, trial, summary, reasons, wishes: wishes.ranked() };
}
