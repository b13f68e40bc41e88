import type { Engine } from "../../engines/engine";
import { policyFromDocument } from "../../formats/policy-document";
import { parseJson } from "../../policy/json";
import type { Policy } from "../../policy/policy";
import { readTextFile } from "../../workspace/files";

/** Reads a policy file of one engine, without loading the others. */
export async function readPolicyFor<P extends Policy>(engine: Engine<P>, path: string): Promise<P> {
  return policyFromDocument([engine as Engine], parseJson(await readTextFile(path), path), path) as P;
}
