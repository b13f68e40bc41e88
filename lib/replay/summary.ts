import type { PromptSaver } from "../engines/engine";
import type { Decision } from "../trace/decision";
import { CauseTally, reasonOf, type DecisionReason, type PromptCause } from "./causes";
import type { CallLog } from "./log";
import { RuleTally, type RuleUse } from "./rule-use";
import { judgeFor, type Trial } from "./trial";

export interface Summary {
  readonly calls: number;
  readonly decisions: Readonly<Record<Decision, number>>;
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
  /** Allow rules that would each save prompts, from the most to the fewest. Nothing has checked them yet. */
  readonly candidateRules: readonly string[];
  /** What proposed them. Absent when the policy can be given no suggestion. */
  readonly saver?: PromptSaver;
}

const PROGRESS_STEP = 5_000;

/** Rules that turn up later than these are each too rare to be worth a suggestion. */
const MAX_CANDIDATE_RULES = 20_000;

/** Judges each distinct call once. */
export function judgeLog(
  log: CallLog,
  trial: Trial,
  saver?: PromptSaver,
  onProgress?: (share: number) => void,
): JudgedLog {
  const judge = judgeFor(trial);
  const decisions = { allow: 0, ask: 0, deny: 0, classifier: 0 };
  const [causes, rules] = [new CauseTally(), new RuleTally(trial.policy)];
  const promptsByRule = new Map<string, number>();
  const known = new Map<string, DecisionReason>();
  const reasons = new Array<DecisionReason | undefined>(log.size);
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
    const rule = saver?.ruleFor(trace, logged.circumstances.cwd);
    if (rule !== undefined && (promptsByRule.size < MAX_CANDIDATE_RULES || promptsByRule.has(rule)))
      promptsByRule.set(rule, (promptsByRule.get(rule) ?? 0) + logged.count);
  });
  const summary = { calls, decisions, tooLong, causes: causes.ranked(), rules: rules.ranked() };
  const candidateRules = [...promptsByRule].sort(([, one], [, other]) => other - one).map(([rule]) => rule);
  return { log, trial, summary, reasons, candidateRules, saver };
}
