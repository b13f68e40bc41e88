import type { Policy } from "../policy/policy";
import { useOpenPolicy } from "./policy";

/** The version that the last keystroke made, for as long as the focus stays in its field. */
let lastTyped: Policy | undefined;

/** Runs a keystroke's edit. All that is typed in one visit to a field is one undo step. */
export function asTyping<Result>(edit: () => Result): Result {
  const history = useOpenPolicy.temporal.getState();
  const before = useOpenPolicy.getState().policy;
  if (before === lastTyped && history.futureStates.length === 0) history.pause();
  try {
    return edit();
  } finally {
    history.resume();
    const { policy } = useOpenPolicy.getState();
    if (policy !== before) lastTyped = policy;
    addEventListener("focusout", endTyping, { once: true });
  }
}

function endTyping(): void {
  lastTyped = undefined;
}
