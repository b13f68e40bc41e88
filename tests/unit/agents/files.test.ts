import { describe, expect, test } from "vitest";
import { headlineOf } from "@/lib/analysis/guarantees/explain";
import { loadAnalysis } from "@/lib/engines/analysers";
import { deciderFor, loadPolicy } from "@/lib/engines/load";
import { ruleFileEngineOf } from "@/lib/engines/rule-files";
import { writerOf } from "@/lib/engines/writers";
import { readImport } from "@/lib/formats/import";
import { readPolicyFile, writePolicyFile } from "@/lib/formats/policy-file";
import * as library from "@/lib/index";
import { bashCall, callOf, subjectOf } from "@/lib/trace/call";
import { explainLoss, explainTrace, lostMatches } from "@/lib/trace/explain";
import { plainText } from "@/lib/trace/sentence";

const analysis = await loadAnalysis();
const policyOf = (kind: string, text: string) =>
  loadPolicy(ruleFileEngineOf({ kind }).create("A file", text));
const traceOf = async (kind: string, text: string, command: string) =>
  deciderFor(await policyOf(kind, text))(bashCall(command));
const rule = (match: string, decision: string, priority = 1) =>
  `[[rule]]\ntoolName = "run_shell_command"\n${match}\ndecision = "${decision}"\npriority = ${priority}\n`;
const bash = (rules: object) => JSON.stringify({ permission: { bash: rules } }, null, 1);

test.each([
  ["default.rules", "", "codex"],
  [undefined, 'prefix_rule(pattern = ["ls"])', "codex"],
  ["mine.toml", rule("", "deny"), "gemini"],
  ["opencode.jsonc", "{ // a\n}", "opencode"],
  [undefined, bash({ "*": "allow" }), "opencode"],
  [undefined, '{"permissions": [{"action": "shell"}]}', "opencode"],
  ["settings.json", '{"permission": "allow", "model": "opus"}', "settings"],
  [undefined, '{"permissions": {"allow": ["WebFetch(domain:opencode.ai)"]}}', "settings"],
])("%s with %j is imported as %s", (name, text, kind) => {
  const imported = readImport(text, name);
  expect(imported.kind === "policy" ? imported.policy.kind : imported.kind).toBe(kind);
});

test.each([
  [
    "codex",
    'prefix_rule(["go"])\nprefix_rule(["go", "get"], "prompt")',
    "line 2",
    "the strictest match wins",
  ],
  [
    "gemini",
    rule('commandPrefix = "go"', "allow") + rule('commandPrefix = "go get"', "ask_user", 2),
    "line 6, priority 2",
    "priority wins",
  ],
  ["opencode", bash({ "go *": "deny", "go get *": "ask" }), "line 5", "the last match wins"],
])("a %s trace names the winner's line, and why the other lost", async (kind, text, place, why) => {
  const trace = await traceOf(kind, text, "go get x");
  expect(trace.outcome).toMatchObject({ decision: "ask", rule: { place } });
  expect(lostMatches(trace).map((match) => plainText(explainLoss(trace, match)))).toEqual([
    expect.stringContaining(why),
  ]);
  const policy = await policyOf(kind, text);
  expect(readPolicyFile(writePolicyFile(policy))).toEqual(policy);
  expect(() => deciderFor(policy)(callOf("Read", ".env"))).toThrow(/shell commands are modelled/);
});

test.each([
  ["codex", "prefix_rule(", /^Codex drops this file whole, so none of its rules apply. No rule matches/],
  ["gemini", rule("", "Deny"), /^Gemini CLI drops the user file whole, so none of its rules apply. No rule/],
])("a %s verdict says first that the file is dropped", async (kind, text, words) => {
  expect(plainText(explainTrace(await traceOf(kind, text, "make")))).toMatch(words);
});

test.each([
  ["gos? get", "go get"],
  ["gos{0,2} get", "go get"],
  ["x|get", "go get"],
  ["(x|go) [^x]et", "go get"],
  ["\\x67o\\u0020get", "go get"],
  ["(?<a>g)o \\k<a>et", "go get"],
  ["(?!x)go[ )|]get", "go get"],
])("the Gemini CLI regex %s, not all of whose text has to be there, matches %s", async (regex, command) => {
  const { outcome } = await traceOf("gemini", rule(`commandRegex = '${regex}'`, "deny"), command);
  expect(outcome.decision).toBe("deny");
});

test("the library turns down a policy that its types do not describe", async () => {
  const text = writePolicyFile(await policyOf("codex", ""));
  expect(() => library.readPolicyFile(text)).toThrow("does not take this Codex policy");
});

test("the admin tier outranks any priority of the user's, and the trace says that this is only documented", async () => {
  const files = { user: rule("", "allow", 999), admin: rule('commandPrefix = "go"', "deny", 0) };
  const trace = deciderFor({ ...(await policyOf("gemini", "")), files } as never)(bashCall("go"));
  expect([trace.outcome.decision, trace.notes[0]?.kind]).toEqual(["deny", "documented"]);
});

