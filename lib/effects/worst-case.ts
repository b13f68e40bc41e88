import type { Call } from "../trace/call";
import type { Effect } from "./effect";

/** The worst that a rule or a change lets the agent do. */
export interface WorstCase {
  readonly effects: readonly Effect[];
  /** A few of the things that it can do, the worst first. Each completes "it lets the agent …". */
  readonly does: readonly string[];
  /** A call that does the first of them. */
  readonly call: Call;
  readonly isRisky: boolean;
}

/** Of several rules' worst cases: a risky one, else one that is not known, else the first. */
export function worstAmong(worstCases: readonly (WorstCase | undefined)[]): WorstCase | undefined {
  const found = worstCases.filter((one) => one !== undefined);
  return (
    found.find(({ isRisky }) => isRisky) ??
    found.find(({ effects }) => effects.includes("unknown")) ??
    found[0]
  );
}

/** "force-push and delete a remote branch". */
export function listWorstCase({ does }: WorstCase): string {
  return new Intl.ListFormat("en").format(does);
}

/** "It also lets the agent force-push and delete a remote branch." */
export function explainWorstCase(worstCase: WorstCase): string {
  if (worstCase.isRisky) return `It also lets the agent ${listWorstCase(worstCase)}.`;
  return worstCase.effects.includes("unknown")
    ? "whyask does not know all that this can do."
    : `At worst, as far as whyask knows, it lets the agent ${listWorstCase(worstCase)}.`;
}
