import { createStore, del, entries, get, update } from "idb-keyval";
import type { Policy } from "../policy/policy";
import {
  policyRecordSchema,
  readRecords,
  RECORD_FORMAT,
  type PolicyRecord,
  type SortedRecords,
} from "./records";

const database = createStore("whyask-policies", "records");

/** The stored version of each policy that this tab's edits start from. */
const bases = new Map<string, PolicyRecord>();

/** Another tab has saved this policy since this tab read it. */
export class ConflictError extends Error {}

export async function listPolicies(): Promise<SortedRecords<PolicyRecord>> {
  return readRecords(policyRecordSchema, await entries<string, unknown>(database));
}

export async function readPolicy(id: string): Promise<PolicyRecord | undefined> {
  return readRecords(policyRecordSchema, [[id, await get(id, database)]]).readable[0];
}

/** From now on, this tab's saves of the policy may replace this version of it. */
export function baseEditsOn(id: string, record: PolicyRecord): void {
  bases.set(id, record);
}

export function isStored(id: string, policy: Policy): boolean {
  return bases.get(id)?.policy === policy;
}

/** Checks and writes in one transaction, so that no tab can replace a version that it has not seen. */
export async function writePolicy(id: string, policy: Policy): Promise<void> {
  const base = bases.get(id)?.revision ?? 0;
  const record: PolicyRecord = { format: RECORD_FORMAT, revision: base + 1, savedAt: Date.now(), policy };
  await update<Partial<PolicyRecord> | null>(
    id,
    (stored) => {
      if (stored !== undefined && (stored?.revision !== base || stored.format !== RECORD_FORMAT))
        throw new ConflictError();
      return record;
    },
    database,
  );
  bases.set(id, record);
}

export async function erasePolicy(id: string): Promise<void> {
  await del(id, database);
  bases.delete(id);
}