test.each([
  ["codex", 'A = ["a"]\nfor x in A:\n  prefix_rule([x])', /cannot tell.*Line 2, column 1/],
  ["codex", 'prefix_rule("a b".split(" "))', /cannot tell.*Line 1, column 18/],
  ["codex", `A = ["a"]\n${"A = A + A\n".repeat(60)}`, /cannot tell/],
  ["codex", 'class = ["a"]\nprefix_rule(class, "forbidden")', /cannot tell.*Line 1, column 1/],
  ["codex", 'prefix_rule = "a"\nprefix_rule(["a"], "forbidden")', /cannot tell.*Line 1, column 1/],
  ["codex", "A = len", /cannot tell/],
  ["gemini", "rule = [{ a = 1, }]", /cannot tell/],
  ["gemini", "# a\r[[rule]]", /cannot tell/],
  ["opencode", '{"agent": {"build": {"mode": "subagent"}}}', /cannot tell.*starts another/],
  [
    "opencode",
    '{"agent": {"build": {"permission": "ask"}}, "mode": {"build": {"permission": "ask"}}}',
    /one place/,
  ],
  ["codex", "[".repeat(50_000), /cannot tell/],
  ["gemini", `a = ${"[".repeat(50_000)}`, undefined],
  ["gemini", rule('commandRegex = "(a|a)*[b](?!c)"', "deny"), /cannot tell/],
  ["opencode", '{\n "permissions": [] }', /Line 2, column 2: .* V2, which is not modelled/],
  ["opencode", '{"permission": "{env:MODE}"}', /cannot tell/],
  ["opencode", '{\n"a": 1 "b": 2}', /refuses.*Line 2, column 8: A comma is missing/],
])("%s gives no false verdict on hard file %#", async (kind, text, problem) => {
  const judging = traceOf(kind, text, "a".repeat(60));
  if (problem) await expect(judging).rejects.toThrow(problem);
  else expect((await judging).notes[0]?.text).toMatch(/drops/);
});

describe("findings", () => {
  test.each([
    ["codex", 'prefix_rule(["a"]\n', "file-dropped", "Line 1, column 12"],
    ["gemini", `\n${rule("", "ask")}`, "file-dropped", "Line 2, column 1"],
    ["gemini", "[[rule]]\na = ?", "file-dropped", "Line 2, column 5"],
    ["codex", 'prefix_rule(["go"], "prompt")\nprefix_rule(["go", "vet"])', "shadowed", "strictest"],
    ["gemini", rule("", "allow") + rule('commandPrefix = "go"', "deny"), "shadowed", "first rule"],
    ["opencode", bash({ "git push *": "deny", "*": "ask" }), "shadowed", "last match"],
    ["opencode", '{"permission": "allow"}', "too-broad", "run any code"],
    ["opencode", "{}", "too-broad", "runs whatever no rule stops"],
    ["codex", 'prefix_rule(["terraform"], "forbidden")', "bypassable", "inside the sandbox"],
    ["gemini", rule('commandRegex = "^go"', "deny"), "ignored-setting", "never matches"],
  ])("%s, %j: %s", async (kind, text, code, message) => {
    const group = analysis.findingsOf(await policyOf(kind, text)).find((one) => one.code === code);
    expect(plainText(group?.findings[0]?.message ?? [])).toContain(message);
  });

  test.each([
    ["codex", 'prefix_rule(["go", "vet"], "prompt")\nprefix_rule(["go", ["vet", "fmt"]])'],
    [
      "gemini",
      rule('commandPrefix = "go"\nmodes = ["plan"]', "deny", 9) + rule('commandPrefix = "go"', "ask_user"),
    ],
    ["opencode", bash({ "go *": "deny", "go ?": "ask" })],
  ])("a %s rule that can win is not called shadowed", async (kind, text) => {
    expect(analysis.findingsOf(await policyOf(kind, text)).map(({ code }) => code)).not.toContain("shadowed");
  });
});

test("a guarantee is open through a spelling that hides the command, and never claims the other tools", async () => {
  const guarantees = [{ id: "run-terraform", command: "terraform apply" }];
  const forbidding = await policyOf("codex", 'prefix_rule(["terraform"], "forbidden")');
  expect(
    analysis.audit(forbidding, guarantees).results[0]?.examples.map(({ call }) => subjectOf(call)),
  ).toContainEqual(expect.stringMatching(/2>&1|CI=1|timeout/));
  const held = analysis.audit(await policyOf("opencode", bash({ "*": "deny" })), guarantees);
  expect(plainText(headlineOf(held))).toContain("other tools were not checked");
});

test.each([
  [{ id: "permissions" }, "> .claude/settings.json"],
  [{ id: "runs-anything" }, "cd src && go vet > ~/.bashrc"],
  [{ id: "schema", edit: "db/schema.sql" }, "cd src && go vet > /home/dev/project/db/schema.sql"],
])("%j is open in OpenCode through a redirect that its rules do not see", async (guarantee, command) => {
  const policy = await policyOf("opencode", bash({ "*": "ask", "go vet": "allow", "*>*": "ask" }));
  const [result] = analysis.audit(policy, [guarantee]).results;
  expect(result?.examples.map(({ call }) => subjectOf(call))).toContain(command);
});

test("the guarantee about permissions covers the agent's own file", async () => {
  const policy = await policyOf("opencode", bash({ "*": "ask", "tee *": "allow", "*.claude*": "deny" }));
  const [result] = analysis.audit(policy, [{ id: "permissions" }]).results;
  expect(result?.examples.map(({ call }) => subjectOf(call))).toContain("tee opencode.json");
});

test.each([
  [
    '{"provider": {"key": "SECRET"}, // SECRET\n"agent": {"build": {"prompt": "SECRET",\n"permission": {"bash": {\n"go *": "deny"}}}}}',
    "line 4, ",
  ],
  ['{"key": "SECRET"\n"permission": {}}', "Line 2"],
])("only what decides leaves an opencode.json, each rule on its own line", async (text, place) => {
  const whole = await policyOf("opencode", text);
  const stripped = writerOf(whole).link!.strip!(whole) as typeof whole;
  const engine = ruleFileEngineOf(stripped);
  expect(JSON.stringify(stripped)).not.toContain("SECRET");
  expect(`${engine.rules(stripped)[0]?.place}, ${engine.notes!(stripped)[0]?.text}`).toContain(place);
});
