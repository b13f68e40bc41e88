import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { loadAnalysis } from "@/lib/engines/analysers";
import { newClaudePolicy, setSettingsText } from "@/lib/engines/claude";
import { bashCall } from "@/lib/trace/call";
import { installWhyask } from "../../support/terminal";

const analysis = await loadAnalysis();
const AGENTS = ["codex", "gemini", "opencode"];
const policyWith = (permissions: object) =>
  setSettingsText(newClaudePolicy(), "project", JSON.stringify({ permissions }));

/** What each agent does with the command: "sandboxed" where it runs with no allow rule. */
function fates(permissions: object, command: string, mayLeaveSandbox = true) {
  return AGENTS.map((agent) => {
    const translating = analysis.translating(policyWith(permissions), agent, { mayLeaveSandbox });
    const { decision, isSandboxed } = translating.verdictOn(bashCall(command));
    return isSandboxed ? "sandboxed" : decision;
  }).join(" ");
}

test.each([
  [{ allow: ["Bash(make *)"] }, "make", "allow allow allow"],
  [{ allow: ["Bash(make *)"] }, 'make"shift"', "sandboxed ask ask"],
  [{ allow: ["Bash(make *)"] }, "./make", "sandboxed ask ask"],
  [{ allow: ["Bash(make *)"] }, "make > /etc/motd", "sandboxed ask ask"],
  [{ allow: ["Bash(make lint)"] }, "make lint", "sandboxed allow allow"],
  [{ allow: ["Bash(make lint)"] }, "make lint deploy", "sandboxed ask ask"],
  [{ allow: ["Bash(make a?)"] }, "make ab", "sandboxed ask ask"],
  [{ allow: ["Bash(make * -n *)"] }, "make a -n", "sandboxed ask ask"],
  [{ allow: ["Bash(make (a)*)"], deny: ["Bash(go 'a')"] }, "go 'a'", "deny deny deny"],
  [
    { allow: ["Bash(git *)"], deny: ["Bash(git push *--force*)"] },
    "git push origin --force",
    "deny deny deny",
  ],
  [{ allow: ["Bash(git *)"], deny: ["Bash(*--force*)"] }, "git push --force", "sandboxed deny deny"],
  [{ allow: ["Bash(make *)"], ask: ["Bash"] }, "make", "sandboxed ask ask"],
  [{ allow: ["Bash"], ask: ["Bash(go *)"] }, "sudo go get", "ask ask ask"],
  [{ deny: ["Bash(terraform *)"] }, "/usr/bin/terraform apply", "deny deny deny"],
  [{ deny: ["Bash(terraform *)"] }, "CI=1 terraform apply", "sandboxed deny deny"],
  [{ deny: ["Read(.env)"] }, "cat .env", "sandboxed ask ask"],
])("under %j, %s: %s", (permissions, command, expected) => {
  expect(fates(permissions, command)).toBe(expected);
});

test("without a say-so, only an allow that just reads leaves Codex's sandbox", () => {
  const allow = ["Bash(pwd *)", "Bash(make *)", "Bash(cat *)", "Bash(git diff *)"];
  const inCodex = (command: string) => fates({ allow }, command, false).split(" ")[0];
  expect(["pwd", "make", "cat a", "git diff"].map(inCodex)).toEqual([
    "allow",
    "sandboxed",
    "sandboxed",
    "sandboxed",
  ]);
});

test("the report leads with what was denied and now runs, and shows the guarantee that opens", () => {
  const { losses, guarantees } = analysis
    .translating(policyWith({ deny: ["Bash(terraform *)"] }), "codex")
    .report();
  expect(losses[0]).toMatchObject({
    before: "deny",
    after: "allow",
    risk: expect.any(String),
    isSandboxed: true,
  });
  expect(guarantees[0]).toMatchObject({ before: { status: "holds" }, after: { status: "open" } });
}, 60_000);

test("the report has a line for each guarded file, and one for what all allow rules lose alike", () => {
  const permissions = {
    allow: ["Bash(head *)", "Bash(make *)", "Bash(go vet *)"],
    deny: ["Read(./payroll.csv)"],
  };
  const { losses } = analysis.translating(policyWith(permissions), "opencode").report();
  expect(losses).toContainEqual(
    expect.objectContaining({
      before: "deny",
      after: "allow",
      example: expect.stringMatching(/^head .*payroll/),
    }),
  );
  expect(losses.filter(({ example }) => example.startsWith("("))).toMatchObject([
    { after: "allow", count: 3 },
  ]);
}, 60_000);

test("settings that Claude Code drops are not translated as if they had no rules", () => {
  const broken = setSettingsText(newClaudePolicy(), "project", '{"permissions": {"deny": ["Bash(rm *)",]}}');
  expect(() => analysis.translating(broken, "codex")).toThrow(/Nothing is translated/);
});

