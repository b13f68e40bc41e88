import type { WorstCase } from "../effects/worst-case";
import { adding, type Edit } from "../policy/edit";

export interface Suggestion {
  readonly rule: string;
  /** The file that gets it. */
  readonly source: string;
  /** The prompts that it saves, counted by judging them again with it. */
  readonly count: number;
  /** Templates of the ask rules without which it would let something risky run. */
  readonly asks: readonly string[];
  /** The worst of what it lets run beside those asks. It is never risky, but may be unknown. */
  readonly worstCase?: WorstCase;
}

export function editsOf({ rule, source, asks }: Suggestion): Edit[] {
  return [
    adding(source, "allow", rule),
    ...asks.map((template): Edit => ({ kind: "add", source, list: "ask", template })),
  ];
}
