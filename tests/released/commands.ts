// Command lines that work in the released whyask, run in a copy of tests/fixtures/released/project.
import { cpSync } from "node:fs";
import type { Installation } from "../support/terminal";
import { fixture } from "./fixture";

const EVERY_SETTINGS_FLAG = `--managed empty.json --flag empty.json --local empty.json --project settings.json \
--user empty.json --policy policy.json --mode default --cwd . --home .. --headless --untrusted`;

function hookEvent(name: string, command: string) {
  return `echo '${JSON.stringify({ hook_event_name: name, tool_name: "Bash", tool_input: { command } })}'`;
}

export const COMMANDS = [
  "whyask",
  "whyask --version",
  "whyask help check",
  "whyask no-such-command",

  `whyask check ${EVERY_SETTINGS_FLAG} --markdown ls`,
  "whyask check --json --project settings.json --mode default 'timeout 5 npm test && gh pr view 1'",
  "whyask check --json --project settings.json --mode auto 'npm run build'",
  "whyask check --json --project hooked.json --mode dontAsk 'tool $X'",
  "whyask check --json --project settings.json --tool Read .env",
  "whyask check --json --policy gate.json 'pytest && sudo ls'",
  "whyask check --project missing.json ls",
  "whyask batch < scenarios.jsonl",
  "echo '{' | whyask batch",
  "whyask test --json --policy policy.json",
  "whyask test --json --policy gate.json",
  `whyask test --json ${EVERY_SETTINGS_FLAG}`,
  "whyask export --policy policy.json --source project --command bin/whyask",
  "whyask export --policy gate.json",
  `whyask replay ${EVERY_SETTINGS_FLAG} session.jsonl`,
  "head -c 21000000 /dev/zero > large.txt; whyask replay --json --project settings.json --changed-at 2026-01-01 session.jsonl large.txt",
  "echo ls | whyask replay --json --policy gate.json -",

  `whyask lint --all ${EVERY_SETTINGS_FLAG}`,
  "whyask lint --json --project settings.json",
  "whyask lint --json --project empty.json",
  "whyask diff --json --source user --mode default settings.json changed.json",
  "whyask diff --json --require-proof empty.json hooked.json",
  "whyask diff settings.json settings.json",
  "whyask fix --project settings.json --allow 'sudo ls' --ask 'npm test -u' --deny 'make clean' --mode default --weaken-deny",
  "whyask fix --project settings.json --allow ls --deny ls",

  "whyask run --policy gate.json --mode default --allow '^exit' -- 'exit 3'",
  "whyask run -- 'touch note.txt'",
  "whyask run --unattended --checkpoint empty.json -- 'echo hello > note.txt' && whyask undo --list --json",
  `${hookEvent("PreToolUse", "make")} | whyask hook --policy gate.json`,
  `${hookEvent("PreToolUse", "make")} | whyask hook --policy gate.json --unattended`,
  `${hookEvent("PreToolUse", "sudo ls")} | whyask hook --policy gate.json`,
  `${hookEvent("PreToolUse", "ls")} | whyask hook --policy missing.json`,
  `${hookEvent("PermissionRequest", "gh api -X GET search -f q=a")} | whyask hook --policy policy.json`,
  `${hookEvent("PermissionRequest", "ls")} | whyask hook --policy missing.json`,
  "whyask apply --policy policy.json --source project --to empty.json --command whyask --dry-run",
  "whyask apply --policy gate.json && whyask undo 1",
  "whyask undo",
  // A server that starts never ends, so tests/package starts it.
  "whyask serve --port none",
];

/** Fields whose values are names that a script branches on. */
const NAMED_VALUES = new Set(["permissionDecision", "behavior", "hookEventName", "code", "severity", "tier"]);

/** Each field's path with its JSON type: `.calls[].lost[]: string`. */
function fieldsOf(value: unknown, path = "", key = ""): string[] {
  if (Array.isArray(value))
    return [`${path}: array`, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))];
  if (value === null || NAMED_VALUES.has(key)) return [`${path}: ${JSON.stringify(value)}`];
  if (typeof value !== "object") return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([name, field]) => fieldsOf(field, `${path}.${name}`, name));
}

/** Output is one JSON document, one on each line, or text. */
function jsonIn(output: string): unknown[] {
  if (!output.startsWith("{")) return [];
  return (output.startsWith("{\n") ? [output] : output.trim().split("\n")).map((text) => JSON.parse(text));
}

/** What a script can rely on: the exit code, and the fields of any JSON that is printed. */
export function behaviourOf(command: string, whyask: Installation) {
  const terminal = whyask.openTerminal();
  cpSync(fixture("project"), terminal.cwd, { recursive: true });
  const { code, stdout } = terminal.run(command);
  return { code, fields: [...new Set(jsonIn(stdout).flatMap((json) => fieldsOf(json)))].sort() };
}

/** `--permission-mode` is Claude Code's flag, which a help text only mentions. */
const FLAG = /(?<![\w-])--(?!permission-mode)[a-z][a-z-]*/g;
const LISTED_SUBCOMMAND = /(?<=^ {2})[a-z]+(?= {2})/gm;

/** Each subcommand that `--help` lists, with the flags that its own help names. */
export function flagsBySubcommand(whyask: Installation) {
  const { run } = whyask.openTerminal();
  const flagsOf = (name: string) => [...new Set(run(`whyask ${name} --help`).stdout.match(FLAG))].sort();
  const names = run("whyask --help").stdout.match(LISTED_SUBCOMMAND) ?? [];
  return Object.fromEntries(names.map((name) => [name, flagsOf(name)]));
}
