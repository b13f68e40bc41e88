import type { Trace } from "../trace/trace";
import { classify, summarise, type Summary } from "./classify";
import type { Setting } from "./run-actions";

/** What a traced call does, as a whole and for each of the trace's parts. */
export interface TraceSummary {
  readonly whole: Summary;
  readonly parts: readonly Summary[];
}

export function summariseTrace({ call, parts }: Trace, setting: Setting): TraceSummary {
  const classified = classify(call, setting);
  return { whole: summarise(classified), parts: parts.map(({ range }) => summarise(classified, range)) };
}
