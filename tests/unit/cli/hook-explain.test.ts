import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "./scratch";

const SETTINGS = ".claude/settings.json";
const permissions = { ask: ["Bash(git push *)"], deny: ["Bash(curl *)"] };
const hookOn = (matcher: string) => ({
  PreToolUse: [{ matcher, hooks: [{ type: "command", command: "rewrite" }] }],
});

function explained(files: Record<string, unknown> = {}) {
  const place = scratch();
  for (const [name, content] of Object.entries({ [SETTINGS]: { permissions }, ...files }))
    place.write(name, content);
  return (tool_input: object, fields = {}) => {
    const input = JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input, ...fields });
    const { code, stdout } = place.whyask(["hook", "--explain"], { input });
    expect(code).toBe(0);
    return stdout && JSON.parse(stdout).hookSpecificOutput;
  };
}

test("it adds the reason to the description, keeps the rest of the input, and decides nothing", () => {
  const input = { command: "git push", timeout: 5, dangerouslyDisableSandbox: true };
  expect(explained()({ ...input, description: "Push" })).toEqual({
    hookEventName: "PreToolUse",
    updatedInput: {
      ...input,
      description: expect.stringMatching(/^Push · whyask: .*Bash\(git push \*\).*line 4/),
    },
  });
});

test("it says nothing of a call that runs, is denied, goes to the classifier or is no command", () => {
  const send = explained();
  expect([
    send({ command: "ls" }),
    send({ command: "curl a" }),
    send({ command: "make" }, { permission_mode: "auto" }),
    send({ file_path: "/etc/passwd" }, { tool_name: "Read" }),
  ]).toEqual(["", "", "", ""]);
  expect(send({ command: "git push" }, { permission_mode: "auto" })).toHaveProperty("updatedInput");
});

test.each([
  ["a rule reads the description", { [SETTINGS]: { permissions: { deny: ["Bash(description:*whyask*)"] } } }],
  ["another hook may rewrite the command", { [SETTINGS]: { hooks: hookOn("Edit|Bash") } }],
  ["a skill has such a hook", { ".claude/skills/a/SKILL.md": "---\nhooks:\n  PreToolUse: []\n---\n" }],
])("it stays out where %s", (_, files) => {
  expect(explained(files)({ command: "make" })).toBe("");
});

test("a hook for other tools does not keep it out", () => {
  expect(explained({ [SETTINGS]: { hooks: hookOn("Edit|Write") } })({ command: "make" })).toHaveProperty(
    "updatedInput",
  );
});

test.each([
  [[], "{"],
  [[], '{"tool_name":"Bash","tool_input":{"command":"make"},"permission_mode":"new"}'],
  [[], '{"hook_event_name":"PermissionRequest","tool_name":"Bash","tool_input":{}}'],
  [["--policy", "a.json"], "{}"],
])("with %j and %s it fails without the exit code that blocks a call", (flags, input) => {
  expect(scratch().whyask(["hook", "--explain", ...flags], { input })).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("The call is not explained."),
  });
});

describe("apply --explain", () => {
  test("installs it once in the user's settings, where it adds no caveat, and undo takes it out", () => {
    const { whyask, write } = scratch();
    const path = write("../.claude/settings.json", { model: "opus", hooks: { Stop: [] } });
    const before = readFileSync(path, "utf8");
    whyask(["apply", "--explain", "--command", "/old/whyask"]);
    whyask(["apply", "--explain"]);
    expect(whyask(["apply", "--explain"]).stdout).toContain("already holds");
    const command = "whyask hook --explain || exit 1";
    expect(JSON.parse(readFileSync(path, "utf8"))).toEqual({
      model: "opus",
      hooks: { Stop: [], PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command }] }] },
    });
    expect(whyask(["check", "make"]).stdout).not.toContain("hook");
    whyask(["undo", "1"]);
    expect(readFileSync(path, "utf8")).toBe(before);
  });

  test("makes the file where there is none, and leaves a broken one alone", () => {
    const { whyask, write, home } = scratch();
    expect(whyask(["apply", "--explain"]).code).toBe(0);
    expect(readFileSync(join(home, ".claude/settings.json"), "utf8")).toContain("hook --explain");
    const path = write(SETTINGS, "{");
    expect([whyask(["apply", "--explain", "--source", "project"]).code, readFileSync(path, "utf8")]).toEqual([
      2,
      "{",
    ]);
  });
});
