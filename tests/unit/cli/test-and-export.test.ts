import { expect, test } from "vitest";
import { writePolicyFile } from "@/lib/formats/policy-file";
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
