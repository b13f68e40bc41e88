import type { Span } from "../../../shell/bash/syntax";
import type { Outcome } from "../../../trace/trace";
import { because, type CauseId } from "../causes";

/** An outcome, and the stretch of the line that it is about. */
export interface Obstacle {
  readonly outcome: Outcome;
  readonly span: Span;
}

const LONGEST_DETAIL = 60;

/** Its detail is the text at the span, unless one is given. */
export function obstacleAt(line: string, { start, end }: Span, cause: CauseId, detail?: string): Obstacle {
  const [firstLine = ""] = line.slice(start, Math.min(end, start + LONGEST_DETAIL)).split("\n");
  return {
    outcome: because(cause, detail ?? (firstLine.length < end - start ? `${firstLine}…` : firstLine)),
    span: { start, end },
  };
}

export function firstFound<Item, Found>(
  items: readonly Item[],
  find: (item: Item) => Found | undefined,
): Found | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}
