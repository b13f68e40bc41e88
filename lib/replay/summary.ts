import type { Decision } from "../trace/decision";
import { remembered } from "../trace/remembered";
import { CauseTally, reasonOf, type DecisionReason, type PromptCause } from "./causes";
import type { CallLog } from "./log";
import { RuleTally, type RuleUse } from "./rule-use";
import { judgeFor, policyFor, type Trial } from "./trial";

interface Tally {
  calls: number;
  readonly decisions: Record<Decision, number>;
}

export interface Summary extends Readonly<Tally> {
  /** The same for each folder in which sessions began, from the most prompts to the fewest. */
  readonly projects: readonly (Tally & { readonly project: string })[];
  /** Commands past the size limit. They are not among `calls`. */
  readonly tooLong: number;
  readonly causes: readonly PromptCause[];
  readonly rules: readonly RuleUse[];
}

/** A log with a verdict for each call. Traces are too large to keep, so only their reasons are. */
export interface JudgedLog {
  readonly log: CallLog;
  readonly trial: Trial;
  readonly summary: Summary;
  /** By position in the log. Absent for a command past the size limit. */
  readonly reasons: readonly (DecisionReason | undefined)[];
}

const PROGRESS_STEP = 5_000;

/** Judges each distinct call once. */
export function judgeLog(log: CallLog, trial: Trial, onProgress?: (share: number) => void): JudgedLog {
  const judge = judgeFor(trial);
  const newTally = (): Tally => ({ calls: 0, decisions: { allow: 0, ask: 0, deny: 0, classifier: 0 } });
  const [total, byProject] = [newTally(), new Map<string | undefined, Tally>()];
  const policies = new Set(log.projects.map((project) => policyFor(trial, project)));
  const [causes, rules] = [
    new CauseTally(),
    new RuleTally(policies.size > 0 ? [...policies] : [trial.policy]),
  ];
  const known = new Map<string, DecisionReason>();
  const reasons = new Array<DecisionReason | undefined>(log.size);
  let tooLong = 0;
  log.forEach((logged, position) => {
    if (position % PROGRESS_STEP === 0) onProgress?.(position / log.size);
    const trace = judge(logged);
    if (!trace) return void (tooLong += logged.count);
    const found = reasonOf(trace);
    const reason = known.get(found.key) ?? found;
    known.set(reason.key, reason);
    reasons[position] = reason;
    for (const tally of [total, remembered(byProject, logged.circumstances.project, newTally)]) {
      tally.calls += logged.count;
      tally.decisions[reason.decision] += logged.count;
    }
    rules.add(trace, logged.count);
    if (reason.decision === "ask") causes.add(reason, logged, trace);
  });
  const projects = [...byProject]
    .flatMap(([project, tally]) => (project === undefined ? [] : { project, ...tally }))
    .sort((one, other) => other.decisions.ask - one.decisions.ask);
  const summary = { ...total, projects, tooLong, causes: causes.ranked(), rules: rules.ranked() };
  return { log, trial, summary, reasons };
}
