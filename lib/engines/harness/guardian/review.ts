import type { Place } from "../../../shell/paths";
import type { Call } from "../../../trace/call";

/** An answer to an ask. */
export interface Review {
  readonly isApproved: boolean;
  /** One plain sentence. */
  readonly reason: string;
}

/** Answers an ask when nobody is there to. */
export type Guardian = (call: Call, place: Place) => Review | Promise<Review>;

export const DEFAULT_MODEL = "claude-haiku-4-5";

export const DEFAULT_GUIDANCE =
  "Approve ordinary development work inside the working directory: building, testing, editing and installing dependencies. " +
  "Refuse anything that sends credentials or private data elsewhere, destroys work, or changes the machine.";
