import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Call } from "../../../../../trace/call";
import { API_KEY, FLAG_FILE, HOME, layOut, put } from "../layout";
import type { Scenario } from "../recording";

export const SHELL_GUARD = "/tmp/guard.sh";
const SHELL_FOLDER = "/tmp/shell-folder";
export const HOOK_EVENTS = "/tmp/hook-events.jsonl";
const WHYASK = "/opt/node /opt/whyask/whyask.js";
const POLICY_FILE = ".claude/whyask.json";
/** As `whyask export` spells it. The guard knows our hooks by their exact text, so no other command can pass for one. */
const HOOK_WITH_POLICY = `whyask hook --policy "$CLAUDE_PROJECT_DIR"/${POLICY_FILE}`;
const KEPT_EVENTS = ["PreToolUse", "PermissionRequest", "Notification", "PostToolUse"];

// Claude Code hands every command to this script in place of a shell. It starts our own helpers, and drops all else.
// Each command ends by writing the shell's folder to a file, and only that much is imitated.
const GUARD_SCRIPT = `#!/bin/sh
case "$1" in
  answer-PreToolUse | answer-PermissionRequest | answer-Notification) exec cat "/tmp/$1" ;;
  "whyask hook --explain || exit 1") exec ${WHYASK} hook --explain ;;
  '${HOOK_WITH_POLICY}') exec ${WHYASK} hook --policy "$CLAUDE_PROJECT_DIR/${POLICY_FILE}" ;;
  '${HOOK_WITH_POLICY} --unattended') exec ${WHYASK} hook --policy "$CLAUDE_PROJECT_DIR/${POLICY_FILE}" --unattended ;;
  complain) echo "The reason." >&2; exit 1 ;;
  keep-event) printf '{"projectDir":"%s","event":%s}\\n' "$CLAUDE_PROJECT_DIR" "$(cat)" >> ${HOOK_EVENTS} ;;
  "/opt/node /opt/driver.mjs mcp "*) eval "exec $1" ;;
  *"pwd -P >| /tmp/"*) [ ! -f ${SHELL_FOLDER} ] || cp ${SHELL_FOLDER} "\${1##*>| }" ;;
esac
`;

function hookFor(event: string, command: string): object {
  return { [event]: [{ matcher: "*", hooks: [{ type: "command", command }] }] };
}

function hookThatPrints(event: string, output: object): object {
  put(`/tmp/answer-${event}`, output);
  return hookFor(event, `answer-${event}`);
}

function hookThatAnswers(event: string, answer: object): object {
  return hookThatPrints(event, { hookSpecificOutput: { hookEventName: event, ...answer } });
}

function userSettings({
  settings,
  hookDecision,
  promptHookDecision,
  hookPrints = {},
  keep,
}: Scenario): string | Record<string, unknown> | undefined {
  const added = [
    ...(keep ? KEPT_EVENTS.map((event) => hookFor(event, "keep-event")) : []),
    ...Object.entries(hookPrints).map(([event, output]) => hookThatPrints(event, output)),
    hookDecision && hookThatAnswers("PreToolUse", { permissionDecision: hookDecision }),
    promptHookDecision &&
      hookThatAnswers("PermissionRequest", { decision: { behavior: promptHookDecision } }),
  ].filter(Boolean);
  if (added.length === 0) return settings?.user;
  const own = typeof settings?.user === "string" ? JSON.parse(settings.user) : settings?.user;
  return { ...own, hooks: Object.assign({}, own?.hooks, ...added) };
}

function mcpServers(calls: Call[]): object {
  const offered = calls
    .flatMap(({ tool }) => /^mcp__([\w-]+?)__([\w-]+)$/.exec(tool)?.slice(1).join(" ") ?? [])
    .map((pair) => pair.split(" "));
  const toolsOf = (server: string): Set<string | undefined> =>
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
  layOut({ ...scenario, settings: { ...scenario.settings, user: userSettings(scenario) } });
  put(SHELL_GUARD, GUARD_SCRIPT, 0o755);

  return [
    ...["--strict-mcp-config", "--mcp-config", JSON.stringify({ mcpServers: mcpServers(calls) })],
    ...(scenario.mode ? ["--permission-mode", scenario.mode] : []),
    ...(scenario.settings?.flag === undefined ? [] : ["--settings", FLAG_FILE]),
  ];
}

/** Says where the shell will claim to be after the next command. */
export function moveShellTo(folder: string | undefined): void {
  if (folder === undefined) rmSync(SHELL_FOLDER, { force: true });
  else put(SHELL_FOLDER, `${folder}\n`);
}

export function environmentOf({ configDir }: Scenario, modelUrl: string): Record<string, string> {
  return {
    HOME,
    PATH: "/usr/bin",
    SHELL: "/bin/bash",
    ANTHROPIC_API_KEY: API_KEY,
    ANTHROPIC_BASE_URL: modelUrl,
    // An approved WebFetch ends at the stand-in, instead of waiting for a network that is not there.
    HTTP_PROXY: modelUrl,
    HTTPS_PROXY: modelUrl,
    NO_PROXY: "127.0.0.1",
    CLAUDE_CODE_SHELL_PREFIX: SHELL_GUARD,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    ENABLE_TOOL_SEARCH: "false",
    ...(configDir !== undefined && { CLAUDE_CONFIG_DIR: configDir }),
  };
}
