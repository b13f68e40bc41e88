import { use, useEffect, useMemo, useState } from "react";
import type { CallContext } from "../engines/engine";
import { deciderFor, loadAdvisor, loadTools, type LoadedPolicy } from "../engines/load";
import { inContext } from "../engines/registry";
import type { Policy } from "../policy/policy";
import { runTests, type TestResult } from "../policy/run-tests";
import type { Advice } from "../trace/advice";
import type { Call } from "../trace/call";
import { InputError } from "../trace/input-error";
import type { Trace } from "../trace/trace";
import { whyUnclear } from "../trace/unclear";
import { dropCallContext, usePlayground } from "./playground";
import { updatePolicy, usePolicy } from "./policy";

/** The call's trace, or else what went wrong. Even a fault of ours must leave the box there to type something else. */
export function traceOf(policy: LoadedPolicy, call: Call): { trace?: Trace; problem?: string } {
  const unclear = whyUnclear(call);
  if (unclear) return { problem: unclear };
  try {
    return { trace: deciderFor(policy)(call) };
  } catch (error) {
    return {
      problem: error instanceof InputError ? error.message : `whyask failed to judge this call: ${error}`,
    };
  }
}

/** Fetches what these calls need. Once it is there the policy is a new object, so that they are judged again. */
export function useReadyFor(policy: LoadedPolicy, calls: readonly Call[]): LoadedPolicy {
  const [fetches, setFetches] = useState(0);
  const loading = loadTools(policy, calls);
  useEffect(() => {
    // After a failed fetch, the call's own message says what to do.
    loading?.then(
      () => setFetches((count) => count + 1),
      () => undefined,
    );
  }, [loading]);
  return useMemo(() => (fetches === 0 ? policy : { ...policy }), [policy, fetches]);
}

/** The open policy, with the working directory and mode of the playground's call if that brought its own or is tried in one. */
export function usePlaygroundPolicy(): LoadedPolicy {
  const tool = usePlayground(({ call }) => call.tool);
  const policy = useReadyFor(usePolicy(), [{ tool, input: {} }]);
  const context = usePlayground((state) => state.context);
  const mode = usePlayground(({ view, triedMode }) => (view === "trace" ? triedMode : undefined));
  return useMemo(
    () => (context || mode ? inContext(policy, { ...context, ...(mode && { mode }) }) : policy),
    [policy, context, mode],
  );
}

export function useTestResults(given: LoadedPolicy): readonly TestResult[] {
  const policy = useReadyFor(
    given,
    given.tests.map(({ call }) => call),
  );
  // Compiled inside each test, so that a policy that cannot be compiled fails its tests with the reason.
  return useMemo(() => runTests(policy.tests, (call) => deciderFor(policy)(call)), [policy]);
}

/** Changes where or in which mode the open policy judges, also for a call that brought its own. */
export function setCallContext(change: CallContext): void {
  dropCallContext();
  updatePolicy((policy) => inContext(policy, change));
}

/** Suspends until the engine's advisor has been fetched, which happens once. */
export function useAdvice(policy: Policy, trace: Trace): Advice {
  const advisor = use(loadAdvisor(policy));
  return useMemo(() => advisor.advise(policy, trace), [advisor, policy, trace]);
}
