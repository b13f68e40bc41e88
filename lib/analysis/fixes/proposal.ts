import { sentence, type Sentence } from "../../trace/sentence";
import type { Change } from "../change";

/** "Make this run", "make this ask", "block this". */
export const GOALS = ["allow", "ask", "deny"] as const;
export type Goal = (typeof GOALS)[number];

/** A change that may reach the goal. It is offered only once the engine has confirmed that it does. */
export interface Proposal extends Change {
  /** What the user should know before accepting it. */
  readonly caution?: Sentence;
}

export const EXCEPTION_CAUTION = sentence(
  "It needs the hook that the exported settings install, and is only as tight as its pattern: `-X GET … -X POST` still matches `-X GET *`.",
);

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
