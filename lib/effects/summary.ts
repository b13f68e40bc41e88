import type { Policy } from "../policy/policy";
import type { Trace } from "../trace/trace";
import { classify, summarise, type Summary } from "./classify";

/** What a traced call does, as a whole and for each of the trace's parts. */
export interface TraceSummary {
  readonly whole: Summary;
  readonly parts: readonly Summary[];
}

export function summariseTrace({ call, parts }: Trace, { context, programs }: Policy): TraceSummary {
  const classified = classify(call, { ...context, programs });
  return { whole: summarise(classified), parts: parts.map(({ range }) => summarise(classified, range)) };
}
