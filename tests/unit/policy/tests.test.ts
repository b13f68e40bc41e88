import { expect, test } from "vitest";
import { CLAUDE_EXAMPLE, exampleClaudePolicy } from "@/lib/engines/claude/example";
import { exampleHarnessPolicy } from "@/lib/engines/harness/example";
import { deciderFor, loadEngine } from "@/lib/engines/load";
import { traceToMarkdown } from "@/lib/formats/markdown";
import { runTests } from "@/lib/policy/run-tests";
import { otherSpellingsOf } from "@/lib/policy/spellings";
import { addTests, removeTests, rivalTest, saveTest } from "@/lib/policy/test-edits";
import { bashCall } from "@/lib/trace/call";
import { policyWith } from "./policies";

test.each([exampleClaudePolicy(), exampleHarnessPolicy()])("the tests of '$name' pass", async (policy) => {
  await loadEngine(policy);
  expect(runTests(policy.tests, deciderFor(policy)).map(({ passed }) => passed)).toEqual([true, true, true]);
});

test("each example call shows what its label says", () => {
  const decide = deciderFor(exampleClaudePolicy());
  expect(CLAUDE_EXAMPLE.calls.map(({ call }) => decide(call).outcome.decision)).toEqual([
    "ask",
    "ask",
    "ask",
    "allow",
    "ask",
    "deny",
    "ask",
  ]);
});

test("a test fails with its trace, or with the reason that it has none", () => {
  const tests = [bashCall("make"), bashCall("x".repeat(100_001))].map((call) => ({
    call,
    expect: "allow" as const,
  }));
  expect(runTests(tests, deciderFor(policyWith({})))).toMatchObject([
    { passed: false, trace: { outcome: { decision: "ask" } } },
    { passed: false, error: expect.stringContaining("limit of 100 kB") },
  ]);
});

test("saving a call as a test again updates its test and keeps the note", () => {
  const [make, ls] = [bashCall("make"), bashCall("ls")];
  const saved = addTests(policyWith({}), [
    { call: make, expect: "ask", note: "Slow." },
    { call: ls, expect: "allow" },
  ]);
  const again = addTests(saved, [{ call: bashCall("make"), expect: "allow" }]);
  expect(again.tests).toEqual([{ call: make, expect: "allow", note: "Slow." }, saved.tests[1]]);
  expect(removeTests(saveTest(again, { call: ls, expect: "deny" }, again.tests[1]), [0]).tests).toEqual([
    { call: ls, expect: "deny" },
  ]);
});

test("an edited test replaces itself and no other, wherever it stands by then", () => {
  const [a, b, c] = ["a", "b", "c"].map((command) => ({ call: bashCall(command), expect: "ask" as const }));
  const edited = { call: bashCall("b2"), expect: "deny" as const };
  const withTests = (...tests: (typeof a)[]) => addTests(policyWith({}), structuredClone(tests) as []);
  expect(saveTest(withTests(b, c), edited, b).tests).toEqual([edited, c]);
  expect(saveTest(withTests(a, c), edited, b).tests).toEqual([a, c, edited]);

  const forC = { ...edited, call: c!.call };
  expect([rivalTest(withTests(b, c), forC.call, b), rivalTest(withTests(b, c), b!.call, b)]).toEqual([
    c,
    undefined,
  ]);
  expect(saveTest(withTests(a, b, c), forC, b).tests).toEqual([a, forC]);
});

test("a command is respelt piped, redirected, quoted, wrapped and with a variable in front", () => {
  expect(otherSpellingsOf("git push # now").map(({ command }) => command.replace(" # now", ""))).toEqual([
    "git push | head",
    "git push > out.txt",
    "git push 2>&1",
    'git "push"',
    '"git" push',
    "timeout 30 git push",
    "env git push",
    "CI=1 git push",
    "MY_FLAG=1 git push",
    "pwd && git push",
    "(git push)",
    "bash -c 'git push'",
  ]);
});

test("one part of a line is respelt, a heredoc stays whole, and a broken command has no spellings", () => {
  expect(otherSpellingsOf("cd web && make", 10).map(({ command }) => command)).toContain(
    "cd web && CI=1 make",
  );
  expect(otherSpellingsOf("cat <<'EOF'\nhi\nEOF")[0]?.command).toBe("cat <<'EOF' | head\nhi\nEOF");
  expect(otherSpellingsOf("echo 'open")).toEqual([]);
});

test("a trace as Markdown holds the verdict, the rule, the parts and what lost", () => {
  const markdown = traceToMarkdown(deciderFor(exampleClaudePolicy())(CLAUDE_EXAMPLE.calls[0].call), {
    missed: [],
  });
  expect(markdown).toMatch(/^### Verdict: ask\n\n```sh\ngh api -X GET/);
  expect(markdown).toContain("The ask rule `Bash(gh api * -f *)` (project settings, line 11)");
  expect(markdown).toContain("- `jq '.items[].title'`: **allow**.");
  expect(markdown).toContain("- allow `Bash(gh api:*)` (project settings, line 4). It lost to");
  expect(markdown).toMatch(/Claude Code \d+\.\d+\.\d+, tool `Bash`, mode `default`/);
});

test("a command cannot break out of its Markdown code", () => {
  const markdown = traceToMarkdown(
    deciderFor(policyWith({}))(bashCall("make '\n```\n<img src=x>\u202E' && ls")),
    { missed: [] },
  );
  expect(markdown).toContain("````sh\nmake '\n```\n<img src=x>‹U+202E›' && ls\n````");
  expect(markdown).toContain("- ````make '⏎```⏎<img src=x>‹U+202E›'````:");
});
