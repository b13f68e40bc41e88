import { loadAnalysis } from "../engines/analysers";
import { loadPolicy } from "../engines/load";
import { engineOf } from "../engines/registry";
import type { Policy } from "../policy/policy";
import { agreementOf, type Agreement } from "./agreement";
import { effectOf, type Effect } from "./effect";
import type { CallLog } from "./log";
import { filterCalls, type CallFilter, type Selection } from "./select";
import { suggestRules } from "./suggest";
import type { Suggestion } from "./suggestion";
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
function keyOf({ policy: { name, tests, ...rules }, projects, mode }: Trial): string {
  return JSON.stringify([rules, projects, mode]);
}

type PreparedTrial = Pick<JudgedLog, "trial" | "saver">;

async function prepare({ policy, projects = {}, mode }: Trial<Policy>): Promise<PreparedTrial> {
  const loaded = Object.entries(projects).map(async ([folder, own]) => [folder, await loadPolicy(own)]);
  return {
    trial: {
      policy: await loadPolicy(policy),
      projects: Object.fromEntries(await Promise.all(loaded)),
      mode,
    },
    saver: await engineOf(policy).loadPromptSaver?.(policy),
  };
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
    const [old, now] = await Promise.all([prepare({ ...trial, policy: baseline }), prepare(trial)]);
    const before = (this.#baseline = this.#judge(old, onProgress));
    const after = (this.#current = this.#judge(now, onProgress));
    return {
      summary: after.summary,
      suggestions: suggestRules(after, await loadAnalysis()),
      agreement: agreementOf(before),
      effect: before === after ? undefined : effectOf(before, after),
    };
  }

  /** Calls as the last report judged them. */
  calls(filter: CallFilter): Selection | undefined {
    return this.#current && filterCalls(this.#current, filter);
  }

  #judge({ trial, saver }: PreparedTrial, onProgress?: (share: number) => void): JudgedLog {
    const known = [this.#baseline, this.#current].find(
      (judged) => judged && keyOf(judged.trial) === keyOf(trial),
    );
    return known ?? judgeLog(this.#log, trial, saver, onProgress);
  }
}
