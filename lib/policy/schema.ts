import * as z from "zod/mini";
import { MODES, SOURCES } from "../engines/claude/context";
import { HARNESS_MODES } from "../engines/harness/config";
import { DECISIONS } from "../trace/decision";
import { RULE_LISTS } from "../trace/trace";
import type { Policy } from "./policy";

// Every object is strict: a misspelt key in a gate's policy must not pass for an absent one.

const strings = z.array(z.string());

export const callSchema = z.strictObject({ tool: z.string(), input: z.record(z.string(), z.unknown()) });

export const testSchema = z.strictObject({
  call: callSchema,
  expect: z.enum(DECISIONS),
  note: z.optional(z.string()),
});

const placeSchema = z.strictObject({ home: z.string(), cwd: z.string() });

const contextSchema = z.extend(placeSchema, {
  session: z.enum(["terminal", "headless"]),
  mode: z.optional(z.enum(MODES)),
  untrusted: z.optional(z.boolean()),
  autoCircuitBroken: z.optional(z.boolean()),
  preToolUse: z.optional(z.enum(["allow", "ask", "deny"])),
  permissionRequest: z.optional(z.enum(["allow", "deny"])),
  hookAllowSkipsRules: z.optional(z.boolean()),
  flagFile: z.optional(z.string()),
});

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

export const claudePolicySchema = z.strictObject({
  kind: z.literal("claude"),
  name: z.string(),
  context: contextSchema,
  settings: z.partialRecord(z.enum(SOURCES), z.string()),
  families: z.array(
    z.strictObject({ source: z.enum(SOURCES), list: z.enum(RULE_LISTS), template: z.string() }),
  ),
  exceptions: z.array(z.strictObject({ ask: z.string(), except: z.string() })),
  tests: z.array(testSchema),
});

export const harnessPolicySchema = z.strictObject({
  kind: z.literal("harness"),
  name: z.string(),
  context: placeSchema,
  harness: harnessSchema,
  tests: z.array(testSchema),
});

/** A policy as it is held in memory and stored in the browser. */
export const policySchema: z.ZodMiniType<Policy> = z.discriminatedUnion("kind", [
  claudePolicySchema,
  harnessPolicySchema,
]);
