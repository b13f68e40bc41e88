import { loadPolicy, type LoadedPolicy } from "../engines/load";
import { showPolicy, useOpenPolicy } from "./policy";
import { newId } from "./records";
import { baseEditsOn, baseOf, ConflictError, readPolicy, writePolicy } from "./saved-policies";
import { describeStorageError, setUnsaved, unsavedOf, useStorageStatus } from "./storage-status";
import { notify } from "./toast";

let otherTabs: BroadcastChannel | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** This tab's dealings with stored policies run one after another, so none acts on what another has outdated. */
export function inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
  const result = queue.then(work);
  queue = result.catch(() => undefined);
  return result;
}

export function tellOtherTabs(id: string): void {
  otherTabs?.postMessage(id);
}

function keepBothVersions(id: string, policy: LoadedPolicy): void {
  const copy = { ...policy, name: `${policy.name} (this tab's version)` };
  const copyId = newId();
  void save(copyId, copy);
  if (useOpenPolicy.getState().id === id) showPolicy({ id: copyId, policy: copy, origin: "own" });
  setUnsaved(id, undefined);
  useStorageStatus.setState({
    conflict: `Another tab changed “${policy.name}” too. Neither version replaces the other: yours is now “${copy.name}”.`,
  });
}

async function write(id: string): Promise<void> {
  const entry = unsavedOf(id);
  if (!entry) return;
  try {
    await writePolicy(id, entry.policy);
    const { policy } = unsavedOf(id) ?? entry;
    setUnsaved(id, policy === entry.policy ? undefined : { policy });
    tellOtherTabs(id);
  } catch (error) {
    const { policy } = unsavedOf(id) ?? entry;
    if (error instanceof ConflictError) keepBothVersions(id, policy);
    else setUnsaved(id, { policy, failure: describeStorageError(error) });
  }
}

/** Resolves once each unsaved policy is stored, or has failed to be. Keystrokes during a write collapse into one. */
export function saveAll(): Promise<void> {
  return inTurn(async () => {
    for (const id of useStorageStatus.getState().unsaved.keys()) await write(id);
  });
}

export function save(id: string, policy: LoadedPolicy): Promise<void> {
  setUnsaved(id, { ...unsavedOf(id), policy });
  return saveAll();
}

/** Keeps the open policy in step with storage, where another tab may have changed or deleted it. */
async function followOtherTabs(): Promise<void> {
  const open = useOpenPolicy.getState();
  const { id, policy, origin } = open;
  if (!id || !policy || (origin !== "own" && origin !== "deleted")) return;
  const record = await readPolicy(id);
  const stored = record && (await loadPolicy(record.policy));
  // With an edit of our own on its way, the write meets the conflict and keeps both.
  if (useOpenPolicy.getState() !== open || unsavedOf(id) || record?.revision === baseOf(id)?.revision) return;
  baseEditsOn(id, record);
  showPolicy({ id, policy: stored ?? policy, origin: stored ? "own" : "deleted" });
  if (stored) notify("This policy was changed in another tab. You now see that version.");
}

function catchUp(): void {
  useStorageStatus.setState({});
  // Storage that cannot be read is reported by the first save that fails.
  inTurn(followOtherTabs).catch(() => undefined);
}

export function startAutosave(): void {
  otherTabs = new BroadcastChannel("whyask-policies");
  otherTabs.addEventListener("message", catchUp);
  // A tab that the browser had put to sleep has heard nothing.
  addEventListener("visibilitychange", catchUp);
  useOpenPolicy.subscribe(({ id, policy, origin }) => {
    if (id && policy && origin === "own" && policy !== (unsavedOf(id) ?? baseOf(id))?.policy)
      void save(id, policy);
  });
  addEventListener("beforeunload", (event) => {
    if (useStorageStatus.getState().unsaved.size > 0) event.preventDefault();
  });
}
