import fc from "fast-check";
import { expect, it } from "vitest";
import { cleanUpEdits } from "@/lib/analysis/findings/finding";
import { loadAnalysis } from "@/lib/engines/analysers";
import { applyEdits } from "@/lib/engines/writers";
import { bashCall, callOf, describeCall } from "@/lib/trace/call";
import { isLooser } from "@/lib/trace/decision";
import { decisionOf, policyOf } from "./policies";

const { comparePolicies, findingsOf } = await loadAnalysis();

const SEEDED = { seed: Number(process.env.SEED ?? 5), numRuns: Number(process.env.RUNS ?? 120) };

const PATHS = ["/home/dev", "/home/dev/project"].flatMap((base) =>
  ["a", "a/b", "b/a", "b/a/b", "c"].map((path) => `${base}/${path}`),
);
const CALLS = [
  ...PATHS.flatMap((path) => [
    ...["Read", "Edit", "Write", "NotebookEdit", "Grep"].map((tool) => callOf(tool, path)),
    ...[`cat ${path}`, `echo x > ${path}`, `wc < ${path}`, `touch ${path}`].map(bashCall),
  ]),
  ...["rm a", "Remove-Item a", "del a", "rmx", "ls"].map((command) => callOf("PowerShell", command)),
  ...["a.example", "b.a.example", "b.example"].map((host) => callOf("WebFetch", `https://${host}/`)),
  ...["mcp__a__b", "mcp__a__c", "mcp__a__b__c", "mcp__b__b", "Skill", "Agent"].map((tool) =>
    callOf(tool, "a"),
  ),
];

const pathRule = fc
  .tuple(
    fc.constantFrom("Read", "Edit"),
    fc.constantFrom("~/", "~/", "", "/"),
    fc.constantFrom("a", "a/**", "a/b", "a/*", "a/", "**", "**/a", "!a/b"),
  )
  .map(([tool, anchor, path]) => `${tool}(${anchor}${path})`);
const otherRule = fc.constantFrom(
  ...["Read", "Edit", "Write", "*", "Bash(touch *)", "WebFetch", "Skill", "Skill(a)", "Agent", "Agent(a)"],
  "PowerShell",
  ...["rm *", "rm*", "r*", "Remove-Item *", "RM a", "del:*"].map((pattern) => `PowerShell(${pattern})`),
  ...["mcp__a", "mcp__a__*", "mcp__a__b", "mcp__a__b*", "mcp__*"],
  ...["*", "a.example", "*.example", "*.a.example", "a.*"].map((host) => `WebFetch(domain:${host})`),
);
const entry = fc.tuple(
  fc.constantFrom("allow", "allow", "ask", "deny"),
  fc.oneof(pathRule, pathRule, otherRule),
);
const entries = fc.array(entry, { minLength: 2, maxLength: 6 });
const mode = fc.constantFrom("default", "default", "auto", "acceptEdits", "plan", "dontAsk");

function build(listed, mode) {
  const rulesOf = (wanted) => listed.filter(([list]) => list === wanted).map(([, text]) => text);
  return policyOf(
    { allow: rulesOf("allow"), ask: rulesOf("ask"), deny: rulesOf("deny") },
    { context: { mode } },
  );
}

it("a proof about paths, domains and tool names holds for every call", () => {
  let proofs = 0;
  const property = fc.property(entries, fc.boolean(), mode, (listed, isAdded, mode) => {
    const pair = [build(listed, mode), build(listed.slice(1), mode)];
    const [before, after] = isAdded ? pair.toReversed() : pair;
    const { looser, proved } = comparePolicies(before, after);
    if (!proved || looser.length > 0) return;
    proofs++;
    expect(
      CALLS.filter((call) => isLooser(decisionOf(after, call), decisionOf(before, call))).map(describeCall),
    ).toEqual([]);
  });
  fc.assert(property, SEEDED);
  expect(proofs).toBeGreaterThan(SEEDED.numRuns / 3);
});

it("cleaning up such rules changes no decision", () => {
  let removed = 0;
  const property = fc.property(entries, mode, (listed, mode) => {
    const before = build(listed, mode);
    const edits = cleanUpEdits(findingsOf(before));
    const after = applyEdits(before, edits);
    removed += edits.length;
    expect(
      CALLS.filter((call) => decisionOf(before, call) !== decisionOf(after, call)).map(describeCall),
    ).toEqual([]);
  });
  fc.assert(property, SEEDED);
  expect(removed).toBeGreaterThan(SEEDED.numRuns / 10);
});
