import { summariseTrace, type TraceSummary } from "../effects/summary";
import { deciderFor, loadAdvisor, type LoadedPolicy } from "../engines/load";
import { settingOf } from "../policy/policy";
import { explainAdvice, type Advice } from "../trace/advice";
import type { Call } from "../trace/call";
import { explainTrace } from "../trace/explain";
import { plainText } from "../trace/sentence";
import type { Trace } from "../trace/trace";
import { verdictOf } from "./verdict";

/** All that `check` and `why` say of one call. */
export interface Checked {
  readonly trace: Trace;
  readonly advice: Advice;
  readonly summary: TraceSummary;
}

export async function checkCall(policy: LoadedPolicy, call: Call): Promise<Checked> {
  const trace = deciderFor(policy)(call);
  const advice = (await loadAdvisor(policy)).advise(policy, trace);
  return { trace, advice, summary: summariseTrace(trace, settingOf(policy)) };
}

export function checkedToJson({ trace, advice, summary }: Checked): object {
  const { remedy, add, missed } = advice;
  return {
    ...verdictOf(trace),
    effects: summary.whole.effects,
    why: [explainTrace(trace), ...explainAdvice(advice, trace)].map(plainText).join(" "),
    advice: remedy && { text: plainText(remedy), ...add },
    missed: missed.map(({ rule, explanation }) => ({ rule, why: plainText(explanation) })),
    trace,
  };
}
