import { expect, test } from "vitest";
import { writePolicyFile } from "@/lib/formats/policy-file";
import { exportSettings } from "@/lib/index";
import { FROZEN_CLAUDE, FROZEN_HARNESS } from "../policy/frozen";
import { scratch } from "./scratch";

test.each([
  [FROZEN_CLAUDE, "2 tests: 2 passed, 0 failed\n"],
  [FROZEN_HARNESS, "1 test: 1 passed, 0 failed\n"],
])("test exits 0 when the tests of a $kind policy pass", (policy, stdout) => {
  const { write, whyask } = scratch();
  expect(whyask(["test", "--policy", write("p.json", writePolicyFile(policy))])).toEqual({
    code: 0,
    stdout,
    stderr: "",
  });
});

test("test with a settings file tests that file alone, and exits 1 with each failure's cause", () => {
  const { write, whyask } = scratch();
  const args = [
    "test",
    "--policy",
    write("p.json", writePolicyFile(FROZEN_CLAUDE)),
    "--project",
    write("s.json", { permissions: { ask: ["Bash(gh *)"] } }),
  ];
  const { code, stdout } = whyask(args);
  expect(code).toBe(1);
  expect(stdout).toContain(
    "FAIL gh api user\n     A read.\n     Expected allow, got ask in default mode. The ask rule `Bash(gh *)`",
  );
  expect(JSON.parse(whyask([...args, "--json"]).stdout)).toMatchObject({
    passed: 0,
    failed: 2,
    tests: [{ expect: "allow", decision: "ask", passed: false }, { decision: "allow" }],
  });
});

test("a policy without tests does not pass for green", () => {
  const { write, whyask } = scratch();
  write("p.json", { whyask: 1, kind: "claude" });
  expect(whyask(["test", "--policy", "p.json"])).toEqual({
    code: 2,
    stdout: "",
    stderr: "whyask: p.json has no tests.\n",
  });
});

test("export prints a source's exact text, and names the sources when one is missing", () => {
  const { write, whyask } = scratch();
  const args = ["export", "--policy", write("p.json", writePolicyFile(FROZEN_CLAUDE)), "--source"];
  expect(whyask([...args, "user"])).toEqual({ code: 0, stdout: FROZEN_CLAUDE.settings.user, stderr: "" });
  expect(whyask([...args, "local"])).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("no local settings. It has: project, user."),
  });
});

test("export of a harness policy installs the hook with the given program", () => {
  const { write, whyask } = scratch();
  write("gate.json", writePolicyFile(FROZEN_HARNESS));
  const { hooks } = JSON.parse(
    whyask(["export", "--policy", "gate.json", "--command", "/opt/whyask"]).stdout,
  );
  expect(hooks.PreToolUse[0].hooks).toEqual([
    {
      type: "command",
      command: '/opt/whyask hook --policy "$CLAUDE_PROJECT_DIR"/gate.json',
      onFailure: "block",
    },
  ]);
});

test("a harness policy with an invalid regex is not exported, by the command line or the library", () => {
  const { write, whyask } = scratch();
  const broken = { ...FROZEN_HARNESS, harness: { ...FROZEN_HARNESS.harness, allowlist: ["("] } };
  expect(whyask(["export", "--policy", write("gate.json", writePolicyFile(broken))])).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(/not exported.*allowlist, row 1/),
  });
  expect(() => exportSettings(broken, "project")).toThrow(/allowlist, row 1/);
});

test("an export for user settings names the policy in full, and says that whyask must be installed", () => {
  const { write, whyask } = scratch();
  const policy = write("gate.json", writePolicyFile(FROZEN_HARNESS));
  const { stdout, stderr } = whyask(["export", "--policy", "gate.json", "--source", "user"]);
  expect(stdout).toContain(`"whyask hook --policy ${policy}"`);
  expect(stderr).toMatch(/whyask must be installed.*npm install/);
});

test.each([
  ["project", "npx --no whyask@1", 'npx --no whyask@1 hook --policy "$CLAUDE_PROJECT_DIR"/p.json'],
  ["project", 'node "my tools/w.js"', `node "$CLAUDE_PROJECT_DIR"/'my tools/w.js' hook`],
  ["user", "/my tools/whyask", `'/my tools/whyask' hook --policy "$HOME"/p.json`],
  ["managed", "whyask", "whyask hook --policy /etc/claude-code/p.json"],
] as const)("in %s settings, the program %j makes the hook %j", (source, program, command) => {
  const { text } = exportSettings(FROZEN_HARNESS, source, { program, policyFile: "p.json" });
  expect(JSON.parse(text).hooks.PreToolUse[0].hooks[0].command).toContain(command);
});

test("a program that is more than one plain command is refused", () => {
  expect(() => exportSettings(FROZEN_HARNESS, "project", { program: "a; b", policyFile: "p" })).toThrow(
    /one plain command/,
  );
});
