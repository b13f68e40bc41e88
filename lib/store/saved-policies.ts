import { createStore, entries, get, promisifyRequest, update } from "idb-keyval";
import type { Policy } from "../policy/policy";
import {
  newRevision,
  policyRecordSchema,
  readRecords,
  RECORD_FORMAT,
  type PolicyRecord,
  type SortedRecords,
} from "./records";

const database = createStore("whyask-policies", "records");

/** The stored version of each policy that this tab's edits start from. */
const bases = new Map<string, PolicyRecord | undefined>();

/** Another tab has saved this policy since this tab read it. */
export class ConflictError extends Error {}

export async function listPolicies(): Promise<SortedRecords<PolicyRecord>> {
  return readRecords(policyRecordSchema, await entries<string, unknown>(database));
}

function asRecord(stored: unknown): PolicyRecord | undefined {
  return readRecords(policyRecordSchema, [["", stored]]).readable[0];
}

export async function readPolicy(id: string): Promise<PolicyRecord | undefined> {
  return asRecord(await get(id, database));
}

export function baseOf(id: string): PolicyRecord | undefined {
  return bases.get(id);
}

/** From now on, this tab's saves of the policy may replace this version of it, and no other. */
export function baseEditsOn(id: string, record: PolicyRecord | undefined): void {
  bases.set(id, record);
}

/** Checks and writes in one transaction, so that no tab can replace a version that it has not seen. */
export async function writePolicy(id: string, policy: Policy): Promise<void> {
  const base = baseOf(id)?.revision ?? 0;
  const record: PolicyRecord = {
    format: RECORD_FORMAT,
    revision: newRevision(),
    savedAt: Date.now(),
    policy,
  };
  await update<Partial<PolicyRecord> | null>(
    id,
    (stored) => {
      if (stored !== undefined && (stored?.revision !== base || stored.format !== RECORD_FORMAT))
        throw new ConflictError();
      return record;
    },
    database,
  );
  baseEditsOn(id, record);
}

/** Reads and deletes in one transaction, so that the result is exactly what is gone. What cannot be read stays. */
export function erasePolicy(id: string): Promise<PolicyRecord | undefined> {
  return database("readwrite", async (store) => {
    const record = asRecord(await promisifyRequest(store.get(id)));
    if (record) store.delete(id);
    await promisifyRequest(store.transaction);
    return record;
  });
}
