import * as z from "zod/mini";
import { ENGINE_IDS, engineNamed, engineOf, ENGINES } from "../engines/registry";
import { formatJson, parseJson } from "../policy/json";
import { engineFieldsOf, type Policy } from "../policy/policy";
import { callSchema, testSchema } from "../policy/schema";
import { checkFormatVersion, validate } from "../policy/validate";
import { bashCall, subjectOf, type Call } from "../trace/call";
import { InputError } from "../trace/input-error";
import { checkFileSize } from "../trace/limits";

const FORMAT_VERSION = 1;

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

/** Any other key is for the policy's engine to check. */
const envelopeSchema = z.looseObject({
  whyask: z.number(),
  kind: z.custom<string>(
    (kind) => ENGINE_IDS.some((id) => id === kind),
    `should be ${ENGINE_IDS.map((id) => `"${id}"`).join(" or ")}`,
  ),
  name: z.optional(z.string()),
  context: z.optional(z.looseObject({})),
  tests: z.optional(z.array(z.extend(testSchema, { call: writtenCallSchema }))),
});

/** The policy as the JSON value of its file. */
export function toDocument(policy: Policy): object {
  const { kind, name, context, guarantees, programs } = policy;
  const fields = engineOf(policy).toFileFields?.(policy) ?? engineFieldsOf(policy);
  const tests = policy.tests.map(({ call, expect, note }) => ({ call: writeCall(call), expect, note }));
  return { whyask: FORMAT_VERSION, kind, name, context, ...fields, tests, guarantees, programs };
}

/** What a file leaves out takes its default, so that a short one can be written by hand. */
export function fromDocument(document: unknown, subject: string): Policy {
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
    ...fields
  } = validate(envelopeSchema, document, subject);
  const engine = engineNamed(kind);
  const defaults = engine.create(name);
  const policy = {
    ...defaults,
    ...(engine.fromFileFields?.(fields, subject) ?? fields),
    context: { ...defaults.context, ...context },
    tests: tests.map((test) => ({ ...test, call: readCall(test.call) })),
    ...(guarantees !== undefined && { guarantees }),
    ...(programs !== undefined && { programs }),
  };
  return validate(engine.schema, policy, subject);
}

/** The whole policy as one readable file, for git. */
export function writePolicyFile(policy: Policy): string {
  return formatJson(toDocument(policy));
}

/** Tells a policy file from a settings file, even when its JSON is broken. */
export function isPolicyFile(text: string): boolean {
  return /"whyask"\s*:\s*\d/.test(text);
}

export function readPolicyFile(text: string, subject = "This policy file"): Policy {
  checkFileSize(text, subject);
  return fromDocument(parseJson(text, subject), subject);
}

/** A policy file, or a file of an agent that its engine takes whole. Absent for anything else. */
export function readAnyPolicy(text: string, fileName: string): Policy | undefined {
  if (isPolicyFile(text)) return readPolicyFile(text, fileName);
  return ENGINES.map((engine) => engine.fromAgentFile?.(text, fileName)).find(
    (policy) => policy !== undefined,
  );
}
