import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { addPack, hasPack, PACKS } from "@/lib/engines/claude/packs/packs";
import { newClaudePolicy } from "@/lib/engines/claude/policy";
import { deciderFor } from "@/lib/engines/load";
import { runTests } from "@/lib/policy/run-tests";
import { PACK_CASES } from "./pack-scenarios";

const RECORDED = readFileSync("tests/fixtures/packs.jsonl", "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(PACK_CASES)("Claude Code decides as the tests expect, for $name", ({ scenario, policy }) => {
  const recorded = RECORDED.find(({ name }) => name === scenario.name);
  const calls = policy.tests.map(({ call, expect: decision }) => ({ ...call, observed: { decision } }));
  expect(
    recorded,
    "After changing a pack, record it again: see docs/contributing/recording.md.",
  ).toMatchObject({
    ...scenario,
    calls,
  });
});

test.each(PACK_CASES)("the tests pass, for $name", ({ policy }) => {
  const failed = runTests(policy.tests, deciderFor(policy)).filter(({ passed }) => !passed);
  expect(failed.map(({ test, trace }) => [test.call.input, trace?.outcome.decision])).toEqual([]);
});

test.each(PACKS)("adding the $name pack twice adds it once", (pack) => {
  const once = addPack(newClaudePolicy(), pack, "local");
  expect([hasPack(once, pack, "local"), hasPack(once, pack, "user")]).toEqual([true, false]);
  expect(addPack(once, pack, "local")).toEqual(once);
});
