import { leadingWords } from "../shell/leading-words";
import { subjectOf } from "../trace/call";
import type { Decision } from "../trace/decision";
import { explainRemedy } from "../trace/explain";
import type { Sentence } from "../trace/sentence";
import { rootOutcome, type RuleRef, type Trace } from "../trace/trace";
import type { CountedCall } from "./log";
import { byCount, Ranking } from "./ranking";

/** A decision with the rule or the built-in check behind it. */
export interface DecisionReason {
  readonly key: string;
  readonly decision: Decision;
  readonly causeId: string;
  readonly label: string;
  readonly rule?: RuleRef;
}

export interface Shape {
  readonly shape: string;
  readonly count: number;
  readonly examples: readonly CountedCall[];
}

export interface PromptCause extends DecisionReason {
  readonly count: number;
  /** Whether an allow rule could help. */
  readonly remedy?: Sentence;
  /** The most frequent. */
  readonly shapes: readonly Shape[];
}

const SHAPES_SHOWN = 8;
const EXAMPLES_SHOWN = 3;
/** Rarer shapes than these still count for their cause. */
const MAX_SHAPES = 5_000;

export function reasonOf({ outcome }: Trace): DecisionReason {
  const { decision } = outcome;
  const root = rootOutcome(outcome);
  // An allow that a hook turned into a prompt is not that prompt's cause.
  const { rule, cause } = root.decision === "allow" && decision !== "allow" ? outcome : root;
  return {
    key: `${decision} ${rule ? `${rule.source} ${rule.list} ${rule.text}` : cause.id}`,
    decision,
    causeId: cause.id,
    label: cause.label,
    rule,
  };
}

/** What similar calls have in common: the deciding part's leading words, a file's folder, or a URL's host. */
function shapeOf({ call, parts, decidingPart = 0 }: Trace): string {
  const subject = subjectOf(call);
  if (call.tool === "Bash" || call.tool === "PowerShell")
    return leadingWords(parts[decidingPart]?.seenAs || subject);
  const place =
    call.tool === "WebSearch" ? undefined : /(?<=^\w+:\/\/)[^/]+|^(?!\w+:\/\/).*[\\/]/.exec(subject)?.[0];
  return place === undefined ? call.tool : `${call.tool} ${place}`;
}

/** Counts prompts by their cause, and within a cause by the shape of the call. */
export class CauseTally {
  readonly #causes = new Map<
    DecisionReason,
    { count: number; remedy?: Sentence; shapes: Map<string, Ranking<CountedCall>> }
  >();

  add(reason: DecisionReason, { call, circumstances, count }: CountedCall, trace: Trace): void {
    let cause = this.#causes.get(reason);
    if (!cause)
      this.#causes.set(reason, (cause = { count: 0, remedy: explainRemedy(trace), shapes: new Map() }));
    cause.count += count;
    const shape = shapeOf(trace);
    if (!cause.shapes.has(shape) && cause.shapes.size < MAX_SHAPES)
      cause.shapes.set(shape, new Ranking(EXAMPLES_SHOWN));
    cause.shapes.get(shape)?.add({ call, circumstances, count });
  }

  ranked(): PromptCause[] {
    const causes = [...this.#causes].map(([reason, { count, remedy, shapes }]) => {
      const all = [...shapes].map(([shape, calls]) => ({ shape, count: calls.total, examples: calls.top() }));
      return { ...reason, count, remedy, shapes: all.sort(byCount).slice(0, SHAPES_SHOWN) };
    });
    return causes.sort(byCount);
  }
}
