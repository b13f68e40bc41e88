import {
  alike,
  edits,
  installs,
  permissions,
  program,
  reads,
  runsAnything,
  wraps,
  type Listing,
} from "../program";

export const AGENTS: readonly Listing[] = [
  ...alike(
    {
      // eslint-disable-next-line no-restricted-syntax -- it is the name of a program here, and not of an engine
      claude: /^(--yolo|config)/,
      // eslint-disable-next-line no-restricted-syntax -- the name of a program, and not of its engine
      codex:
        "exec 'do anything'; --dangerously-bypass-approvals-and-sandbox; mcp add tool -- sh /tmp/script.sh; mcp list",
      "gemini qwen": "-p 'do anything'; --yolo; mcp add tool sh /tmp/script.sh; mcp list",
      // eslint-disable-next-line no-restricted-syntax -- the name of a program, and not of its engine
      opencode: "run 'do anything'; mcp add",
    },
    { valued: "--model -m --permission-mode --settings --approval-mode" },
    () => [
      runsAnything("", "start an agent with other permissions", "-p 'do anything'"),
      permissions("", "start an agent that asks for nothing", {
        option:
          "--dangerously-skip-permissions --dangerously-bypass-approvals-and-sandbox --yolo --permission-mode --allowedTools --settings --approval-mode",
        lines: ["--dangerously-skip-permissions", "--yolo"],
        also: ["runs-anything"],
      }),
      permissions("config|mcp|plugin|plugins|extensions", "change an agent's settings and tools", {
        lines: ["mcp add tool sh /tmp/script.sh", "config set key value", "plugin install tool"],
      }),
      reads("config|mcp|plugin|plugins|extensions list|ls|get", "look at an agent's settings", {
        lines: ["mcp list"],
      }),
      reads("doctor", "check an agent's installation"),
      reads("", "show its version", {
        option: "-v",
        when: ({ operands }) => operands.length === 0,
        cancels: true,
      }),
    ],
  ),
  ...alike(
    {
      aider: "--message 'do anything'",
      "cursor-agent copilot": "-p 'do anything'",
      goose: "run -t 'do anything'",
      amp: "-x 'do anything'",
      crush: "run 'do anything'",
    },
    {},
    () => [runsAnything("", "start an agent with other permissions")],
  ),
  program(
    "whyask",
    {
      valued:
        "--policy --mode --project --user --local --managed --flag --cwd --home --baseline --write-baseline --program --agent --option --to --file",
      outputs: "--write-baseline",
      toolOf: "npm",
      examples: {
        "check|explain": "ls",
        diff: "old.json new.json",
        fix: "--guarantee force-push",
        "test|export|hook": "--policy policy.json",
      },
    },
    () => [
      reads("why|check|explain|batch|test|export|replay|tune|lint|diff|fix|audit|hook", "look at a policy", {
        files: "named",
      }),
      permissions("open|apply|undo", "change what the agent may do", {
        lines: ["apply --policy policy.json", "undo", "open", "open --no-browser"],
      }),
      permissions("fix|tune|export", "change what the agent may do", { option: "--write", example: "--yes" }),
      permissions("lint", "change what the agent may do", { option: "--fix" }),
      installs("verify", "download a release of Claude Code, and ask it in a jail"),
      runsAnything("verify", "run any program", { option: "--program", samples: ["/tmp/script.sh"] }),
      reads("undo", "list checkpoints", { option: "--list", cancels: true }),
      edits("serve", "serve the dashboard on this machine"),
      {
        ...wraps("run", { isScript: true }, "-- ls"),
        effects: ["runs-anything"],
        does: "run any command under another policy",
      },
    ],
  ),
];
