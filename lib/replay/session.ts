import type { PromptSaver } from "../engines/engine";
import { loadPolicy } from "../engines/load";
import { engineOf } from "../engines/registry";
import type { Policy } from "../policy/policy";
import { agreementOf, type Agreement } from "./agreement";
import { effectOf, type Effect } from "./effect";
import type { CallLog } from "./log";
import { filterCalls, type CallFilter, type Selection } from "./select";
import { suggestRules, type Suggestion } from "./suggest";
import { judgeLog, type JudgedLog, type Summary } from "./summary";
import type { Trial } from "./trial";

export interface Report {
  readonly summary: Summary;
  readonly suggestions: readonly Suggestion[];
  /** For the baseline, since the real decisions were not made under the edits. */
  readonly agreement?: Agreement;
  /** Absent while the policy decides as its baseline does. */
  readonly effect?: Effect;
}

/** What decisions depend on. A new name or a new test is no reason to judge everything again. */
function keyOf({ policy: { name, tests, ...rules }, mode }: Trial): string {
  return JSON.stringify([rules, mode]);
}

/** One history, judged again and again while its policy is edited. */
export class ReplaySession {
  readonly #log: CallLog;
  #baseline: JudgedLog | undefined;
  #current: JudgedLog | undefined;

  constructor(log: CallLog) {
    this.#log = log;
  }

  /** Judges by the trial's policy, and tells what changed since `baseline`. */
  async report(
    { policy, mode }: Trial<Policy>,
    baseline: Policy,
    onProgress?: (share: number) => void,
  ): Promise<Report> {
    const [old, now, saver] = await Promise.all([
      loadPolicy(baseline),
      loadPolicy(policy),
      engineOf(policy).loadPromptSaver?.(policy),
    ]);
    const before = (this.#baseline = this.#judge({ policy: old, mode }, saver, onProgress));
    const after = (this.#current = this.#judge({ policy: now, mode }, saver, onProgress));
    return {
      summary: after.summary,
      suggestions: saver ? suggestRules(after, saver) : [],
      agreement: agreementOf(before),
      effect: before === after ? undefined : effectOf(before, after),
    };
  }

  /** Calls as the last report judged them. */
  calls(filter: CallFilter): Selection | undefined {
    return this.#current && filterCalls(this.#current, filter);
  }

  #judge(trial: Trial, saver: PromptSaver | undefined, onProgress?: (share: number) => void): JudgedLog {
    const known = [this.#baseline, this.#current].find(
      (judged) => judged && keyOf(judged.trial) === keyOf(trial),
    );
    return known ?? judgeLog(this.#log, trial, saver, onProgress);
  }
}
