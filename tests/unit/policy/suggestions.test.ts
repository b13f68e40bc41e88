import { expect, test } from "vitest";
import { loadAnalysis } from "@/lib/engines/analysers";
import { compiledFor } from "@/lib/engines/claude";
import { fileForNewRule } from "@/lib/engines/claude/suggest/file";
import { ruleChoices } from "@/lib/engines/claude/suggest/rules";
import { applyEdits } from "@/lib/engines/writers";
import { ReplaySession } from "@/lib/replay/session";
import { editsOf } from "@/lib/replay/suggestion";
import { bashCall, callOf } from "@/lib/trace/call";
import { bash, decisionOf, policyOf } from "../analysis/policies";
import { historyOf } from "../replay/history";
import { transcriptOf } from "../replay/transcripts";

const { fixesFor } = await loadAnalysis();

const ONE_RULE = { allow: bash("make") };
const TWO_RULES = { allow: bash("make", "make test") };
const MANAGED_ONLY = JSON.stringify({ allowManagedPermissionRulesOnly: true });

async function suggestedInReplay(policy, call) {
  const { log } = await historyOf({ "a.jsonl": transcriptOf(call) });
  return (await new ReplaySession(log).report({ policy }, policy)).suggestions;
}

test.each([
  ["the project's", policyOf(ONE_RULE), "project"],
  ["the one with the most rules", policyOf(ONE_RULE, { settings: { user: TWO_RULES } }), "user"],
  ["not an untrusted project's", policyOf(TWO_RULES, { context: { untrusted: true } }), "local"],
  ["not one that is dropped", policyOf("{,}", { settings: { user: ONE_RULE } }), "user"],
])(
  "the file for a new rule is %s, in fixes and in Replay, and the rule works there",
  async (_, policy, source) => {
    expect(fileForNewRule(compiledFor(policy))).toBe(source);

    const [{ edits }] = fixesFor(policy, bashCall("cargo test"), "allow").fixes;
    expect(edits).toMatchObject([{ source }]);
    expect(decisionOf(applyEdits(policy, edits), "cargo test")).toBe("allow");

    const rule = "Bash(cargo test *)";
    const suggestions = await suggestedInReplay(policy, "cargo test");
    expect(suggestions).toMatchObject([{ rule, source, count: 1 }]);
    expect(decisionOf(applyEdits(policy, editsOf(suggestions[0])), "cargo test")).toBe("allow");
  },
);

test("no file gets a rule when only managed rules count", async () => {
  const policy = policyOf(ONE_RULE, { settings: { managed: MANAGED_ONLY } });
  expect(fileForNewRule(compiledFor(policy))).toBeUndefined();
  expect(fixesFor(policy, bashCall("cargo test"), "allow").fixes).toEqual([]);
  expect(await suggestedInReplay(policy, "cargo test")).toEqual([]);
});

test.each([
  [bashCall("gh pr view 12 --comments"), "Bash(gh pr view *)"],
  [bashCall("make -j4"), "Bash(make *)"],
  [callOf("WebFetch", "https://docs.example.com/a"), "WebFetch(domain:docs.example.com)"],
  [callOf("mcp__github__create_issue", ""), "mcp__github__create_issue"],
])("the usual choice is the rule that Replay suggests for %j", async (call, rule) => {
  const policy = policyOf({});
  const [{ choices }] = ruleChoices(call, { list: "allow", source: "project", context: policy.context });
  expect(choices.filter(({ isUsual }) => isUsual)).toMatchObject([{ rule }]);
  expect(await suggestedInReplay(policy, call)).toMatchObject([{ rule }]);
});
