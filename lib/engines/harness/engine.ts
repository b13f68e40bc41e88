import type { Compiler, Engine } from "../engine";
import { HARNESS_MODES } from "./config";
import { HARNESS_EXAMPLE } from "./example";
import { fromFileFields, fromScenario, sections } from "./formats";
import { harnessPolicySchema, newHarnessPolicy, type HarnessPolicy } from "./policy";
import { harnessRules } from "./rows";

export const harnessEngine: Engine<HarnessPolicy> = {
  id: "harness",
  name: "Harness",
  noun: "harness policy",
  modes: HARNESS_MODES,
  schema: harnessPolicySchema,
  // Its regex engine is large, and most visits never need it.
  async compiler(): Promise<Compiler<HarnessPolicy>> {
    const { compileHarness } = await import("./decide");
    return { compile: ({ harness, context }) => compileHarness(harness, context) };
  },
  example: HARNESS_EXAMPLE,

  create: newHarnessPolicy,
  fromScenario,
  rules: ({ harness }) => harnessRules(harness),
  modeInForce: ({ harness: { mode } }) => ({ mode }),
  inContext(policy, given) {
    const { context, harness } = policy;
    const { home = context.home, cwd = context.cwd } = given;
    const mode = HARNESS_MODES.find((known) => known === given.mode) ?? harness.mode;
    return { ...policy, context: { home, cwd }, harness: { ...harness, mode } };
  },

  fromFileFields,
  sections,

  loadAdvisor: () => import("./advise"),
  loadAnalysis: async () => (await import("./analysis/analysis")).harnessAnalysis,
};
