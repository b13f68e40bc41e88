import { loadPolicy, type LoadedPolicy } from "../engines/load";
import { showPolicy, useOpenPolicy } from "./policy";
import { newId } from "./records";
import { baseEditsOn, ConflictError, isStored, readPolicy, writePolicy } from "./saved-policies";
import { describeStorageError, useStorageStatus } from "./storage-status";
import { notify } from "./toast";

/** The latest unsaved version of each policy. Keystrokes that come during a write collapse into one. */
const unsaved = new Map<string, LoadedPolicy>();

let otherTabs: BroadcastChannel | undefined;

function keepBothVersions(id: string, policy: LoadedPolicy): void {
  const copy = { ...policy, name: `${policy.name} (this tab's version)` };
  const copyId = newId();
  unsaved.delete(id);
  unsaved.set(copyId, copy);
  if (useOpenPolicy.getState().id === id) showPolicy({ id: copyId, policy: copy, origin: "own" });
  useStorageStatus.setState({
    conflict: `Another tab changed “${policy.name}” too. Both versions are kept: yours is now “${copy.name}”.`,
  });
}

async function writeUnsaved(): Promise<void> {
  useStorageStatus.setState({ isSaving: true });
  let failure: string | undefined;
  for (let [next] = unsaved; next && !failure; [next] = unsaved) {
    const [id, policy] = next;
    try {
      await writePolicy(id, policy);
      if (unsaved.get(id) === policy) unsaved.delete(id);
      otherTabs?.postMessage(id);
    } catch (error) {
      if (error instanceof ConflictError) keepBothVersions(id, unsaved.get(id) ?? policy);
      else failure = describeStorageError(error);
    }
  }
  useStorageStatus.setState({ isSaving: false, failure });
}

let writing = Promise.resolve();

/** Resolves once the policy is stored, or has failed to be. A failed one is tried again with the next save. */
export function save(id: string, policy: LoadedPolicy): Promise<void> {
  unsaved.set(id, policy);
  if (!useStorageStatus.getState().isSaving) writing = writeUnsaved();
  return writing;
}

/** Resolves once no write of this policy is under way or waiting. */
export function stopSaving(id: string): Promise<void> {
  unsaved.delete(id);
  return writing;
}

async function followOtherTab(id: string): Promise<void> {
  if (useOpenPolicy.getState().id !== id) return;
  const record = await readPolicy(id);
  const policy = record && (await loadPolicy(record.policy));
  // With an edit of our own on its way, the write meets the conflict and keeps both.
  if (!record || !policy || unsaved.has(id) || useOpenPolicy.getState().id !== id) return;
  baseEditsOn(id, record);
  showPolicy({ id, policy, origin: "own" });
  notify("This policy was changed in another tab. You now see that version.");
}

export function startAutosave(): void {
  otherTabs = new BroadcastChannel("whyask-policies");
  otherTabs.addEventListener("message", (event: MessageEvent<string>) => void followOtherTab(event.data));
  useOpenPolicy.subscribe(({ id, policy, origin }) => {
    if (id && policy && origin === "own" && (unsaved.has(id) || !isStored(id, policy))) void save(id, policy);
  });
  addEventListener("beforeunload", (event) => {
    if (unsaved.size > 0) event.preventDefault();
  });
}
