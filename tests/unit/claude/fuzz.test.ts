import fc from "fast-check";
import { expect, test } from "vitest";
import { MODES } from "@/lib/engines/claude/context";
import { decideClaude } from "@/lib/engines/claude/decide";
import { nearMisses } from "@/lib/engines/claude/near-miss";
import { repairSettings, wrapFragment } from "@/lib/engines/claude/settings/repair";
import { readSettings } from "@/lib/engines/claude/settings/settings";
import { callOf } from "@/lib/trace/call";
import { DECISIONS } from "@/lib/trace/decision";
import { explainTrace } from "@/lib/trace/explain";
import { orderOfChecks } from "@/lib/trace/order";
import { compiled, traceOf } from "./support";

const SEEDED = { seed: 358, numRuns: 4000 };
const madeOf = (pieces: string, maxLength: number) =>
  fc
    .array(fc.constantFrom(" ", " ", "\n", ...pieces.split(" ")), { maxLength })
    .map((parts) => parts.join(""));

const text = madeOf(
  "a rm cd git sed sudo xargs time sh -c -rf X= $X ${ $( $(( ( ) { } [[ ]] [ ] ` \\ ' \" | && ; & > < <<E E * ** / .. ~ ! # :* for in do done constructor",
  14,
);
const rule = fc
  .tuple(fc.constantFrom("Bash", "Read", "Edit", "WebFetch", "PowerShell", "Skill", "mcp__*", ""), text)
  .map(([tool, inside]) => `${tool}(${inside})`);
const rules = fc.array(fc.oneof(rule, text), { maxLength: 3 });
const tool = fc.constantFrom(
  "Bash",
  "Bash",
  "Bash",
  "Bash",
  "Read",
  "Write",
  "WebFetch",
  "PowerShell",
  "Skill",
  "constructor",
);

test("any rules and any call give a whole trace", () => {
  fc.assert(
    fc.property(
      fc.record({ allow: rules, ask: rules, deny: rules }),
      fc.constantFrom(...MODES),
      tool,
      text,
      (permissions, mode, name, subject) => {
        const policy = compiled(permissions, { mode });
        const trace = decideClaude(policy, callOf(name, subject));
        expect(DECISIONS).toContain(trace.outcome.decision);
        expect(explainTrace(trace)).not.toEqual([]);
        expect(orderOfChecks(trace).filter(({ status }) => status === "decided")).toHaveLength(1);
        expect(nearMisses(policy, trace).every(({ part }) => part < trace.parts.length)).toBe(true);
        const ranges = trace.parts.flatMap(({ range, marks, lookedThrough }) => [
          range,
          ...marks,
          ...lookedThrough,
        ]);
        expect(ranges.filter(({ start, end }) => start < 0 || start > end || end > subject.length)).toEqual(
          [],
        );
      },
    ),
    SEEDED,
  );
});

test("a file loads only if it is strict JSON, and a repair always is", () => {
  const json = madeOf('{ } [ ] , : "permissions": "allow": "Bash" 1 null // /* */ \\ " \uFEFF \t', 16);
  fc.assert(
    fc.property(json, (file) => {
      const strict = (candidate: string) => JSON.parse(candidate.replace(/^\uFEFF/, ""));
      if (readSettings(file, "user").status === "loaded" && file.trim() !== "")
        expect(strict(file)).toBeTypeOf("object");
      expect(strict(repairSettings(file) ?? "{}")).toBeTypeOf("object");
      expect(wrapFragment(file) ?? "permissions").toContain("permissions");
    }),
    SEEDED,
  );
});

test.each([
  ["nested substitutions", "$(".repeat(20_000)],
  ["nested groups", "( ".repeat(20_000)],
  ["many parts", "a; ".repeat(30_000)],
  ["many pipes", "a|".repeat(40_000) + "a"],
  ["many wrappers", "sudo nice ".repeat(9_000) + "a"],
  ["many variables", "A=1 ".repeat(20_000) + "a"],
  ["many paths", "rm " + "$A/a ".repeat(19_000)],
  ["one long word", "ls " + "a".repeat(9_000) + "{"],
  ["one deep path", "cat /" + "a/".repeat(4_000)],
])("a command of %s gets a verdict", (_, command) => {
  const permissions = { allow: [`Bash(${"*a".repeat(50)}b)`], deny: [`Read(//${"*a".repeat(30)}b)`] };
  expect(traceOf(command, permissions).outcome.decision).toBe("ask");
});
