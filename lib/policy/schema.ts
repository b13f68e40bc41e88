import * as z from "zod/mini";
import { EFFECTS } from "../effects/effect";
import { DECISIONS } from "../trace/decision";
import { guaranteesSchema } from "./guarantee";
import { listSchema } from "./validate";

// Every object is strict: a misspelt key in a gate's policy must not pass for an absent one.

export const callSchema = z.strictObject({ tool: z.string(), input: z.record(z.string(), z.unknown()) });

export const testSchema = z.strictObject({
  call: callSchema,
  expect: z.enum(DECISIONS),
  note: z.optional(z.string()),
});

export const placeSchema = z.strictObject({ home: z.string(), cwd: z.string() });

/** The fields of every policy besides its `kind`, for an engine to spread into its own schema. */
export const POLICY_FIELDS = {
  name: z.string(),
  context: placeSchema,
  tests: z.array(testSchema),
  guarantees: z.optional(guaranteesSchema),
  programs: z.optional(
    z.record(
      z.string(),
      z.array(z.enum(EFFECTS)).check(z.refine((effects) => effects.length > 0, "should name an effect")),
    ),
  ),
  accepted: z.optional(
    listSchema(() =>
      z.strictObject({
        code: z.string(),
        rule: z.optional(z.string()),
        reason: z.string().check(z.regex(/\S/, "should say why")),
      }),
    ),
  ),
};
