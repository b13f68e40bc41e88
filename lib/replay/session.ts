import { loadEngine } from "../policy/judge";
import type { Policy } from "../policy/policy";
import { agreementOf, type Agreement } from "./agreement";
import { effectOf, type Effect } from "./effect";
import type { CallLog } from "./log";
import { filterCalls, type CallFilter, type Selection } from "./select";
import type { Trial } from "./situate";
import { suggestRules } from "./suggest";
import type { Suggestion } from "./suggestion";
import { judgeLog, type Judged, type Summary } from "./summary";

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
  #baseline: Judged | undefined;
  #current: Judged | undefined;

  constructor(log: CallLog) {
    this.#log = log;
  }

  /** Judges by the trial's policy, and tells what changed since `baseline`. */
  async report(trial: Trial, baseline: Policy, onProgress?: (share: number) => void): Promise<Report> {
    await Promise.all([trial.policy, baseline].map(loadEngine));
    const before = (this.#baseline = this.#judge({ ...trial, policy: baseline }, onProgress));
    const after = (this.#current = this.#judge(trial, onProgress));
    return {
      summary: after.summary,
      suggestions: suggestRules(after),
      agreement: agreementOf(before),
      effect: before === after ? undefined : effectOf(before, after),
    };
  }

  /** Calls as the last report judged them. */
  calls(filter: CallFilter): Selection | undefined {
    return this.#current && filterCalls(this.#current, filter);
  }

  #judge(trial: Trial, onProgress?: (share: number) => void): Judged {
    const known = [this.#baseline, this.#current].find(
      (judged) => judged && keyOf(judged.trial) === keyOf(trial),
    );
    return known ?? judgeLog(this.#log, trial, onProgress);
  }
}
