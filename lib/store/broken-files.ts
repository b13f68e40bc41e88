// whyask holds a copy of each settings file. Mending the copy leaves the real file broken, so that is noted until
// the user says that they have replaced it.
import { createStore, del, get, set } from "idb-keyval";
import { useCallback } from "react";
import { create } from "zustand";
import { useOpenPolicy } from "./policy";
import { useStored } from "./use-stored";

const database = createStore("whyask-broken-files", "records");

/** What was noted in this tab, which holds even when storage is full or blocked. */
const useNoted = create<Record<string, boolean>>(() => ({}));

/** Notes whether the real file behind one source of the open policy is broken. */
export async function setBrokenOnDisk(source: string, isBroken: boolean): Promise<void> {
  const key = `${useOpenPolicy.getState().id}/${source}`;
  useNoted.setState({ [key]: isBroken });
  try {
    await (isBroken ? set(key, true, database) : del(key, database));
  } catch {
    // The policy's own save fails too, and says why.
  }
}

export function useIsBrokenOnDisk(source: string): boolean {
  const key = `${useOpenPolicy((state) => state.id)}/${source}`;
  const stored = useStored(
    useCallback(async () => get<boolean>(key, database), [key]),
    undefined,
  );
  return useNoted((noted) => noted[key]) ?? stored?.value ?? false;
}
