// Reads the JSON value of a policy file. It is told the engines, so that a hook can load just its own.
import * as z from "zod/mini";
import type { Engine } from "../engines/engine";
import type { Policy, PolicyTest } from "../policy/policy";
import { callSchema, testSchema } from "../policy/schema";
import { checkFormatVersion, listSchema, validate } from "../policy/validate";
import { bashCall, subjectOf, type Call } from "../trace/call";
import { InputError } from "../trace/input-error";

export const FORMAT_VERSION = 1;

export const writtenCallSchema = z.union(
  [z.string(), callSchema],
  "should be a command, or a tool with its input",
);
type WrittenCall = z.infer<typeof writtenCallSchema>;

/** A bare Bash command is written as a string. */
export function writeCall(call: Call): WrittenCall {
  const command = subjectOf(call);
  return JSON.stringify(call) === JSON.stringify(bashCall(command)) ? command : call;
}

export function readCall(call: WrittenCall): Call {
  return typeof call === "string" ? bashCall(call) : call;
}

interface Envelope {
  readonly [field: string]: unknown;
  readonly kind: string;
  readonly name?: string;
  readonly context?: object;
  readonly tests?: readonly (Omit<PolicyTest, "call"> & { readonly call: WrittenCall })[];
}

/** Any other key is for the policy's engine to check. */
function envelopeSchemaFor(ids: readonly string[]): z.ZodMiniType<Envelope> {
  return z.looseObject({
    whyask: z.number(),
    kind: z.custom<string>(
      (kind) => ids.some((id) => id === kind),
      `should be ${ids.map((id) => `"${id}"`).join(" or ")}`,
    ),
    name: z.optional(z.string()),
    context: z.optional(z.looseObject({})),
    tests: z.optional(listSchema(() => z.extend(testSchema, { call: writtenCallSchema }))),
  });
}

/** What a file leaves out takes its default, so that a short one can be written by hand. */
export function policyFromDocument(engines: readonly Engine[], document: unknown, subject: string): Policy {
  const version = (document as { whyask?: unknown } | null)?.whyask;
  if (version === undefined)
    throw new InputError(`${subject} is not a whyask policy: it has no "whyask" format number.`);
  checkFormatVersion(version, FORMAT_VERSION, subject);
  const {
    whyask,
    kind,
    name,
    context,
    tests = [],
    guarantees,
    programs,
    accepted,
    ...fields
  } = validate(envelopeSchemaFor(engines.map(({ id }) => id)), document, subject);
  const engine = engines.find(({ id }) => id === kind) as Engine;
  const defaults = engine.create(name);
  const policy = {
    ...defaults,
    ...(engine.fromFileFields?.(fields, subject) ?? fields),
    context: { ...defaults.context, ...context },
    tests: tests.map((test) => ({ ...test, call: readCall(test.call) })),
    ...(guarantees !== undefined && { guarantees }),
    ...(programs !== undefined && { programs }),
    ...(accepted !== undefined && { accepted }),
  };
  return validate(engine.schema, policy, subject);
}
