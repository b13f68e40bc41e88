import { createStore, delMany, getMany, keys, set, setMany } from "idb-keyval";
import { create } from "zustand";
import type { Policy } from "../policy/policy";
import {
  checkpointRecordSchema,
  newId,
  readRecords,
  RECORD_FORMAT,
  type CheckpointRecord,
  type SortedRecords,
} from "./records";
import { describeStorageError } from "./storage-status";
import { notify } from "./toast";

export const CHECKPOINTS_KEPT = 100;

const database = createStore("whyask-checkpoints", "records");

/** Counts the checkpoints that this tab has taken, so that a list of them knows when to read again. */
export const useCheckpointsTaken = create(() => 0);

async function idsOf(policyId: string): Promise<string[]> {
  return (await keys<string>(database)).filter((id) => id.startsWith(`${policyId}/`));
}

async function entriesOf(policyId: string): Promise<[string, unknown][]> {
  const ids = await idsOf(policyId);
  const stored = await getMany<unknown>(ids, database);
  return ids.map((id, index) => [id, stored[index]]);
}

export async function listCheckpoints(policyId: string): Promise<SortedRecords<CheckpointRecord>> {
  return readRecords(checkpointRecordSchema, await entriesOf(policyId));
}

async function dropOldest(policyId: string): Promise<void> {
  if ((await idsOf(policyId)).length <= CHECKPOINTS_KEPT) return;
  const { readable } = await listCheckpoints(policyId);
  await delMany(
    readable.slice(CHECKPOINTS_KEPT).map(({ id }) => id),
    database,
  );
}

export async function takeCheckpoint(policyId: string, policy: Policy, label: string): Promise<void> {
  const record: CheckpointRecord = { format: RECORD_FORMAT, savedAt: Date.now(), label, policy };
  try {
    await set(`${policyId}/${newId()}`, record, database);
    await dropOldest(policyId);
    useCheckpointsTaken.setState((count) => count + 1);
  } catch (error) {
    notify(`No checkpoint was taken. ${describeStorageError(error)}`);
  }
}

/** Deletes a policy's checkpoints, and returns the way to put them back. */
export async function deleteCheckpoints(policyId: string): Promise<() => Promise<void>> {
  const { readable } = await listCheckpoints(policyId);
  await delMany(
    readable.map(({ id }) => id),
    database,
  );
  return () =>
    setMany(
      readable.map(({ id, ...record }) => [id, record]),
      database,
    ).catch((error) =>
      notify(`The policy's checkpoints could not be put back. ${describeStorageError(error)}`),
    );
}
