import * as z from "zod/mini";
import { policySchema } from "../engines/registry";
import { checkFormatVersion, validate } from "../policy/validate";
import { InputError } from "../trace/input-error";

export const RECORD_FORMAT = 1;

const LAST_DATE = 8.64e15;
const timestamp = z.number().check(z.gte(0), z.lte(LAST_DATE));

const common = { format: z.literal(RECORD_FORMAT), savedAt: timestamp, policy: policySchema };

/** `revision` is new with every save, so that a tab can tell when another has saved since it last looked. */
export const policyRecordSchema = z.object({ ...common, revision: z.number() });
export type PolicyRecord = z.infer<typeof policyRecordSchema>;

export const checkpointRecordSchema = z.object({ ...common, label: z.string() });
export type CheckpointRecord = z.infer<typeof checkpointRecordSchema>;

/** A record that this release cannot read. It stays in storage, untouched. */
export interface UnreadableRecord {
  readonly id: string;
  readonly problem: string;
  readonly stored: unknown;
}

export interface SortedRecords<Content> {
  /** The newest first. */
  readonly readable: readonly (Content & { readonly id: string })[];
  readonly unreadable: readonly UnreadableRecord[];
}

export function readRecords<Content extends { savedAt: number }>(
  schema: z.ZodMiniType<Content>,
  entries: readonly (readonly [id: string, stored: unknown])[],
): SortedRecords<Content> {
  const readable: (Content & { id: string })[] = [];
  const unreadable: UnreadableRecord[] = [];
  for (const [id, stored] of entries) {
    try {
      checkFormatVersion((stored as { format?: unknown } | null)?.format, RECORD_FORMAT, "It");
      readable.push({ ...validate(schema, stored, "It is damaged"), id });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unreadable.push({ id, problem: error.message, stored });
    }
  }
  return { readable: readable.sort((one, other) => other.savedAt - one.savedAt), unreadable };
}

/** Not `randomUUID`, which a site served over plain HTTP does not get. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
}

/** Not a count, which would repeat when a policy is deleted and brought back. Never 0. */
export function newRevision(): number {
  return 1 + Math.random();
}
