import type { CallContext } from "../engines/engine";
import type { Call } from "../trace/call";

/** A call of a transcript that prompted. */
export interface Prompt {
  readonly id: string;
  readonly time: number;
  readonly call: Call;
  /** The project, the folder that the shell had moved to, and the mode. */
  readonly context: CallContext & { readonly cwd: string };
  /** The release of Claude Code that made it. */
  readonly release?: string;
  /** With "none" and "unrecorded" the transcript does not say that it prompted: today's settings do. */
  readonly answer: "approved" | "refused" | "none" | "unrecorded";
  /** Earlier in its session, the person allowed something for that session alone. */
  readonly hasSessionRules?: boolean;
}

export const SESSION_RULES_NOTE =
  "You allowed something for that session alone. No file holds such rules, so they are not counted here.";

export const ANSWERS: Record<Prompt["answer"], string> = {
  approved: "approved",
  refused: "refused",
  none: "no answer yet",
  unrecorded: "prompt not on record",
};
