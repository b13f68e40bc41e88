import { isLooser } from "./decision";
import { listed, type Sentence } from "./sentence";
import type { RuleRef, Trace } from "./trace";

/** A rule that looks meant for a call, and does not match it. */
export interface MissedRule {
  readonly rule: RuleRef;
  /** Why not, and what to write instead. */
  readonly explanation: Sentence;
}

/** What to change. It takes more decisions to find, so it is worked out only for a trace that someone reads. */
export interface Advice {
  /** Whether a rule can make the call run. Absent when it runs. */
  readonly remedy?: Sentence;
  /** The allow rules that `remedy` names. The engine has confirmed that with them the call runs. */
  readonly add?: { readonly source: string; readonly rules: readonly string[]; readonly isBroad?: boolean };
  readonly missed: readonly MissedRule[];
  /** What happens beyond the verdict, such as a read that a sandbox blocks. */
  readonly forecast?: readonly Sentence[];
}

/** Whether the call would have been decided otherwise, had this rule counted. */
export function wouldMatter({ list }: RuleRef, { outcome: { decision } }: Trace): boolean {
  return list === "allow" ? decision === "ask" || decision === "classifier" : isLooser(decision, list);
}

const MOST_NAMED = 3;

/** A sentence for each missed rule that would have changed the verdict, and then the forecast. */
export function explainAdvice({ missed, forecast = [] }: Advice, trace: Trace): Sentence[] {
  const misses = missed
    .filter(({ rule }) => wouldMatter(rule, trace))
    .slice(0, MOST_NAMED)
    .map(({ rule, explanation }) => [
      `Your ${rule.list} rule `,
      { code: rule.text },
      ` (${rule.place}) does not apply. `,
      ...explanation,
    ]);
  return [...misses, ...forecast];
}

/** "Adding `Bash(make)` and `Edit(/out)` to the project settings makes it run." */
export function explainAdding(rules: readonly string[], place: string, isBroad = false): Sentence {
  const named = listed(rules.map((code) => [{ code }]));
  if (isBroad)
    return [
      "No narrow rule was found. It would run with ",
      ...named,
      ` in ${place}, but that allows far more than this call.`,
    ];
  return [`Adding the allow rule${rules.length === 1 ? "" : "s"} `, ...named, ` to ${place} makes it run.`];
}
