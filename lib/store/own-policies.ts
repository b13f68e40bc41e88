// What the list of policies does. Each action reads the policy afresh, since a list on screen may be out of date.
import { loadPolicy } from "../engines/load";
import type { Policy } from "../policy/policy";
import { InputError } from "../trace/input-error";
import { inTurn, save, tellOtherTabs } from "./autosave";
import { deleteCheckpoints } from "./checkpoints";
import { openLatest, openNew, openOwn } from "./library";
import { useOpenPolicy } from "./policy";
import { newId, type UnreadableRecord } from "./records";
import { baseEditsOn, baseOf, erasePolicy, listPolicies, readPolicy } from "./saved-policies";
import { describeStorageError, setUnsaved, unsavedOf, useStorageStatus } from "./storage-status";

export interface OwnPolicy {
  readonly id: string;
  readonly policy: Policy;
  /** Absent when storage does not hold this version. */
  readonly savedAt?: number;
}

export interface OwnPolicies {
  /** The newest first. */
  readonly policies: readonly OwnPolicy[];
  readonly unreadable: readonly UnreadableRecord[];
  /** Why storage could not be read. */
  readonly problem?: string;
}

const GONE = "That policy was deleted in another tab.";

/** The stored policies, and those whose save has failed. */
export function listOwnPolicies(): Promise<OwnPolicies> {
  return inTurn(async () => {
    const { readable, ...rest } = await listPolicies().catch((error) => ({
      readable: [],
      unreadable: [],
      problem: describeStorageError(error),
    }));
    const { unsaved } = useStorageStatus.getState();
    const waiting = [...unsaved].map(([id, { policy }]) => ({ id, policy }));
    return { policies: [...waiting, ...readable.filter(({ id }) => !unsaved.has(id))], ...rest };
  });
}

function latestVersion(id: string): Promise<Policy | undefined> {
  return inTurn(async () => unsavedOf(id)?.policy ?? (await readPolicy(id))?.policy);
}

/** The name itself, or else "My settings 2". */
export function freeName(wanted: string, policies: readonly OwnPolicy[]): string {
  const taken = new Set(policies.map(({ policy }) => policy.name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
  return name;
}

/** Opens a policy as a new one of the user's, and returns its name, which no other has. */
export async function addPolicy(policy: Policy): Promise<string> {
  const name = freeName(policy.name, (await listOwnPolicies()).policies);
  await openNew({ ...policy, name });
  return name;
}

/** Throws an `InputError` if the policy is gone. One that is open already keeps its steps to undo. */
export async function switchToPolicy(id: string): Promise<void> {
  if (useOpenPolicy.getState().id !== id && !(await openOwn(id))) throw new InputError(GONE);
}

export async function duplicatePolicy(id: string): Promise<void> {
  const policy = await latestVersion(id);
  if (!policy) throw new InputError(GONE);
  await addPolicy({ ...policy, name: `${policy.name} (copy)` });
}

/** Returns each version that is now gone. There are two when this tab has failed to save one, and another has saved its own. */
async function erase(id: string): Promise<Policy[]> {
  const stored = await erasePolicy(id);
  const unsaved = unsavedOf(id)?.policy;
  const isSuperseded = unsaved && stored?.revision === baseOf(id)?.revision;
  if (useOpenPolicy.getState().id === id) useOpenPolicy.setState({ origin: "deleted" });
  baseEditsOn(id, undefined);
  setUnsaved(id, undefined);
  tellOtherTabs(id);
  return [unsaved, isSuperseded ? undefined : stored?.policy].filter((policy) => policy !== undefined);
}

async function bringBack(id: string, policy: Policy): Promise<void> {
  const loaded = await loadPolicy(policy);
  // Another tab may have saved the policy again since.
  const isTaken = await latestVersion(id).then(Boolean, () => false);
  const freeId = isTaken || unsavedOf(id) ? newId() : id;
  await save(freeId, freeId === id ? loaded : { ...loaded, name: `${policy.name} (restored)` });
  await openOwn(freeId);
}

/** Deletes a policy with its checkpoints, and returns the way to undo that, which acts only once. */
export async function deletePolicy(id: string): Promise<() => Promise<void>> {
  const versions = await inTurn(() => erase(id));
  if (versions.length === 0) throw new InputError(GONE);
  // Checkpoints that cannot be deleted stay, which must not cost the way to undo.
  const restoreCheckpoints = await deleteCheckpoints(id).catch(() => undefined);
  if (useOpenPolicy.getState().id === id) await openLatest();
  return async () => {
    for (const policy of versions.splice(0)) await bringBack(id, policy);
    await restoreCheckpoints?.();
  };
}
