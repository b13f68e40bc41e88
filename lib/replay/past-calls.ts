import type { PastCall } from "../analysis/plan";
import type { Policy } from "../policy/policy";
import { remembered } from "../trace/remembered";
import type { LoggedCall } from "./log";
import { contextOf, policyFor, type Trial } from "./trial";

/** Only acceptEdits keeps its calls. In the others few calls prompt, and whoever uses them wants a way back. */
export function modeForPlan({ mode: chosen }: Trial<Policy>, own: string | undefined): string {
  return chosen ?? (own === "acceptEdits" ? own : "default");
}

/** Turns logged calls into those that a planner takes. `policies` are the targets', in their order. */
export function pastCallsIn(
  trial: Trial<Policy>,
  policies: readonly Policy[],
): (logged: LoggedCall) => PastCall {
  const contexts = new Map<string, PastCall["context"]>();
  return ({ call, circumstances, times }) => {
    const { project, cwd, mode, refused = false, recorded } = circumstances;
    const policy = policyFor(trial, project);
    const context = remembered(contexts, JSON.stringify([project, cwd, mode]), () => ({
      ...policy.context,
      ...contextOf(trial, circumstances),
      mode: modeForPlan(trial, mode),
    }));
    return {
      call,
      target: policies.indexOf(policy),
      context,
      times,
      isRefused: refused || recorded === "deny",
    };
  };
}
