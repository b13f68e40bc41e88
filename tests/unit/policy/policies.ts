import fc from "fast-check";
import { MODES, SOURCES } from "@/lib/engines/claude/context";
import { newClaudePolicy, type ClaudePolicy } from "@/lib/engines/claude/policy";
import { HARNESS_MODES } from "@/lib/engines/harness/config";
import { newHarnessPolicy } from "@/lib/engines/harness/policy";
import { formatJson } from "@/lib/policy/json";
import type { Policy } from "@/lib/policy/policy";
import { bashCall, callOf } from "@/lib/trace/call";
import { DECISIONS } from "@/lib/trace/decision";
import { InputError } from "@/lib/trace/input-error";

export const SEEDED = { seed: 20_358, numRuns: 300 };

/** A policy in default mode whose project settings are this text, or these permissions. */
export function policyWith(project: string | object): ClaudePolicy {
  const policy = newClaudePolicy("Test");
  const text = typeof project === "string" ? project : formatJson({ permissions: project });
  return { ...policy, context: { ...policy.context, mode: "default" }, settings: { project: text } };
}

export const permissionsOf = (policy: ClaudePolicy, source: keyof ClaudePolicy["settings"] = "project") =>
  JSON.parse((policy.settings[source] ?? "{}").replace(/^\uFEFF/, "")).permissions;

/** For fuzzing: a result or an `InputError` passes, and any other error fails. */
export async function resultOrInputError(work: () => unknown) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

const anyText = fc.string({ unit: "binary", maxLength: 12 });

export const anyRule = fc.oneof(
  fc.constantFrom(
    "Bash(git *)",
    "Bash(git push *)",
    "Bash(make)",
    "Read(.env)",
    'Bash(echo "a, b" {x,y})',
    "WebFetch",
  ),
  anyText.map((text) => `Bash(${text})`),
);

const rules = fc.uniqueArray(anyRule, { maxLength: 5 });

/** Valid settings in the layouts that people have: any indentation, one line, CRLF, a byte-order mark. */
export const anySettingsText = fc
  .record({
    settings: fc.record(
      {
        env: fc.constant({ API_TOKEN: "hunter2-secret" }),
        permissions: fc.record(
          { allow: rules, ask: rules, deny: rules, defaultMode: fc.constantFrom(...MODES) },
          { requiredKeys: [] },
        ),
        hooks: fc.constant({ Stop: [{ hooks: [{ type: "command", command: "notify-secret" }] }] }),
        ourOwnKey: fc.constant([1, { deep: "secret" }]),
      },
      { requiredKeys: [] },
    ),
    indent: fc.constantFrom<string | number>(0, 2, 4, "\t"),
    lineEnd: fc.constantFrom("\n", "\r\n"),
    start: fc.constantFrom("", "\uFEFF"),
    end: fc.constantFrom("", "\n", "\n\n"),
  })
  .map(({ settings, indent, lineEnd, start, end }) =>
    `${start}${JSON.stringify(settings, null, indent)}${end}`.replaceAll("\n", lineEnd),
  );

export const anyCall = fc.oneof(
  fc.oneof(anyText, fc.constantFrom("git push", "make", "git status && make")).map(bashCall),
  anyText.map((path) => callOf("Read", path)),
  fc.constant({ tool: "Bash", input: { command: "make", run_in_background: true } }),
);

const anyTests = fc.array(
  fc.record(
    { call: anyCall, expect: fc.constantFrom(...DECISIONS), note: anyText },
    { requiredKeys: ["call", "expect"] },
  ),
  { maxLength: 3 },
);

export const anyClaudePolicy: fc.Arbitrary<ClaudePolicy> = fc
  .record({
    name: anyText,
    settings: fc.dictionary(
      fc.constantFrom(...SOURCES),
      fc.oneof({ arbitrary: anySettingsText, weight: 5 }, { arbitrary: anyText, weight: 1 }),
    ),
    exceptions: fc.array(fc.record({ ask: anyRule, except: anyRule }), { maxLength: 2 }),
    tests: anyTests,
  })
  .map((parts) => ({ ...newClaudePolicy(), ...parts }));

export const anyPolicy: fc.Arbitrary<Policy> = fc.oneof(
  anyClaudePolicy,
  fc.tuple(fc.constantFrom(...HARNESS_MODES), fc.array(anyText), anyTests).map(([mode, allowlist, tests]) => {
    const policy = newHarnessPolicy();
    return { ...policy, harness: { ...policy.harness, mode, allowlist }, tests };
  }),
);
