import * as z from "zod/mini";
import { DEFAULT_PLACE, type Policy } from "../../policy/policy";
import { POLICY_FIELDS } from "../../policy/schema";
import { DEFAULT_HARNESS, HARNESS_MODES, type HarnessConfig } from "./config";

export interface HarnessPolicy extends Policy {
  readonly kind: "harness";
  readonly harness: HarnessConfig;
}

const strings = z.array(z.string());

export const harnessSchema = z.strictObject({
  mode: z.enum(HARNESS_MODES),
  safeCommands: strings,
  dangerousPatterns: strings,
  allowlist: strings,
  guardian: z.strictObject({
    kind: z.enum(["built-in", "model"]),
    guidance: z.optional(z.string()),
    model: z.optional(z.string()),
  }),
});

export const harnessPolicySchema = z.strictObject({
  kind: z.literal("harness"),
  ...POLICY_FIELDS,
  harness: harnessSchema,
});

export function newHarnessPolicy(name = "Untitled harness policy"): HarnessPolicy {
  return { kind: "harness", name, context: DEFAULT_PLACE, harness: DEFAULT_HARNESS, tests: [] };
}

export function isHarnessPolicy(policy: Policy): policy is HarnessPolicy {
  return policy.kind === "harness";
}
