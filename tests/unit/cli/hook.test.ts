import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "./scratch";

function hooked(event: string, policy: object) {
  const place = scratch();
  place.write("policy.json", { whyask: 1, ...policy });
  const send = (command: string, fields = {}, { flags = [] as string[], env = {} } = {}) => {
    const input = JSON.stringify({
      hook_event_name: event,
      tool_name: "Bash",
      tool_input: { command },
      cwd: place.cwd,
      ...fields,
    });
    const { code, stdout, stderr } = place.whyask(["hook", "--policy", "policy.json", ...flags], {
      input,
      env,
    });
    return { code, stderr, answer: stdout === "" ? undefined : JSON.parse(stdout).hookSpecificOutput };
  };
  return { ...place, send };
}

describe("PreToolUse", () => {
  const gate = (harness = {}) => hooked("PreToolUse", { kind: "harness", harness });

  test.each([
    ["ls", "allow"],
    ["ls && npm install", "ask"],
    ["rm -fr x", "deny"],
  ])("%j gets %s, with a reason", (command, permissionDecision) => {
    expect(gate().send(command)).toEqual({
      code: 0,
      stderr: "",
      answer: {
        hookEventName: "PreToolUse",
        permissionDecision,
        permissionDecisionReason: expect.stringMatching(/\.$/),
      },
    });
  });

  test.each([
    ["TodoWrite", "allow"],
    ["ToolSearch", "allow"],
    ["AskUserQuestion", undefined],
    ["Skill", "ask"],
  ])("the tool %s gets the answer %s", (tool_name, decision) => {
    const { code, answer } = gate().send("", { tool_name, tool_input: {} });
    expect([code, answer?.permissionDecision]).toEqual([0, decision]);
  });

  test("unattended, the guardian answers an ask, in the event's working directory", () => {
    const { send } = gate({ mode: "full-auto" });
    const decisionIn = (cwd: string) =>
      send("rm -rf /nowhere/a/build", { cwd }, { flags: ["--unattended"] }).answer.permissionDecision;
    expect([decisionIn("/nowhere/a"), decisionIn("/nowhere/b")]).toEqual(["allow", "deny"]);
  });

  test("an edit that it allows can be undone", () => {
    const { send, write, whyask } = gate({ mode: "auto-accept" });
    const file_path = write("a.txt", "old");
    expect(send("", { tool_name: "Write", tool_input: { file_path } }).answer.permissionDecision).toBe(
      "allow",
    );
    write("a.txt", "new");
    whyask(["undo"]);
    expect(readFileSync(file_path, "utf8")).toBe("old");
  });

  test("a broken policy or event exits 2, which blocks the call", () => {
    const { send, write, whyask } = gate({ allowlist: ["("] });
    expect(send("ls")).toEqual({ code: 2, stderr: expect.stringContaining("allowlist, row 1") });
    write("policy.json", "{");
    expect(send("ls")).toEqual({ code: 2, stderr: expect.stringContaining("not valid JSON") });
    expect(send("ls", { tool_input: null })).toEqual({
      code: 2,
      stderr: expect.stringContaining("tool_input"),
    });
    expect(whyask(["hook", "--policy", "policy.json"], { input: "ls" })).toMatchObject({
      code: 2,
      stdout: "",
    });
  });
});

describe("PermissionRequest", () => {
  const READ = "gh api -X GET search/issues -f q=a";
  const permissions = { allow: ["Bash(gh api *)"], ask: ["Bash(gh api * -f *)"] };
  const exceptions = [{ ask: "Bash(gh api * -f *)", except: "Bash(gh api -X GET *)" }];
  const excepting = () =>
    hooked("PermissionRequest", { kind: "claude", settings: { project: { permissions } }, exceptions });
  const SILENCE = { code: 0, stderr: "" };

  test("it approves a prompt whose only reason is the excepted rule", () => {
    expect(excepting().send(READ, { permission_mode: "auto" }).answer).toEqual({
      hookEventName: "PermissionRequest",
      decision: { behavior: "allow" },
    });
  });

  test.each(["gh api repos/a/b/issues -f a=b", `${READ}; ls`, `${READ} > a`, `${READ}$(id)`, "ls"])(
    "it leaves the prompt for %j",
    (command) => {
      expect(excepting().send(command)).toEqual(SILENCE);
    },
  );

  test("an ask rule in a settings file that the policy has never seen keeps its prompt", () => {
    const { send, write, cwd } = excepting();
    write(".claude/settings.json", {
      permissions: { ...permissions, ask: [...permissions.ask, "Bash(gh *)"] },
    });
    expect(send(READ)).toEqual(SILENCE);
    expect(send(READ, { cwd: join(cwd, "src") }, { env: { CLAUDE_PROJECT_DIR: cwd } })).toEqual(SILENCE);
  });

  test("an error leaves the prompt standing", () => {
    const { send, write } = excepting();
    const failure = { code: 1, stderr: expect.stringContaining("The prompt stands.") };
    expect(send(READ, { permission_mode: "new-mode" })).toEqual(failure);
    write("policy.json", "{");
    expect(send(READ)).toEqual(failure);
  });
});
