import { expect, test } from "vitest";
import { scratch } from "./scratch";

const GH_API = { permissions: { allow: ["Bash(gh api:*)"], ask: ["Bash(gh api * -f *)"] } };
const SEARCH = "gh api -X GET search/issues -f q=bug";

test("check prints the verdict, its rule, what lost and the order of checks, without colour in a pipe", () => {
  const { write, whyask } = scratch();
  const { code, stdout, stderr } = whyask([
    "check",
    "--user",
    write("u.json", GH_API),
    "--mode",
    "default",
    `${SEARCH} | wc -l`,
  ]);
  expect([code, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(
    /^ask \(default mode, Claude Code [\d.]+\)\nThe ask rule `Bash\(gh api \* -f \*\)` \(user settings, line 7\)/,
  );
  expect(stdout).toMatch(
    /Parts\n[^]*allow +wc -l\n[^]*lost\n {2}allow Bash\(gh api:\*\)[^]*Order of checks\n[^]*> .*: ask\n[^]*Allow · prefix \(matches, lost to 5\)/,
  );
  expect(stdout).not.toContain("\x1b");
});

test("check --json prints the verdict and the trace", () => {
  const { write, whyask } = scratch();
  expect(
    JSON.parse(whyask(["check", "--json", "--project", write("p.json", GH_API), SEARCH]).stdout),
  ).toMatchObject({
    decision: "ask",
    rule: "Bash(gh api * -f *)",
    tier: "prefix",
    lost: ["Bash(gh api:*)"],
    trace: { engine: "claude" },
  });
});

test("with no file named the usual places are read, and with one named they are not", () => {
  const { root, write, whyask } = scratch();
  const places = {
    managed: `${root}/managed.json`,
    local: ".claude/settings.local.json",
    project: ".claude/settings.json",
    user: "../.claude/settings.json",
  };
  for (const path of Object.values(places)) write(path, { permissions: { ask: ["Bash(make)"] } });
  const sources = (...flags: string[]) =>
    JSON.parse(whyask(["check", "--json", ...flags, "make"]).stdout).trace.matches.map(
      ({ rule }: { rule: { source: string } }) => rule.source,
    );
  expect(sources().sort()).toEqual(Object.keys(places).sort());
  expect(sources("--flag", places.user)).toEqual(["flag"]);
});

test("check says when Claude Code would ignore a file", () => {
  const { write, whyask } = scratch();
  const file = write("p.json", '{"permissions": {"deny": ["Bash(ls)",]}}');
  expect(whyask(["check", "--project", file, "ls"]).stdout).toMatch(
    /^allow[^]*ignores all of the project settings. Line 1, column 37/,
  );
});

test("check judges other tools, and harness policies", () => {
  const { write, whyask } = scratch();
  const settings = write("p.json", { permissions: { deny: ["Read(.env)"] } });
  expect(whyask(["check", "--project", settings, "--tool", "Read", ".env"]).stdout).toMatch(/^deny/);
  const gate = write("gate.json", { whyask: 1, kind: "harness" });
  expect(whyask(["check", "--policy", gate, "--mode", "auto-accept", "--markdown", "make"]).stdout).toMatch(
    /^### Verdict: allow/,
  );
});

test("a command cannot steer the terminal", () => {
  const { stdout } = scratch().whyask(["check", "ls && make '\x1b[2J\u202E'"]);
  expect(stdout).toContain("make '‹U+001B›[2J‹U+202E›'");
  expect(stdout).not.toMatch(/[\x1b\u202E]/);
});

test.each([
  [["git", "push"], "Put the whole command in quotes"],
  [[], "COMMAND is missing"],
  [["--mode", "yolo", "ls"], '--mode cannot be "yolo"'],
  [["x".repeat(100_001)], "longer than the limit of 100 kB"],
])("check refuses bad input with the cause (%#)", (args, cause) => {
  expect(scratch().whyask(["check", ...args])).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});

test.each(["shell", "bash", "Monitor"])(
  "check and batch give a harness the same command of the tool %s",
  (tool) => {
    const { write, whyask } = scratch();
    const policy = write("gate.json", { whyask: 1, kind: "harness" });
    const checked = whyask(["check", "--json", "--policy", policy, "--tool", tool, "sudo ls"]);
    const input = JSON.stringify({ harness: {}, calls: [{ tool, input: { command: "sudo ls" } }] });
    const [batched] = JSON.parse(whyask(["batch"], { input }).stdout).calls;
    expect(batched.decision).toBe("deny");
    expect(JSON.parse(checked.stdout)).toMatchObject(batched);
  },
);

test("to Claude Code, a tool named shell is one like any other", () => {
  const { whyask } = scratch();
  const permissions = { allow: ["Bash"], deny: ["Bash(sudo *)", "shell(command:rm *)"] };
  const calls = ["sudo ls", "rm x"].map((command) => ({ tool: "shell", input: { command } }));
  const input = JSON.stringify({ mode: "default", settings: { user: { permissions } }, calls });
  expect(JSON.parse(whyask(["batch"], { input }).stdout).calls).toEqual([
    { decision: "ask", lost: [] },
    { decision: "deny", rule: "shell(command:rm *)", lost: [] },
  ]);
});

test("check marks every reason, names the rule that would help, and takes a hook's answer", () => {
  const { whyask, write } = scratch();
  const settings = write("s.json", { permissions: { allow: ["Bash(npm run:*)", "Write(out)"] } });
  const check = (...args: string[]) => whyask(["check", "--project", settings, ...args]);

  const { stdout } = check("--mode", "default", "npm run lint > out && make");
  expect(stdout).toContain("Your allow rule `Write(out)`");
  expect(stdout).toMatch(/npm run lint > out && make\n +\^{3}\n[^]*&& make\n +\^{4}\n/);

  const suspended = JSON.parse(check("--mode", "auto", "--json", "npm run lint").stdout);
  expect(suspended.why).toContain("auto mode suspends it");
  expect(suspended.advice).toMatchObject({ source: "project", rules: ["Bash(npm run lint)"] });

  expect(check("--mode", "default", "--hook", "allow", "make").stdout).toMatch(/^allow/);
  expect(check("--mode", "default", "--prompt-hook", "deny", "make").stdout).toMatch(/^deny/);
  expect(check("--hook", "maybe", "make")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("allow, ask, deny"),
  });
});
