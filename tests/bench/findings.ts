import assert from "node:assert/strict";
import { loadAnalysis } from "@/lib/engines/analysers";
import { duration, sideBySide, times, type Row } from "./measure";
import { policyOf } from "./policies";

const { findingsOf } = await loadAnalysis();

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
  ];
}
