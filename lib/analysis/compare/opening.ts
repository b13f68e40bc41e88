import type { Call } from "../../trace/call";
import type { Sentence } from "../../trace/sentence";
import type { RuleRef } from "../../trace/trace";

/** Each with what it is called when seen from the other policy. */
const FATES = {
  "is new": "is gone",
  "is gone": "is new",
  "comes into force": "is no longer in force",
  "is no longer in force": "comes into force",
  differs: "differs",
} as const;
export type Fate = keyof typeof FATES;

/** A difference between two policies that could loosen a decision. With none, nothing is looser. */
export interface Opening {
  /** "The ask rule …", "The mode". */
  readonly subject: Sentence;
  readonly fate: Fate;
  /** The rule that an example has to involve. */
  readonly rule?: RuleRef;
  /** Calls that may show it, the most natural first. */
  calls(): Iterable<Call>;
  /** Calls that are worth showing even when others already do. */
  readonly telling?: readonly Call[];
  /** Why even an example does not settle how far it goes. */
  readonly unknown?: string;
}

export function aboutRule(rule: RuleRef, fate: Fate): Pick<Opening, "subject" | "fate" | "rule"> {
  return { subject: [`The ${rule.list} rule `, { code: rule.text }], fate, rule };
}

/** A difference that bears on too many calls to reason about. */
export function aboutSetting(subject: Sentence, unknown: string, calls: readonly Call[] = []): Opening {
  return { subject, fate: "differs", unknown, calls: () => calls };
}

/** What got stricter is found as an opening from the new policy back to the old, and so is told `reversed`. */
export function describeOpening({ subject, fate }: Opening, reversed = false): Sentence {
  return [...subject, ` ${reversed ? FATES[fate] : fate}`];
}
