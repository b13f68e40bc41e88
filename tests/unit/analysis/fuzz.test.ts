import fc from "fast-check";
import { expect, it } from "vitest";
import { loadAnalysis } from "@/lib/engines/analysers";
import { applyEdits } from "@/lib/engines/writers";
import { bashCall } from "@/lib/trace/call";
import { bash, decisionOf, harnessOf, policyOf } from "./policies";

const { comparePolicies, findingsOf, fixesFor } = await loadAnalysis();

const PIECES = [
  ..." *():/\\'\"{},|&$!.[]\n\0é",
  "git",
  "push",
  "-f",
  "gh api ",
  "**",
  ":*",
  "~/",
  "domain:",
  "done",
  "$(x)",
];
const text = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 7 });
const tool = fc.constantFrom(
  "Bash",
  "Bash",
  "Bash",
  "Read",
  "Edit",
  "Write",
  "WebFetch",
  "Skill",
  "mcp__a",
  "bash",
  "__proto__",
);
const rules = fc.array(
  fc.oneof(text, tool, ...Array(4).fill(fc.tuple(tool, text).map(([name, inside]) => `${name}(${inside})`))),
  { maxLength: 3 },
);
const permissions = fc.record({ allow: rules, ask: rules, deny: rules });
const SEEDED = { seed: Number(process.env.SEED ?? 11), numRuns: Number(process.env.RUNS ?? 60) };

it("any rules give findings whose fixes apply, and a comparison whose examples hold", () => {
  const property = fc.property(permissions, permissions, (one, other) => {
    const [before, after] = [policyOf(one), policyOf(other)];
    for (const { fix } of findingsOf(before).flatMap(({ findings }) => findings))
      if (fix) expect(applyEdits(before, fix.edits)).not.toEqual(before);
    for (const shift of comparePolicies(before, after).looser)
      expect(decisionOf(after, shift.call)).toBe(shift.after);
  });
  fc.assert(property, SEEDED);
});

it("any command gets fixes that work, or a reason", () => {
  const property = fc.property(
    permissions,
    text,
    fc.constantFrom("allow", "ask", "deny"),
    fc.boolean(),
    (own, command, goal, isHarness) => {
      const policy = isHarness ? harnessOf({}) : policyOf(own);
      fc.pre(decisionOf(policy, command) !== goal);
      const { fixes, whyNone } = fixesFor(policy, bashCall(command), goal);
      expect(fixes.length === 0).toBe(whyNone !== undefined);
      for (const { edits } of fixes) expect(decisionOf(applyEdits(policy, edits), command)).toBe(goal);
    },
  );
  fc.assert(property, SEEDED);
});

it("any regex is reported as invalid or gets examples that hold", () => {
  const regex = fc.string({
    unit: fc.constantFrom(..."ab ()[]|*+?^$.\\{}2", "(?:", "\\s", "\\b"),
    maxLength: 8,
  });
  const property = fc.property(regex, (row) => {
    const policy = harnessOf({ allowlist: [row] });
    for (const { code, example } of findingsOf(policy).flatMap(({ findings }) => findings))
      if (code !== "invalid-row") expect(decisionOf(policy, example.call)).toBe(example.decision);
  });
  fc.assert(property, SEEDED);
});

it("rules longer than any command may be are analysed without being run", () => {
  const long = `make ${"é".repeat(120_000)}`;
  const [before, after] = [
    policyOf({ allow: bash("make *"), ask: bash("zork *") }),
    policyOf({ allow: bash("make *", long), deny: bash(long, "make é*") }),
  ];
  expect(findingsOf(after).map(({ code }) => code)).not.toContain("cut-short");
  expect(comparePolicies(before, after).looser).toEqual([]);
  expect(comparePolicies(after, before).looser).not.toEqual([]);
});
