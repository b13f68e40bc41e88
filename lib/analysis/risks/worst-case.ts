import { actionsOf, weightOf, worstOf } from "../../effects/classify";
import { effectsIn, isRiskyAction, type Action } from "../../effects/effect";
import type { Setting } from "../../effects/run-actions";
import type { WorstCase } from "../../effects/worst-case";
import type { Call } from "../../trace/call";

const MOST_NAMED = 3;

/** "run any code" adds nothing to "run any command". */
function kindOf({ effects, does }: Action): string {
  return effects.includes("runs-anything") ? "runs-anything" : does;
}

/** The worst of what these calls do. Only those count for which `runs` holds, and it is asked as seldom as can be. */
export function worstCaseOf(
  calls: readonly Call[],
  setting: Setting,
  runs: (call: Call) => boolean = () => true,
): WorstCase | undefined {
  const ranked = calls
    .flatMap((call) => {
      const action = worstOf(actionsOf(call, setting));
      return action ? { call, action, weight: weightOf(action) + Number(action.isForcePush ?? 0) / 2 } : [];
    })
    .sort((one, other) => other.weight - one.weight);
  const named: typeof ranked = [];
  for (const one of ranked) {
    if (named.length === MOST_NAMED || (named.length > 0 && !isRiskyAction(one.action))) break;
    if (named.every(({ action }) => kindOf(action) !== kindOf(one.action)) && runs(one.call)) named.push(one);
  }
  const [worst] = named;
  return (
    worst && {
      effects: effectsIn(named.map(({ action }) => action)),
      does: named.map(({ action }) => action.does),
      call: worst.call,
      isRisky: isRiskyAction(worst.action),
    }
  );
}
