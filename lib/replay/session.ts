import { loadAnalysis } from "../engines/analysers";
import type { Policy } from "../policy/policy";
import { agreementOf, type Agreement } from "./agreement";
import { effectOf, type Effect } from "./effect";
import { latestReleaseIn } from "./latest-release";
import type { CallLog } from "./log";
import { filterCalls, type CallFilter, type Selection } from "./select";
import { suggestRules, type Suggestion } from "./suggest";
import { judgeLog, type JudgedLog, type Summary } from "./summary";
import { loadTrial, type Trial } from "./trial";

export interface Report {
  readonly summary: Summary;
  /** For the baseline, since the real decisions were not made under the edits. */
  readonly agreement?: Agreement;
  /** Absent while the policy decides as its baseline does. */
  readonly effect?: Effect;
  /** Of Claude Code, in the latest session. */
  readonly release?: string;
}

/** What decisions depend on. A new name or a new test is no reason to judge everything again. */
function keyOf({ policy: { name, tests, ...rules }, projects, mode }: Trial): string {
  return JSON.stringify([rules, projects, mode]);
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
    trial: Trial<Policy>,
    baseline: Policy,
    onProgress?: (share: number) => void,
  ): Promise<Report> {
    // The analysis brings all that calls of any tool need.
    const [old, now] = await Promise.all([
      loadTrial({ ...trial, policy: baseline }),
      loadTrial(trial),
      loadAnalysis(),
    ]);
    const before = (this.#baseline = this.#judge(old, onProgress));
    const after = (this.#current = this.#judge(now, onProgress));
    return {
      summary: after.summary,
      agreement: agreementOf(before),
      effect: before === after ? undefined : effectOf(before, after),
      release: latestReleaseIn(after.log),
    };
  }

  /** Single rules that would save prompts under the last report's policy. */
  async suggestions(): Promise<Suggestion[]> {
    return this.#current ? suggestRules(this.#current, await loadAnalysis()) : [];
  }

  /** Calls as the last report judged them. */
  calls(filter: CallFilter): Selection | undefined {
    return this.#current && filterCalls(this.#current, filter);
  }

  #judge(trial: Trial, onProgress?: (share: number) => void): JudgedLog {
    const known = [this.#baseline, this.#current].find(
      (judged) => judged && keyOf(judged.trial) === keyOf(trial),
    );
    return known ?? judgeLog(this.#log, trial, onProgress);
  }
}
