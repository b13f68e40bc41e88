import { actionsOf, weightOf, worstOf } from "../../effects/classify";
import { isRiskyAction, type Effect } from "../../effects/effect";
import type { Setting } from "../../effects/run-actions";
import { subjectOf, type Call } from "../../trace/call";
import { isLooser, type Decision } from "../../trace/decision";
import { remembered } from "../../trace/remembered";
import { rootOutcome, type Outcome, type RuleRef } from "../../trace/trace";
import { stockUseOf } from "../risks/concern";
import type { Trial } from "./trials";

export type OutcomeOf = (call: Call) => Outcome;

/** One way in which the target decides differently. Both engines have judged its example. */
export interface Loss {
  readonly example: string;
  readonly before: Decision;
  readonly after: Decision;
  readonly isLooser: boolean;
  /** What the example does, if that is risky: "delete a branch". */
  readonly risk?: string;
  /** The rule that decided before. */
  readonly rule?: RuleRef;
  /** What decided before, in a few words: "protected path". */
  readonly formerCause: string;
  /** What decides now, in a few words. */
  readonly cause: string;
  /** It runs unasked, but inside the target's sandbox. */
  readonly isSandboxed: boolean;
  /** How many of the commands that were tried differ in this way. */
  readonly count: number;
}

/** What runs comes before what asks, the risky first, and what was denied before what asked. */
function rankOf({ isLooser: looser, after, before, risk, isSandboxed, rule }: Loss): string {
  return [looser, after === "allow", risk, before === "deny", !isSandboxed, rule]
    .map((is) => (is ? 0 : 1))
    .join("");
}

/** What two losses must have in common to count as one. */
function kindOf(
  loss: Omit<Loss, "count">,
  now: Outcome,
  effect: Effect | undefined,
  isRespelt: boolean,
): string {
  const { before, after, isLooser, rule, formerCause, isSandboxed } = loss;
  // Each ask or deny rule that is lost has a line of its own. A line for each allow rule would say the same many times.
  const lostGuard = isLooser ? rule?.text : undefined;
  // Where the target simply runs what no rule names, it does not matter why the command used to ask.
  const lostCheck = now.rule || !isLooser ? formerCause : undefined;
  const culprit = now.rule?.list !== "allow" || (effect && !isRespelt) ? now.rule?.text : undefined;
  return JSON.stringify([
    before,
    after,
    isSandboxed,
    lostGuard ?? [effect, lostCheck],
    now.cause.id,
    culprit,
  ]);
}

/** A search, and no proof: it finds only what these calls show. */
export function lossesBetween(
  [outcomeBefore, outcomeAfter]: readonly [OutcomeOf, OutcomeOf],
  trials: readonly Trial[],
  setting: Setting,
): Loss[] {
  const kinds = new Map<string, { loss: Omit<Loss, "count">; weight: number; count: number }>();
  for (const { call, isRespelt } of trials) {
    const [was, now] = [outcomeBefore(call), outcomeAfter(call)];
    const [before, after] = [was.decision, now.decision];
    if (before === after) continue;
    const looser = isLooser(after, before);
    // A stock spelling says what it does, which spares classifying thousands of them.
    const worst = looser ? (stockUseOf(call) ?? worstOf(actionsOf(call, setting))) : undefined;
    const risky = worst && isRiskyAction(worst) ? worst : undefined;
    const { rule } = rootOutcome(was);
    const loss = {
      example: subjectOf(call),
      before,
      after,
      isLooser: looser,
      risk: risky?.does,
      rule: rule?.list === before ? rule : undefined,
      formerCause: was.cause.label,
      cause: now.rule ? `the ${now.rule.list} rule ${now.rule.text}` : now.cause.label,
      isSandboxed: now.isSandboxed === true,
    };
    const weight = risky ? weightOf(risky) : -Infinity;
    const kind = remembered(kinds, kindOf(loss, now, risky?.effects[0], isRespelt), () => ({
      loss,
      weight,
      count: 0,
    }));
    kind.count++;
    if (weight > kind.weight) [kind.loss, kind.weight] = [loss, weight];
  }
  return [...kinds.values()]
    .map(({ loss, count }) => ({ ...loss, count }))
    .sort((one, other) => rankOf(one).localeCompare(rankOf(other)));
}
