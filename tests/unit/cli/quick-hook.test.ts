// The package answers the usual hook calls with small programs of their own, and hands the rest to the whole command line.
import { spawn, spawnSync } from "node:child_process";
import { readdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { installWhyask } from "../../support/terminal";
import { APPROVES, FAILS, standIn } from "../harness/stand-in";

const { program, openTerminal, remove } = await installWhyask();
afterAll(remove);

const folder = dirname(program);
const { cwd } = openTerminal();
const caches = () =>
  readdirSync(folder).flatMap((name) => (name.endsWith(".cache") ? join(folder, name) : []));
const permissions = {
  allow: ["Bash(gh *)", "PowerShell(gh *)"],
  ask: ["Bash(gh api *)", "PowerShell(gh api *)"],
};
const POLICIES = {
  "gate.json": {
    kind: "harness",
    harness: { dangerousPatterns: ["(?i)drop\\s+table", "curl"], allowlist: ["^touch "] },
  },
  "exceptions.json": {
    kind: "claude",
    settings: { project: { permissions } },
    exceptions: [{ ask: "Bash(gh api *)", except: "Bash(gh api user)" }],
  },
};
for (const [name, policy] of Object.entries(POLICIES))
  writeFileSync(join(cwd, name), JSON.stringify({ whyask: 1, ...policy }));

function hook(flags: string[], hook_event_name: string, command: string, tool_name = "Bash") {
  const input = JSON.stringify({ hook_event_name, tool_name, tool_input: { command } });
  const env = { HOME: dirname(cwd), WHYASK_MANAGED_SETTINGS: join(cwd, "none.json") } as never;
  const { status, stdout, stderr } = spawnSync(process.execPath, [program, "hook", ...flags], {
    cwd,
    env,
    input,
    encoding: "utf8",
  });
  return { status, stdout, stderr };
}

test.each(
  [
    ["gate.json", "PreToolUse", "ls | head", "Bash", '"allow"'],
    ["gate.json", "PreToolUse", "psql -c 'DROP  TABLE é'", "Bash", '"deny"'],
    ["gate.json", "PreToolUse", `curl ${"é".repeat(200_000)}`, "Bash", "longer than the limit"],
    ["gate.json", "PreToolUse", "touch a b", "Bash", '"allow"'],
    ["gate.json", "PermissionRequest", "ls", "Bash", "Its hook event is PreToolUse"],
    ["exceptions.json", "PermissionRequest", "gh api user", "Bash", '"allow"'],
    ["exceptions.json", "PermissionRequest", "gh api user", "PowerShell", ""],
    ["exceptions.json", "PreToolUse", "ls", "Bash", "Its hook event is PermissionRequest"],
  ].map(([policy, event, command, tool, says]) => ({ policy, event, command, tool, says })),
)(
  "$policy answers $event for $tool $command as the whole command line does",
  ({ policy, event, command, tool, says }) => {
    // No install spells the flag with `=`, so that takes the long way.
    const whole = hook([`--policy=${policy}`], event, command, tool);
    expect(whole.stdout + whole.stderr).toContain(says);
    expect(hook(["--policy", policy], event, command, tool)).toEqual(whole);
  },
);

test("the compiled form is kept, and one that is cut short or is no cache at all changes no answer", () => {
  const ask = () => hook(["--policy", "gate.json"], "PreToolUse", "curl a");
  caches().forEach((path) => rmSync(path));
  const first = ask();
  expect([first.stdout, caches().length]).toEqual([expect.stringContaining('"deny"'), 1]);
  expect(ask()).toEqual(first);
  truncateSync(caches()[0], 5000);
  expect(ask()).toEqual(first);
  writeFileSync(caches()[0], "x");
  expect(ask()).toEqual(first);
});

test("the model guardian is reached from the cached program too", async () => {
  const harness = { guardian: { kind: "model" } };
  writeFileSync(join(cwd, "model.json"), JSON.stringify({ whyask: 1, kind: "harness", harness }));
  const { env, requests } = await standIn(APPROVES, FAILS);
  const decisions = [];
  for (const command of ["make", "make all"]) {
    const args = [program, "hook", "--policy", "model.json", "--unattended"];
    const child = spawn(process.execPath, args, { cwd, env: { HOME: dirname(cwd), ...env } as never });
    child.stdin.end(JSON.stringify({ tool_name: "Bash", tool_input: { command } }));
    decisions.push(JSON.parse(await text(child.stdout)).hookSpecificOutput.permissionDecision);
  }
  expect([decisions, requests.length]).toEqual([["allow", "deny"], 2]);
});
