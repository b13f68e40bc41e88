import { create } from "zustand";
import type { LoadedPolicy } from "../engines/load";

export interface Unsaved {
  readonly policy: LoadedPolicy;
  /** Why its last write failed. Absent while the first is under way. */
  readonly failure?: string;
}

interface StorageStatus {
  /** By id, the latest version of each policy that storage does not hold yet, whether or not it is open. */
  readonly unsaved: ReadonlyMap<string, Unsaved>;
  /** What was done about an edit that clashed with another tab's. */
  readonly conflict?: string;
}

/** It is set again whenever any tab changes what is stored, so a list can tell when to read again. */
export const useStorageStatus = create<StorageStatus>(() => ({ unsaved: new Map() }));

export function unsavedOf(id: string): Unsaved | undefined {
  return useStorageStatus.getState().unsaved.get(id);
}

export function setUnsaved(id: string, entry: Unsaved | undefined): void {
  const unsaved = new Map(useStorageStatus.getState().unsaved);
  if (entry) unsaved.set(id, entry);
  else unsaved.delete(id);
  useStorageStatus.setState({ unsaved });
}

export function describeStorageError(error: unknown): string {
  return error instanceof DOMException && error.name === "QuotaExceededError"
    ? "This browser's storage is full."
    : "This browser is blocking storage for this site.";
}
