import * as z from "zod/mini";
import { SOURCES, type SettingsTexts } from "../engines/claude/context";
import { DEFAULT_HARNESS } from "../engines/harness/config";
import { bashCall, subjectOf, type Call } from "../trace/call";
import { InputError } from "../trace/input-error";
import { checkFileSize } from "../trace/limits";
import { newClaudePolicy, newHarnessPolicy } from "./create";
import { setSettingsText } from "./edits";
import { formatJson, parseJson } from "./json";
import type { Policy } from "./policy";
import { callSchema, claudePolicySchema, harnessPolicySchema, harnessSchema, testSchema } from "./schema";
import { checkFormatVersion, validate } from "./validate";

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

const writtenSettingsSchema = z.union(
  [z.array(z.string()), z.custom<object>((value) => value?.constructor === Object)],
  "should be the settings as an object, or the lines of their file",
);

/** Settings in the usual layout are written as an object, any others as lines. Either way no byte is lost. */
function writeSettings(text: string): object {
  try {
    const value: unknown = JSON.parse(text);
    if (text.startsWith("{") && formatJson(value) === text) return value as object;
  } catch {
    // Broken JSON is kept as it is, for its author to repair.
  }
  return text.split("\n");
}

// What a file leaves out takes its default, so that a short one can be written by hand.
const common = {
  whyask: z.number(),
  name: z.optional(z.string()),
  tests: z.optional(z.array(z.extend(testSchema, { call: writtenCallSchema }))),
};
const fileSchema = z.discriminatedUnion(
  "kind",
  [
    z.strictObject({
      ...common,
      kind: z.literal("claude"),
      context: z.optional(z.partial(claudePolicySchema.shape.context)),
      settings: z.optional(z.partialRecord(z.enum(SOURCES), writtenSettingsSchema)),
      families: z.optional(claudePolicySchema.shape.families),
      exceptions: z.optional(claudePolicySchema.shape.exceptions),
    }),
    z.strictObject({
      ...common,
      kind: z.literal("harness"),
      context: z.optional(z.partial(harnessPolicySchema.shape.context)),
      harness: z.optional(z.partial(harnessSchema)),
    }),
  ],
  'should be "claude" or "harness"',
);

function writeAllSettings(settings: SettingsTexts): object {
  return Object.fromEntries(
    SOURCES.flatMap((source) =>
      settings[source] === undefined ? [] : [[source, writeSettings(settings[source])]],
    ),
  );
}

/** The policy as the JSON value of its file. */
export function toDocument(policy: Policy): object {
  const { kind, name, context } = policy;
  const rules =
    policy.kind === "harness"
      ? { harness: policy.harness }
      : {
          settings: writeAllSettings(policy.settings),
          families: policy.families,
          exceptions: policy.exceptions,
        };
  const tests = policy.tests.map(({ call, expect, note }) => ({ call: writeCall(call), expect, note }));
  return { whyask: FORMAT_VERSION, kind, name, context, ...rules, tests };
}

export function fromDocument(document: unknown, subject: string): Policy {
  const version = (document as { whyask?: unknown } | null)?.whyask;
  if (version === undefined)
    throw new InputError(`${subject} is not a whyask policy: it has no "whyask" format number.`);
  checkFormatVersion(version, FORMAT_VERSION, subject);
  const file = validate(fileSchema, document, subject);
  const tests = (file.tests ?? []).map((test) => ({ ...test, call: readCall(test.call) }));
  if (file.kind === "harness") {
    const base = newHarnessPolicy(file.name);
    const context = { ...base.context, ...file.context };
    return { ...base, context, harness: { ...DEFAULT_HARNESS, ...file.harness }, tests };
  }
  const base = newClaudePolicy(file.name);
  const { families = [], exceptions = [] } = file;
  return SOURCES.reduce(
    (policy, source) => {
      const written = file.settings?.[source];
      const text = Array.isArray(written) ? written.join("\n") : written && formatJson(written);
      return setSettingsText(policy, source, text);
    },
    { ...base, context: { ...base.context, ...file.context }, families, exceptions, tests } as typeof base,
  );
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
