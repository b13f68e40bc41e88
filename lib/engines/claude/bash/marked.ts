import type { Span } from "../../../shell/bash/syntax";
import { because, type CauseId, type StageOutcome } from "../causes";

/** An outcome, and the stretch of the line that it is about. */
export interface MarkedOutcome {
  readonly outcome: StageOutcome;
  readonly span: Span;
}

/** Takes each thing that a check objects to. The detail is the text at the span, unless one is given. */
export type Report = (span: Span, cause: CauseId, detail?: string) => void;

const LONGEST_DETAIL = 60;

function excerpt(line: string, { start, end }: Span): string {
  const text = line.slice(start, Math.min(end, start + LONGEST_DETAIL));
  const firstLine = text.includes("\n") ? text.slice(0, text.indexOf("\n")) : text;
  return firstLine.length < end - start ? `${firstLine}…` : firstLine;
}

/** All that `check` reports about the line, in the order of reporting. */
export function collect(line: string, check: (report: Report) => void): MarkedOutcome[] {
  const found: MarkedOutcome[] = [];
  check(({ start, end }, cause, detail = excerpt(line, { start, end })) => {
    found.push({ outcome: because(cause, detail), span: { start, end } });
  });
  return found;
}

/** The offsets alone, without the word or the part that they came with. */
export function spanOf({ start, end }: Span): Span {
  return { start, end };
}

export function overlaps(one: Span, other: Span): boolean {
  return one.start < other.end && other.start < one.end;
}
