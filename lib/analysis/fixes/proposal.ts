import type { Change } from "../../policy/edit";
import type { Sentence } from "../../trace/sentence";

/** "Make this run", "make this ask", "block this". */
export const GOALS = ["allow", "ask", "deny"] as const;
export type Goal = (typeof GOALS)[number];

/** A change that may reach the goal. It is offered only once the engine has confirmed that it does. */
export interface Proposal extends Change {
  /** What the user should know before accepting it. */
  readonly caution?: Sentence;
}

const VERBS: Record<Goal, string> = { allow: "Allow", ask: "Ask for", deny: "Deny" };
const REACHES = ["just this", "calls like it", "a wider set of calls"];

/** For a new rule, `width` steps from the exact one. */
export function titleOf(goal: Goal, width: number): string {
  return `${VERBS[goal]} ${REACHES[width]}`;
}

export function weakening(denies: readonly string[]): Sentence {
  return [
    "This weakens a deny: ",
    ...denies.flatMap((code, index) => [index > 0 ? ", " : "", { code }]),
    ".",
  ];
}
