import { useEffect, useState } from "react";
import type { Attempt } from "./attempt";
import { describeStorageError } from "./storage-status";

/** Reads from storage, and again whenever `read` or `version` changes. Absent until the first read is done. */
export function useStored<Value>(read: () => Promise<Value>, version: unknown): Attempt<Value> | undefined {
  const [result, setResult] = useState<Attempt<Value>>();
  useEffect(() => {
    let isCurrent = true;
    read().then(
      (value) => isCurrent && setResult({ value }),
      (error) => isCurrent && setResult({ problem: describeStorageError(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [read, version]);
  return result;
}
