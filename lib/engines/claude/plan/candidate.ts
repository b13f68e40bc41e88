import type { Effect } from "../../../effects/effect";

/** An allow rule that might go into the plan. */
export interface Candidate {
  readonly rule: string;
  /** "inside" and "outside" are folders, as seen from the project. */
  readonly kind: "command" | "inside" | "outside" | "web" | "tool";
  readonly tool: string;
  /** The rule without its tool and its wildcard: `git add`, `~/code/api`, a host. */
  readonly stem: string;
  /** Of its plain use. */
  readonly effects: readonly Effect[];
  /** It names a path of this machine, so it is nothing for a shared file. */
  readonly isPersonal: boolean;
  /** It stands for one command or one file. */
  readonly isExact?: boolean;
  /** It is taken only in place of several of the narrower rules behind it. */
  readonly standsForSeveral?: boolean;
  /** Templates of ask rules that it needs, besides those that the gate finds. */
  readonly asks?: readonly string[];
}

/** The rules that would each do one job, the widest first. */
export type Wish = readonly Candidate[];
