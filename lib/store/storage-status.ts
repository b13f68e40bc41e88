import { create } from "zustand";

interface StorageStatus {
  readonly isSaving: boolean;
  /** Why the policy on screen is not stored. It holds until a save succeeds. */
  readonly failure?: string;
  /** What was done about an edit that clashed with another tab's. */
  readonly conflict?: string;
}

export const useStorageStatus = create<StorageStatus>(() => ({ isSaving: false }));

export function describeStorageError(error: unknown): string {
  return error instanceof DOMException && error.name === "QuotaExceededError"
    ? "This browser's storage is full."
    : "This browser is blocking storage for this site.";
}
