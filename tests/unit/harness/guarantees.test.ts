import { expect, test } from "vitest";
import { loadAnalysis } from "@/lib/engines/analysers";
import {
  compileHarness,
  DEFAULT_HARNESS,
  type HarnessConfig,
  type HarnessPolicy,
} from "@/lib/engines/harness";
import { newHarnessPolicy } from "@/lib/engines/harness/policy";
import { applyEdits } from "@/lib/engines/writers";
import { adding } from "@/lib/policy/edit";
import { bashCall, subjectOf } from "@/lib/trace/call";

const analysis = await loadAnalysis();

function policyWith(config: Partial<HarnessConfig>): HarnessPolicy {
  return { ...newHarnessPolicy(), harness: { ...DEFAULT_HARNESS, ...config } };
}

function decisionsOf({ harness, context }: HarnessPolicy, ...commands: string[]) {
  const decide = compileHarness(harness, context);
  return commands.map((command) => decide(bashCall(command)).outcome.decision);
}

const FORCE_PUSH = { id: "force-push" };

test("closing force-push adds dangerous patterns that leave a plain push alone", () => {
  const policy = policyWith({ dangerousPatterns: [], allowlist: ["^git "] });
  const { edits, left } = analysis.closeGuarantee(policy, FORCE_PUSH);
  const closed = applyEdits(policy, edits);
  expect(left).toEqual([]);
  expect(analysis.audit(closed, [FORCE_PUSH]).results[0].status).toBe("holds");
  expect(
    decisionsOf(closed, "git push origin main", "git push origin +main", "git push -o 'a\nb' --force"),
  ).toEqual(["allow", "deny", "deny"]);
});

test("the audit follows every choice of a regex, beyond the stock spellings", () => {
  const policy = policyWith({ dangerousPatterns: [], allowlist: ["^(make|git -C /srv/app push) "] });
  const [{ status, examples }] = analysis.audit(policy, [FORCE_PUSH]).results;
  expect(status).toBe("open");
  expect(subjectOf(examples[0].call)).toMatch(/^git -C \/srv\/app push /);
});

test("no list stops a file tool, so closing says that it is left", () => {
  const { left } = analysis.closeGuarantee(policyWith({}), { id: "secrets" });
  expect(new Set(left.map(({ tool }) => tool))).toEqual(new Set(["Read"]));
});

test("the gate guards a row of the allowlist", () => {
  const policy = policyWith({});
  const change = { title: "Allow", edits: [adding("allowlist", "allow", "^git s.itch( |$)")] };
  const { edits, worstCase } = analysis.passGate(policy, change, [bashCall("git switch main")]);
  expect(worstCase.isRisky).toBe(false);
  expect(
    decisionsOf(applyEdits(policy, edits), "git switch fix", "git switch --discard-changes fix"),
  ).toEqual(["allow", "deny"]);
});

test("a fix that removes a dangerous pattern says so in its title", () => {
  const { fixes } = analysis.fixesFor(policyWith({}), bashCall("curl localhost"), "allow");
  expect(fixes.map(({ title }) => title)).toEqual(["Remove the whole dangerous pattern, and allow this"]);
});
