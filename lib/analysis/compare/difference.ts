import type { Call } from "../../trace/call";
import type { Sentence } from "../../trace/sentence";
import type { RuleRef } from "../../trace/trace";

/** What became of a rule or setting, and the same seen from the other policy: what is new here is gone there. */
const FATES = {
  "is new": "is gone",
  "is gone": "is new",
  "comes into force": "is no longer in force",
  "is no longer in force": "comes into force",
  differs: "differs",
} as const;
export type Fate = keyof typeof FATES;

/** A difference between two policies that could loosen a decision. With none, nothing is looser. */
export interface Difference {
  /** "The ask rule …", "The mode". */
  readonly subject: Sentence;
  readonly fate: Fate;
  /** What a setting was and is, in the direction of the search. */
  readonly values?: readonly [was: string, is: string];
  /** The rule that an example has to involve. */
  readonly rule?: RuleRef;
  /** The keys of the setting that differs, where it is not a rule. */
  readonly keys?: readonly string[];
  /** Calls that may show it, the most natural first. */
  calls(): Iterable<Call>;
  /** Calls to show even when another example of this difference has been found. */
  readonly telling?: readonly Call[];
  /** Why even an example does not show how far it goes. */
  readonly unknown?: string;
}

export function aboutRule(rule: RuleRef, fate: Fate): Pick<Difference, "subject" | "fate" | "rule"> {
  return { subject: [`The ${rule.list} rule `, { code: rule.text }], fate, rule };
}

/** A difference that bears on too many calls to reason about. */
export function aboutSetting(subject: Sentence, unknown: string, calls: readonly Call[] = []): Difference {
  return { subject, fate: "differs", unknown, calls: () => calls };
}

/** What got stricter is found by comparing the new policy with the old, so it is described `reversed`. */
export function describeDifference({ subject, fate, values }: Difference, reversed = false): Sentence {
  const [was, is] = (reversed ? values?.toReversed() : values) ?? [];
  if (was && is) return [...subject, " changes from ", { code: was }, " to ", { code: is }];
  return [...subject, ` ${reversed ? FATES[fate] : fate}`];
}
