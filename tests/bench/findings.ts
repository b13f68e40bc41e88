import assert from "node:assert/strict";
import { loadAnalysis } from "@/lib/engines/analysers";
import { bashCall } from "@/lib/trace/call";
import { duration, sideBySide, times, type Row } from "./measure";
import { policyOf } from "./policies";

const { findingsOf, comparePolicies, satisfy } = await loadAnalysis();

/** Ten rules for each tool, among them a shadowed, a redundant, a partly shadowed and a dead one. */
function untidyPolicy(size: number, serial: number) {
  const tools = Array.from({ length: size / 10 }, (_, index) => `tool${serial}x${index}`);
  const rules = (...patterns: string[]) =>
    tools.flatMap((tool) => patterns.map((rest) => `Bash(${tool} ${rest})`));
  return policyOf({
    allow: rules("run *", "run --fast", "deploy staging *", "get * --json", "status", "list :*"),
    ask: rules("deploy *", "* --force *"),
    deny: [...rules("destroy:*"), ...tools.map((tool) => `Read(~/.${tool}/**)`)],
  });
}

function findAll(size: number) {
  return (serial: number) => {
    const findings = findingsOf(untidyPolicy(size, serial)).flatMap((group) => group.findings);
    // A search that was cut short would flatter the time.
    assert.ok(findings.every(({ code }) => code !== "cut-short"));
    assert.equal(findings.filter(({ code }) => code === "shadowed").length, size / 10);
  };
}

/** Rules of every kind, among them many that share their first word or begin with a wildcard. */
function mixedRules(size: number) {
  const each = (rule: (index: number) => string) =>
    Array.from({ length: size / 8 }, (_, index) => rule(index));
  return {
    allow: [
      ...each((index) => `Bash(tool${index}:*)`),
      ...each((index) => `Bash(make target${index} && ls)`),
      ...each((index) => `mcp__server__tool${index}`),
      ...each((index) => `WebFetch(domain:host${index}.example)`),
    ],
    ask: [...each((index) => `Bash(git * --flag${index} *)`), ...each((index) => `Edit(folder${index}/**)`)],
    deny: [...each((index) => `Bash(* word${index})`), ...each((index) => `Read(**/key${index}.pem)`)],
  };
}

/** One ask is gone and one allow is new. */
function diffOfTwo(size: number) {
  const { allow, ask, deny } = mixedRules(size);
  return (serial: number) => {
    const before = policyOf({ allow, ask: [...ask, "Bash(git push *)"], deny });
    const after = policyOf({ allow: [...allow, `Bash(new${serial} *)`], ask, deny });
    const { proved, looser } = comparePolicies(before, after);
    assert.ok(proved && looser.length > 0);
  };
}

/** As `whyask fix` does it, with the comparison that lists the side effects. */
function fixOfTwo(size: number) {
  const rules = mixedRules(size);
  return (serial: number) => {
    const before = policyOf(rules);
    const solution = satisfy(before, [
      { call: bashCall(`new${serial} run`), expect: "allow" },
      { call: bashCall("tool1 wipe"), expect: "deny" },
    ]);
    assert.ok(!solution.refusal && comparePolicies(before, solution.policy).proved);
  };
}

function growth(work: string, jobOf: typeof diffOfTwo): Row {
  const [small, large] = sideBySide(jobOf(1_000), jobOf(10_000));
  return {
    work: `${work} among 10,000, against 1,000`,
    measured: `${times(large / small)} the time (${duration(large)} against ${duration(small)})`,
    target: "at most 12×",
    holds: large / small <= 12,
  };
}

export function findingsRows(): Row[] {
  const [small, large] = sideBySide(findAll(1_000), findAll(10_000));
  return [
    {
      work: "Findings for 1,000 rules",
      measured: duration(small),
      target: "about a second",
      holds: small <= 1e6,
    },
    {
      work: "The same for 10,000 rules",
      measured: `${times(large / small)} the time (${duration(large)})`,
      target: "in step with the size: at most 15× the time",
      holds: large / small <= 15,
    },
    growth("A comparison of two changed rules", diffOfTwo),
    growth("A fix of two rules", fixOfTwo),
  ];
}
