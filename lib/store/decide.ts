import { useMemo } from "react";
import { deciderFor } from "../policy/judge";
import type { Policy } from "../policy/policy";
import type { Call } from "../trace/call";
import { InputError } from "../trace/input-error";
import type { Trace } from "../trace/trace";
import { usePlayground } from "./playground";
import { usePolicy } from "./policy";

/** The call's trace, or else what went wrong. Even a fault of ours must leave the box there to type something else. */
export function traceOf(policy: Policy, call: Call): { trace?: Trace; problem?: string } {
  try {
    return { trace: deciderFor(policy)(call) };
  } catch (error) {
    return {
      problem: error instanceof InputError ? error.message : `whyask failed to judge this call: ${error}`,
    };
  }
}

/** The open policy, with the working directory and mode of the playground's call if that brought its own. */
export function usePlaygroundPolicy(): Policy {
  const policy = usePolicy();
  const context = usePlayground((state) => state.context);
  return useMemo(() => {
    if (!context) return policy;
    const { home = policy.context.home, cwd = policy.context.cwd } = context;
    if (policy.kind === "harness") return { ...policy, context: { home, cwd } };
    return {
      ...policy,
      context: { ...policy.context, home, cwd, mode: context.mode ?? policy.context.mode },
    };
  }, [policy, context]);
}
