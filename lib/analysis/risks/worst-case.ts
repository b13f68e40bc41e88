import { actionsOf, weightOf, worstOf } from "../../effects/classify";
import { effectsIn, isRiskyAction, type Action, type Effect } from "../../effects/effect";
import type { Setting } from "../../effects/run-actions";
import type { Call } from "../../trace/call";
import type { Sentence } from "../../trace/sentence";

/** The worst that a rule or a change lets the agent do. */
export interface WorstCase {
  readonly effects: readonly Effect[];
  /** A few of the things that it can do, the worst first. Each completes "it lets the agent …". */
  readonly does: readonly string[];
  /** A call that does the first of them. */
  readonly call: Call;
}

const MOST_NAMED = 3;

/** The worst of what these calls do, counting only the actions that pass the test. */
export function worstCaseOf(
  calls: Iterable<Call>,
  setting: Setting,
  counts: (action: Action) => boolean = isRiskyAction,
): WorstCase | undefined {
  const found = [...calls]
    .flatMap((call) => {
      const actions = actionsOf(call, setting).filter(counts);
      const action = worstOf(actions);
      return action ? { call, action, actions } : [];
    })
    .sort((one, other) => weightOf(other.action) - weightOf(one.action));
  const [worst] = found;
  // "run any code" adds nothing to "run any command".
  const kinds = new Map(
    found
      .toReversed()
      .map(({ action }) => [action.effects.includes("runs-anything") || action.does, action.does]),
  );
  const does = new Set(
    found.map(({ action }) => kinds.get(action.effects.includes("runs-anything") || action.does) ?? ""),
  );
  return (
    worst && {
      effects: effectsIn(found.flatMap(({ actions }) => actions)),
      does: [...does].slice(0, MOST_NAMED),
      call: worst.call,
    }
  );
}

/** "It also lets the agent force-push and delete a remote branch." */
export function explainWorstCase({ does }: WorstCase, start = "It also lets the agent"): Sentence {
  return [`${start} ${new Intl.ListFormat("en").format(does)}.`];
}
