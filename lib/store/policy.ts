import { dequal } from "dequal/lite";
import { temporal } from "zundo";
import { create } from "zustand";
import { asEditOf, type LoadedPolicy } from "../engines/load";
import type { Policy } from "../policy/policy";
import { attempt } from "./attempt";
import { takeCheckpoint } from "./checkpoints";
import { dismissToast, notify } from "./toast";

export interface OpenPolicy {
  readonly id: string;
  readonly policy: LoadedPolicy;
  /**
   * An example becomes the user's own with its first edit, and so does a policy that another tab has deleted.
   * A preview, such as a link's, does so only through "Save a copy". The draft of a project's real files never does.
   */
  readonly origin: "own" | "example" | "deleted" | "link" | "files";
  /** What was said of the edit that made this version. */
  readonly message?: string;
}

export interface EditOptions {
  /** The label of a checkpoint to take first. */
  readonly checkpoint?: string;
  /** "Deleted the test." It is shown with Undo, and only if the edit changed something. */
  readonly message?: string;
}

/** The id of a project's draft is this, and then its folder. */
export const FILES_ID = "files:";

const UNDO_STEPS = 100;

/** The policy on screen. It is absent only while the app starts, when no screen is shown yet. */
export const useOpenPolicy = create<Partial<OpenPolicy>>()(
  temporal(() => ({}), {
    partialize: ({ policy, message }: Partial<OpenPolicy>) => ({ policy, message }),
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
  useOpenPolicy.setState({ ...open, message: undefined });
  useOpenPolicy.temporal.getState().clear();
}

/** Makes the policy on screen one of the user's own, which stores it. */
export function keepOpenPolicy(): void {
  useOpenPolicy.setState({ origin: "own" });
}

/**
 * Applies an edit as one undo step. One that changes nothing is no step.
 * An edit that is refused changes nothing either: the user is told why, and the result is false.
 */
export function updatePolicy(
  edit: (policy: Policy) => Policy,
  { checkpoint, message }: EditOptions = {},
): boolean {
  const { id, policy, origin } = useOpenPolicy.getState();
  if (!id || !policy) return false;
  const { value: edited, problem } = attempt(() => edit(policy));
  if (problem !== undefined) {
    notify(problem);
    return false;
  }
  if (dequal(edited, policy)) {
    if (message) notify("Nothing changed: the policy was that way already.");
    return true;
  }
  if (checkpoint && origin !== "link") void takeCheckpoint(id, policy, checkpoint);
  useOpenPolicy.setState({
    policy: asEditOf(policy, edited),
    origin: origin === "link" || origin === "files" ? origin : "own",
    message,
  });
  if (message)
    notify(origin === "files" ? `${message} Not saved yet.` : message, { label: "Undo", run: undo });
  return true;
}

function describeEdit(
  { policy: before }: Partial<OpenPolicy>,
  { policy, message }: Partial<OpenPolicy>,
): string {
  const part = (["name", "context", "tests"] as const).find((key) => before?.[key] !== policy?.[key]);
  return message ?? `Changed the ${part === "context" ? "options" : (part ?? "rules")}.`;
}

/** Says what it took back, which may be on another screen. */
export function undo(): void {
  const before = useOpenPolicy.getState();
  useOpenPolicy.temporal.getState().undo();
  const now = useOpenPolicy.getState();
  if (now === before) notify("There is nothing to undo.");
  else notify(`Undone: ${describeEdit(now, before)}`, { label: "Redo", run: redo });
}

export function redo(): void {
  const before = useOpenPolicy.getState();
  useOpenPolicy.temporal.getState().redo();
  const now = useOpenPolicy.getState();
  if (now === before) notify("There is nothing to redo.");
  else notify(`Redone: ${describeEdit(before, now)}`, { label: "Undo", run: undo });
}
