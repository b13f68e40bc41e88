import { edits, permissions, program, reads, runsAnything, wraps, type Program } from "../program";

export const AGENTS: readonly Program[] = [
  program(
    "claude codex gemini opencode aider cursor-agent copilot goose amp qwen crush",
    { valued: "--model -m --permission-mode --settings --approval-mode" },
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
  ),
  program(
    "whyask",
    { valued: "--policy --mode --project --user --local --managed --flag --cwd --home" },
    reads("check|explain|batch|test|export|replay|lint|diff|fix|audit|hook", "look at a policy", {
      files: "named",
    }),
    permissions("apply|undo", "change what the agent may do"),
    edits("serve", "serve the dashboard on this machine"),
    {
      ...wraps("run", { isScript: true }, "--"),
      effects: ["runs-anything"],
      does: "run any command under another policy",
    },
  ),
];
