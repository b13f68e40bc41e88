import { MODES, type ClaudeContext } from "../engines/claude/context";
import { HARNESS_MODES } from "../engines/harness/config";
import { deciderFor } from "../policy/judge";
import type { Policy } from "../policy/policy";
import { isWithin } from "../shell/paths";
import type { Call } from "../trace/call";
import { InputError } from "../trace/input-error";
import type { Decide, Trace } from "../trace/trace";
import type { Circumstances, LoggedCall } from "./log";

/** What a history is replayed against. */
export interface Trial {
  readonly policy: Policy;
  /** Judges every call in this mode, whichever it was made in. */
  readonly mode?: string;
}

export type CallContext = Pick<ClaudeContext, "home" | "cwd" | "mode">;

/** The call's own directory and mode, where it has them. A transcript names no home, but its directory implies one. */
export function contextOf(
  { policy, mode }: Trial,
  { cwd = policy.context.cwd, mode: own }: Circumstances,
): CallContext {
  const implied = /^(\/home\/[^/]+|\/Users\/[^/]+|\/root|[A-Z]:\\Users\\[^\\]+)(?=[\\/]|$)/.exec(cwd)?.[0];
  const isAtHome = cwd === policy.context.cwd || isWithin(cwd, policy.context.home);
  const home = isAtHome ? policy.context.home : (implied ?? policy.context.home);
  if (policy.kind === "harness") return { home, cwd };
  return { home, cwd, mode: MODES.find((known) => known === mode) ?? own ?? policy.context.mode };
}

function situated(trial: Trial, circumstances: Circumstances): Policy {
  const { policy } = trial;
  const context = contextOf(trial, circumstances);
  if (policy.kind === "claude")
    return {
      ...policy,
      context: { ...policy.context, ...context, session: circumstances.session ?? policy.context.session },
    };
  const mode = HARNESS_MODES.find((known) => known === trial.mode) ?? policy.harness.mode;
  return { ...policy, context, harness: { ...policy.harness, mode } };
}

function traceUnlessTooLong(decide: Decide, call: Call): Trace | undefined {
  try {
    return decide(call);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Judges logged calls, each in its own place. The policy is compiled again only when the place changes. */
export function judgeFor(trial: Trial): (logged: LoggedCall) => Trace | undefined {
  let last: { place: Circumstances; decide: Decide } | undefined;
  return ({ call, circumstances: place }) => {
    if (
      !last ||
      last.place.cwd !== place.cwd ||
      last.place.mode !== place.mode ||
      last.place.session !== place.session
    )
      last = { place, decide: deciderFor(situated(trial, place)) };
    return traceUnlessTooLong(last.decide, call);
  };
}
