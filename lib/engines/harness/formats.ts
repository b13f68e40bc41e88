import * as z from "zod/mini";
import { asKeyLines, asLines } from "../../policy/json";
import { validate } from "../../policy/validate";
import { readScenario } from "../claude";
import { DEFAULT_HARNESS, HARNESS_LISTS, LIST_NAMES, type HarnessConfig } from "./config";
import { harnessSchema, newHarnessPolicy, type HarnessPolicy } from "./policy";

const givenConfig = { harness: z.optional(z.partial(harnessSchema)) };

function withDefaults(given: Partial<HarnessConfig> | undefined): HarnessConfig {
  return { ...DEFAULT_HARNESS, ...given };
}

/** The other fields of a scenario are Claude Code's. They are checked, so that a `mode` meant for the harness is refused. */
export function fromScenario(line: unknown): HarnessPolicy {
  const { harness } = readScenario(line, givenConfig).fields;
  return { ...newHarnessPolicy(), harness: withDefaults(harness) };
}

export function fromFileFields(fields: object, subject: string): object {
  const file = validate(z.looseObject(givenConfig), fields, subject);
  return { ...file, harness: withDefaults(file.harness) };
}

export function sections({ harness }: HarnessPolicy): [string, string][] {
  return [
    ["Mode", asLines([harness.mode])],
    ...HARNESS_LISTS.map((list): [string, string] => [LIST_NAMES[list], asLines(harness[list])]),
    ["Guardian", asKeyLines(harness.guardian)],
  ];
}
