import { expect, test } from "vitest";
import { editsOfGrant } from "@/lib/analysis/plan";
import { loadAnalysis } from "@/lib/engines/analysers";
import { compiledFor } from "@/lib/engines/claude";
import { fileForNewRule } from "@/lib/engines/claude/suggest/file";
import { ruleChoices } from "@/lib/engines/claude/suggest/rules";
import { applyEdits } from "@/lib/engines/writers";
import { ReplaySession } from "@/lib/replay/session";
import { bashCall, callOf } from "@/lib/trace/call";
import { bash, decisionOf, policyOf } from "../analysis/policies";
import { historyOf } from "../replay/history";
import { transcriptOf } from "../replay/transcripts";

const { fixesFor } = await loadAnalysis();

const ONE_RULE = { allow: bash("make") };
const TWO_RULES = { allow: bash("make", "make test") };
const MANAGED_ONLY = JSON.stringify({ allowManagedPermissionRulesOnly: true });

async function suggestedInReplay(policy, ...calls) {
  const { log } = await historyOf({ "a.jsonl": transcriptOf(...calls) });
  const session = new ReplaySession(log);
  await session.report({ policy }, policy);
  return session.suggestions();
}

test.each([
  ["the project's", policyOf(ONE_RULE), "project", "project"],
  ["the one with the most rules", policyOf(ONE_RULE, { settings: { user: TWO_RULES } }), "user", "project"],
  ["not an untrusted project's", policyOf(TWO_RULES, { context: { untrusted: true } }), "local", "local"],
  ["not one that is dropped", policyOf("{,}", { settings: { user: ONE_RULE } }), "user", "local"],
])(
  "the file for a new rule is %s in a fix, and one of the project's in Replay, and the rule works there",
  async (_, policy, source, planned) => {
    expect(fileForNewRule(compiledFor(policy))).toBe(source);

    const [{ edits }] = fixesFor(policy, bashCall("cargo test"), "allow").fixes;
    expect(edits).toMatchObject([{ source }]);
    expect(decisionOf(applyEdits(policy, edits), "cargo test")).toBe("allow");

    const rule = "Bash(cargo test *)";
    const suggestions = await suggestedInReplay(policy, "cargo test");
    expect(suggestions).toMatchObject([{ rule, source: planned, count: 1 }]);
    expect(decisionOf(applyEdits(policy, editsOfGrant(suggestions[0], planned)), "cargo test")).toBe("allow");
  },
);

test("on real files, a fix allows in the local file and blocks in the one with the most rules", () => {
  const policy = policyOf(ONE_RULE, { settings: { user: TWO_RULES }, context: { machine: {} } });
  const sourceFor = (goal) => fixesFor(policy, bashCall("cargo test"), goal).fixes[0].edits[0].source;
  expect([sourceFor("allow"), sourceFor("deny")]).toEqual(["local", "user"]);
});

test("no file gets a rule when only managed rules count", async () => {
  const policy = policyOf(ONE_RULE, { settings: { managed: MANAGED_ONLY } });
  expect(fileForNewRule(compiledFor(policy))).toBeUndefined();
  expect(fixesFor(policy, bashCall("cargo test"), "allow").fixes).toEqual([]);
  expect(await suggestedInReplay(policy, "cargo test")).toEqual([]);
});

test.each([
  [bashCall("gh pr view 12 --comments"), "Bash(gh pr view *)", true],
  [bashCall("make -j4"), "Bash(make *)", false],
  [callOf("WebFetch", "https://docs.example.com/a"), "WebFetch(domain:docs.example.com)", true],
  [callOf("mcp__github__create_issue", ""), "mcp__github__create_issue", false],
])(
  "Replay suggests the usual choice for %j, if that is known to be harmless",
  async (call, rule, isHarmless) => {
    const policy = policyOf({});
    const [{ choices }] = ruleChoices(call, { list: "allow", source: "project", context: policy.context });
    expect(choices.filter(({ isUsual }) => isUsual)).toMatchObject([{ rule }]);
    expect(await suggestedInReplay(policy, call, call)).toMatchObject(isHarmless ? [{ rule }] : []);
  },
);
