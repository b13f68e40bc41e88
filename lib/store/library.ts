import type { Engine } from "../engines/engine";
import { loadPolicy } from "../engines/load";
import { DEFAULT_ENGINE } from "../engines/registry";
import type { Policy } from "../policy/policy";
import { save, stopSaving } from "./autosave";
import { deleteCheckpoints } from "./checkpoints";
import { openCall } from "./playground";
import { showPolicy, useOpenPolicy, type OpenPolicy } from "./policy";
import { newId, type PolicyRecord } from "./records";
import { baseEditsOn, erasePolicy, listPolicies } from "./saved-policies";

/** Opens a policy that is not stored yet. One of the user's own is stored at once. */
export async function openNew(policy: Policy, origin: OpenPolicy["origin"] = "own"): Promise<void> {
  showPolicy({ id: newId(), policy: await loadPolicy(policy), origin });
}

export async function openSaved(id: string, record: PolicyRecord): Promise<void> {
  const policy = await loadPolicy(record.policy);
  baseEditsOn(id, record);
  showPolicy({ id, policy, origin: "own" });
}

export async function openExample({ example }: Engine): Promise<void> {
  await openNew(example.policy, "example");
  openCall(example.calls[0].call);
}

/** Opens the preferred policy if it is stored, or else the one saved last, or else the example. */
export async function openLatest(preferredId?: string): Promise<void> {
  // Blocked storage is reported by the first save that fails, when there is something to lose.
  const { readable } = await listPolicies().catch(() => ({ readable: [] }));
  const record = readable.find(({ id }) => id === preferredId) ?? readable[0];
  if (record) await openSaved(record.id, record);
  else await openNew(DEFAULT_ENGINE.example.policy, "example");
}

/** Deletes a policy with its checkpoints, and returns the way to undo that. */
export async function deletePolicy(id: string, policy: Policy): Promise<() => Promise<void>> {
  await stopSaving(id);
  await erasePolicy(id);
  const restoreCheckpoints = await deleteCheckpoints(id);
  if (useOpenPolicy.getState().id === id) await openLatest();
  return async () => {
    await save(id, await loadPolicy(policy));
    await restoreCheckpoints();
    await openLatest(id);
  };
}
