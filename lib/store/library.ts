import type { Engine } from "../engines/engine";
import { loadPolicy } from "../engines/load";
import { DEFAULT_ENGINE } from "../engines/registry";
import type { Policy } from "../policy/policy";
import { inTurn } from "./autosave";
import { openCall } from "./playground";
import { showPolicy, type OpenPolicy } from "./policy";
import { newId } from "./records";
import { baseEditsOn, listPolicies, readPolicy } from "./saved-policies";
import { unsavedOf } from "./storage-status";

/** Opens a policy that is not stored yet. One of the user's own is stored at once. */
export async function openNew(policy: Policy, origin: OpenPolicy["origin"] = "own"): Promise<void> {
  showPolicy({ id: newId(), policy: await loadPolicy(policy), origin });
}

/** Opens the latest version of one of the user's policies, saved or not. False if there is none any more. */
export function openOwn(id: string): Promise<boolean> {
  return inTurn(async () => {
    // Blocked storage is reported by the first save that fails, when there is something to lose.
    const record = await readPolicy(id).catch(() => undefined);
    const stored = record && (await loadPolicy(record.policy));
    const policy = unsavedOf(id)?.policy ?? stored;
    if (!policy) return false;
    if (policy === stored) baseEditsOn(id, record);
    showPolicy({ id, policy, origin: "own" });
    return true;
  });
}

export async function openExample({ example, loadExample }: Engine): Promise<void> {
  await openNew((await loadExample?.()) ?? example.policy, "example");
  openCall(example.calls[0].call);
}

/** Opens the preferred policy if it is still there, or else the one saved last, or else the example. */
export async function openLatest(preferredId?: string): Promise<void> {
  if (preferredId && (await openOwn(preferredId))) return;
  const [latest] = (await listPolicies().catch(() => undefined))?.readable ?? [];
  if (!latest || !(await openOwn(latest.id))) await openNew(DEFAULT_ENGINE.example.policy, "example");
}
