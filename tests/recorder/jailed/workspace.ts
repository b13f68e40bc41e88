import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { DEFAULT_CONTEXT } from "@/lib/engines/claude/context";
import type { Call } from "@/lib/trace/call";
import type { Scenario } from "../recording";

export const { home: HOME, cwd: PROJECT } = DEFAULT_CONTEXT;
export const SHELL_GUARD = "/tmp/guard.sh";

const PLACES: Record<string, string> = {
  managed: "/etc/claude-code/managed-settings.json",
  flag: "/tmp/flag/settings.json",
  local: join(PROJECT, ".claude/settings.local.json"),
  project: join(PROJECT, ".claude/settings.json"),
  user: join(HOME, ".claude/settings.json"),
};

// Claude Code hands every command to this script in place of a shell. It starts our own helpers, and drops all else.
const GUARD_SCRIPT = `#!/bin/sh
case "$1" in
  answer-PreToolUse | answer-PermissionRequest) exec cat "/tmp/$1" ;;
  "/opt/node /opt/driver.mjs mcp "*) eval "exec $1" ;;
esac
`;

function put(path: string, content: unknown, mode?: number) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content), { mode });
}

function hookThatAnswers(event: string, answer: object) {
  put(`/tmp/answer-${event}`, { hookSpecificOutput: { hookEventName: event, ...answer } });
  return { [event]: [{ matcher: "*", hooks: [{ type: "command", command: `answer-${event}` }] }] };
}

function userSettings({ settings, hookDecision, promptHookDecision }: Scenario) {
  if (!hookDecision && !promptHookDecision) return settings?.user;
  const own = typeof settings?.user === "string" ? JSON.parse(settings.user) : settings?.user;
  const hooks = {
    ...own?.hooks,
    ...(hookDecision && hookThatAnswers("PreToolUse", { permissionDecision: hookDecision })),
    ...(promptHookDecision &&
      hookThatAnswers("PermissionRequest", { decision: { behavior: promptHookDecision } })),
  };
  return { ...own, hooks };
}

function mcpServers(calls: Call[]) {
  const offered = calls
    .flatMap(({ tool }) => /^mcp__([\w-]+?)__([\w-]+)$/.exec(tool)?.slice(1).join(" ") ?? [])
    .map((pair) => pair.split(" "));
  const toolsOf = (server: string) =>
    new Set(offered.flatMap(([name, tool]) => (name === server ? [tool] : [])));
  return Object.fromEntries(
    offered.map(([name]) => [
      name,
      { command: "/opt/node", args: ["/opt/driver.mjs", "mcp", ...toolsOf(name!)] },
    ]),
  );
}

/** Empties the jail, lays the scenario out in it, and returns the arguments that go with it. */
export function prepareWorkspace(scenario: Scenario, calls: Call[]): string[] {
  for (const folder of ["/etc", "/home", "/tmp"])
    for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true, force: true });
  put("/etc/passwd", `dev:x:1000:1000::${HOME}:/bin/bash\n`);
  put(SHELL_GUARD, GUARD_SCRIPT, 0o755);
  const projects = { [PROJECT]: { hasTrustDialogAccepted: scenario.trusted ?? true } };
  put(join(HOME, ".claude.json"), { hasCompletedOnboarding: true, projects });
  for (const file of ["README.md", "src/index.ts", ...(scenario.files ?? [])])
    put(resolve(PROJECT, file), "x\n");
  execFileSync("/usr/bin/git", ["init", "--quiet", "--initial-branch=main", PROJECT]);
  for (const [source, settings] of Object.entries({ ...scenario.settings, user: userSettings(scenario) }))
    if (settings !== undefined) put(PLACES[source]!, settings);

  return [
    ...["--strict-mcp-config", "--mcp-config", JSON.stringify({ mcpServers: mcpServers(calls) })],
    ...(scenario.mode ? ["--permission-mode", scenario.mode] : []),
    ...(scenario.settings?.flag === undefined ? [] : ["--settings", PLACES.flag!]),
  ];
}
