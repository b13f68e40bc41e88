import type { Edit } from "../policy/edit";
import type { Policy } from "../policy/policy";
import { InputError } from "../trace/input-error";
import { claudeWriter } from "./claude/writer";
import type { Writer } from "./engine";
import { harnessWriter } from "./harness/writer";
import { opencodeWriter } from "./opencode/writer";
import { engineOf } from "./registry";

/** An engine needs none to be traced, tested and shared. */
const WRITERS: readonly Writer[] = [claudeWriter, harnessWriter, opencodeWriter];

export function writerOf({ kind }: Policy): Omit<Writer, "id"> {
  return WRITERS.find(({ id }) => id === kind) ?? {};
}

export function applyEdits<P extends Policy>(policy: P, edits: readonly Edit[]): P {
  const writer = writerOf(policy);
  if (!writer.applyEdits)
    throw new InputError(`whyask cannot edit the rules of this ${engineOf(policy).noun}.`);
  return writer.applyEdits(policy, edits) as P;
}
