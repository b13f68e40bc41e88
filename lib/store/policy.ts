import { temporal } from "zundo";
import { create, useStore } from "zustand";
import { asEditOf, type LoadedPolicy } from "../engines/load";
import type { Policy } from "../policy/policy";
import { attempt } from "./attempt";
import { takeCheckpoint } from "./checkpoints";
import { dismissToast, notify } from "./toast";

export interface OpenPolicy {
  readonly id: string;
  readonly policy: LoadedPolicy;
  /** An example becomes the user's own with its first edit. A link's policy does so only through "Save a copy". */
  readonly origin: "own" | "example" | "link";
}

const UNDO_STEPS = 100;

/** The policy on screen. It is absent only while the app starts, when no screen is shown yet. */
export const useOpenPolicy = create<Partial<OpenPolicy>>()(
  temporal(() => ({}), {
    partialize: ({ policy }: Partial<OpenPolicy>) => ({ policy }),
    equality: (past, present) => past.policy === present.policy,
    limit: UNDO_STEPS,
  }),
);

// A message's "Undo" takes back the latest edit, so the message must not outlive the next one.
useOpenPolicy.subscribe(dismissToast);

export function usePolicy(): LoadedPolicy {
  const policy = useOpenPolicy((state) => state.policy);
  if (!policy) throw new Error("A screen was shown before a policy was open.");
  return policy;
}

/** Puts another policy on screen. Undo does not reach back into the previous one. */
export function showPolicy(open: OpenPolicy): void {
  useOpenPolicy.setState(open);
  useOpenPolicy.temporal.getState().clear();
}

/**
 * Applies an edit as one undo step, after a checkpoint if a label is given.
 * An edit that is refused changes nothing: the user is told why, and the result is false.
 */
export function updatePolicy(edit: (policy: Policy) => Policy, checkpointLabel?: string): boolean {
  const { id, policy, origin } = useOpenPolicy.getState();
  if (!id || !policy) return false;
  const { value: edited, problem } = attempt(() => edit(policy));
  if (problem !== undefined) {
    notify(problem);
    return false;
  }
  if (edited === policy) return true;
  if (checkpointLabel && origin !== "link") void takeCheckpoint(id, policy, checkpointLabel);
  useOpenPolicy.setState({ policy: asEditOf(policy, edited), origin: origin === "link" ? "link" : "own" });
  return true;
}

export function undo(): void {
  useOpenPolicy.temporal.getState().undo();
}

export function redo(): void {
  useOpenPolicy.temporal.getState().redo();
}

export function useCanUndo(): boolean {
  return useStore(useOpenPolicy.temporal, (history) => history.pastStates.length > 0);
}

export function useCanRedo(): boolean {
  return useStore(useOpenPolicy.temporal, (history) => history.futureStates.length > 0);
}