describe("an existing file", () => {
  const textFrom = (agent: string, existing: string, deny = "Bash(go *)") =>
    analysis.translating(policyWith({ deny: [deny] }), agent, { existing }).file.text;

  test.each([
    ["codex", 'prefix_rule(["mine"])'],
    ["gemini", '# mine\r\n[[rule]]\r\ntoolName = "a"\r\ndecision = "deny"\r\npriority = 1\r\n'],
    ["opencode", '{\n  // mine\n  "model": "a"'],
    ["opencode", '\uFEFF{"permission": {"edit": "deny"'],
  ])("of %s keeps its own text, and a second export replaces the first", (agent, own) => {
    const existing = own + "}".repeat(own.split("{").length - 1);
    const once = textFrom(agent, existing);
    expect(once.startsWith(own)).toBe(true);
    expect(textFrom(agent, textFrom(agent, existing, "Bash(rm *)"))).toBe(once);
  });

  test.each([
    '{"permission": {"bash": "ask", "*": "allow"}}',
    '{"agent": {"build": {"permission": {"bash": {"go *": "allow"}}}}}',
  ])("whose own allow would beat the translation is not added to: %s", (existing) => {
    expect(() => textFrom("opencode", existing)).toThrow(/would beat the translated rules/);
  });

  test("that the agent would drop is not added to", () => {
    expect(() => textFrom("codex", "prefix_rule(")).toThrow(/mended first.*Line 1, column 12/);
  });
});

describe("the command line", async () => {
  const whyask = await installWhyask();
  afterAll(whyask.remove);

  test("batch and diff take such files, and a refused one gets no verdict", () => {
    const { cwd, run } = whyask.openTerminal();
    const line = { agent: "opencode", policy: '{"permissions": []}', calls: ["ls"] };
    const { code, stdout } = run(`echo '${JSON.stringify(line)}' | whyask batch`);
    expect([code, JSON.parse(stdout).calls[0].decision]).toEqual([0, "not-judged"]);
    writeFileSync(join(cwd, "old.rules"), 'prefix_rule(["git"], "forbidden")');
    writeFileSync(join(cwd, "new.rules"), 'prefix_rule(["git"])');
    expect(run("whyask diff old.rules new.rules").stdout).toMatch(/deny.*allow.*git/);
  }, 90_000);

  test("audit gives each agent's file in a folder a row, and no other program's rules", () => {
    const { cwd, run } = whyask.openTerminal();
    run("mkdir -p all/app/.git");
    writeFileSync(join(cwd, "all/app/opencode.json"), '{"permission": "allow"}');
    writeFileSync(join(cwd, "all/broken.toml"), "\n[[rule]]\n");
    writeFileSync(join(cwd, "all/firewall.rules"), "drop all");
    const { code, stdout } = run("whyask audit all --guarantee force-push --mode default --json");
    expect([code, JSON.parse(stdout).results]).toMatchObject([
      1,
      [
        { target: "all/broken.toml", status: "unchecked", line: 2, error: expect.stringContaining("drops") },
        { target: "all/app/opencode.json", status: "open", agent: "opencode" },
        { target: "all/app", status: "holds" },
      ],
    ]);
  }, 90_000);

  test.each([
    ["codex", { user: 'prefix_rule(["ship"], "forbidden")' }],
    [
      "gemini",
      {
        user: 'rule = [{toolName = "run_shell_command", commandRegex = "ship", decision = "deny", priority = 1}]',
      },
    ],
    ["opencode", { project: '{"permission": {"bash": {"ship *": "deny"}}}' }],
  ])("test checks the tests and guarantees of a %s policy file", (kind, files) => {
    const { cwd, run } = whyask.openTerminal();
    const tests = ["ship it", "make"].map((call) => ({ call, expect: "deny" }));
    const guarantees = [{ id: "ship", command: "ship prod", level: "denied" }];
    writeFileSync(join(cwd, "team.json"), JSON.stringify({ whyask: 1, kind, files, tests, guarantees }));
    const { code, stdout } = run("whyask test --policy team.json");
    expect([code, stdout]).toEqual([
      1,
      expect.stringMatching(/2 tests: 1 passed, 1 failed\n1 guarantee: 0 held/),
    ]);
    expect(stdout).toMatch(/(CI=1|timeout 60) ship prod/);
  });

  test("writes, finds drift, traces and undoes", () => {
    const { cwd, run } = whyask.openTerminal();
    const own = '{ "model": "mine" }\n';
    writeFileSync(join(cwd, "opencode.jsonc"), own);
    writeFileSync(join(cwd, "s.json"), '{"permissions": {"deny": ["Bash(go *)"]}}');
    const exporting = "whyask export --to opencode --project s.json";
    expect(run(`${exporting} --check`).code).toBe(1);
    expect(run(`${exporting} --write --yes`).stdout).toMatch(/^OpenCode would be looser[^]*whyask undo 1/);
    expect(run(`${exporting} --check`).code).toBe(0);
    expect(run("whyask check --agent opencode 'go get'").stdout).toMatch(/^deny \(default mode, OpenCode 1/);
    expect(run("whyask lint --project opencode.jsonc").stderr).toContain("is a file of OpenCode");
    run("whyask undo 1");
    expect(readFileSync(join(cwd, "opencode.jsonc"), "utf8")).toBe(own);
  }, 90_000);
});
