import { exampleClaudePolicy, exampleHarnessPolicy, EXAMPLES } from "../policy/examples";
import { loadEngine } from "../policy/judge";
import type { Policy } from "../policy/policy";
import type { Call } from "../trace/call";
import { save, stopSaving } from "./autosave";
import { deleteCheckpoints } from "./checkpoints";
import { openCall } from "./playground";
import { showPolicy, useOpenPolicy, type OpenPolicy } from "./policy";
import { newId, type PolicyRecord } from "./records";
import { baseEditsOn, erasePolicy, listPolicies } from "./saved-policies";

/** Opens a policy that is not stored yet. One of the user's own is stored at once. */
export async function openNew(policy: Policy, origin: OpenPolicy["origin"] = "own"): Promise<void> {
  await loadEngine(policy);
  showPolicy({ id: newId(), policy, origin });
}

export async function openSaved(id: string, record: PolicyRecord): Promise<void> {
  await loadEngine(record.policy);
  baseEditsOn(id, record);
  showPolicy({ id, policy: record.policy, origin: "own" });
}

export async function openExample(kind: Policy["kind"], call: Call = EXAMPLES[kind][0].call): Promise<void> {
  await openNew(kind === "claude" ? exampleClaudePolicy() : exampleHarnessPolicy(), "example");
  openCall(call);
}

/** Opens the preferred policy if it is stored, or else the one saved last, or else the example. */
export async function openLatest(preferredId?: string): Promise<void> {
  // Blocked storage is reported by the first save that fails, when there is something to lose.
  const { readable } = await listPolicies().catch(() => ({ readable: [] }));
  const record = readable.find(({ id }) => id === preferredId) ?? readable[0];
  if (record) await openSaved(record.id, record);
  else await openNew(exampleClaudePolicy(), "example");
}

/** Deletes a policy with its checkpoints, and returns the way to undo that. */
export async function deletePolicy(id: string, policy: Policy): Promise<() => Promise<void>> {
  await stopSaving(id);
  await erasePolicy(id);
  const restoreCheckpoints = await deleteCheckpoints(id);
  if (useOpenPolicy.getState().id === id) await openLatest();
  return async () => {
    await save(id, policy);
    await restoreCheckpoints();
    await openLatest(id);
  };
}
