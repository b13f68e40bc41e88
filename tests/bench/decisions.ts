import assert from "node:assert/strict";
import { preparsePolicySet, statefulIsAuthorized } from "@cedar-policy/cedar-wasm/nodejs";
import { verdictOf } from "@/lib/cli/verdict";
import { deciderFor } from "@/lib/engines/load";
import { bashCall } from "@/lib/trace/call";
import { duration, sideBySide, times, type Row } from "./measure";
import { policyOf, toolPolicy, toolRules } from "./policies";

/** One in ten names a tool that has no rule. */
const commandFor = (size: number, serial: number) => `tool${(serial * 7919) % size} run --job ${serial}`;

function whyask(size: number) {
  const decide = deciderFor(toolPolicy(size));
  return (serial: number) => verdictOf(decide(bashCall(commandFor(size, serial)))).decision === "allow";
}

function cedar(size: number) {
  const { allow, ask } = toolRules(size);
  const rule = (effect: string) => (tool: string) =>
    `${effect} (principal, action, resource) when { context.command like "${tool} run *" };`;
  const id = `rules-${size}`;
  const staticPolicies = [...allow.map(rule("permit")), ...ask.map(rule("forbid"))].join("\n");
  assert.equal(preparsePolicySet(id, { staticPolicies }).type, "success");
  const request = {
    principal: { type: "Agent", id: "agent" },
    action: { type: "Action", id: "run" },
    resource: { type: "Tool", id: "Bash" },
    preparsedPolicySetId: id,
    entities: [],
  };
  return (serial: number) => {
    const answer = statefulIsAuthorized({ ...request, context: { command: commandFor(size, serial) } });
    return answer.type === "success" && answer.response.decision === "allow";
  };
}

function besideCedar(size: number, target: number): Row {
  const [ours, theirs] = [whyask(size), cedar(size)];
  for (let serial = 0; serial < 200; serial++) assert.equal(ours(serial), theirs(serial));
  const [ourTime, theirTime] = sideBySide(ours, theirs);
  return {
    work: `One decision at ${size.toLocaleString("en")} rules, beside Cedar`,
    measured: `${times(theirTime / ourTime)} faster (${duration(ourTime)} against ${duration(theirTime)})`,
    target: `${target}× faster`,
    holds: theirTime / ourTime >= target,
  };
}

function growthWithRules(): Row {
  const [small, large] = sideBySide(whyask(1_000), whyask(10_000));
  return {
    work: "One decision at 10,000 rules, against 1,000",
    measured: `${times(large / small)} the time (${duration(large)} against ${duration(small)})`,
    target: "at most 2×",
    holds: large / small <= 2,
  };
}

/** The worst case of a matcher that backtracks: every piece matches nearly everywhere, and the last one nowhere. */
function manyWildcards(): Row {
  const decide = deciderFor(policyOf({ deny: [`Bash(tool ${"*a".repeat(48)}*ab*)`] }));
  const job = (bytes: number) => (serial: number) => decide(bashCall(`tool ${serial} `.padEnd(bytes, "a")));
  const [short, long] = sideBySide(job(1_000), job(10_000));
  return {
    work: "A rule with 50 wildcards: a 10 kB command, against 1 kB",
    measured: `${times(long / short)} the time (${duration(long)} against ${duration(short)})`,
    target: "in step with the length: at most 12×",
    holds: long / short <= 12,
  };
}

export function decisionRows() {
  return [besideCedar(100, 4), besideCedar(1_000, 25), growthWithRules(), manyWildcards()];
}
