import type { Cause, Check } from "../../trace/trace";

/** The first that applies decides. */
export const CHECKS: readonly Check[] = [
  { id: "plan", label: "Plan mode" },
  { id: "dangerous", label: "Dangerous patterns" },
  { id: "safe", label: "Safe commands" },
  { id: "allowlist", label: "Allowlist" },
  { id: "otherwise", label: "Anything else" },
];

export const TOOL_CHECKS: readonly Check[] = [
  { id: "plan", label: "Plan mode" },
  { id: "safe", label: "Tools that only read or keep track" },
  { id: "otherwise", label: "Anything else" },
];

export const CAUSES = {
  plan: { id: "plan", label: "plan mode", sentence: "Plan mode denies everything.", remedy: "none" },
  dangerous: { id: "dangerous", label: "dangerous pattern", remedy: "change-rule" },
  fullAuto: {
    id: "full-auto",
    label: "dangerous pattern, in full-auto",
    sentence: "In `full-auto` that asks instead of denying.",
  },
  safe: { id: "safe", label: "safe command" },
  allowlist: { id: "allowlist", label: "allowlist" },
  read: { id: "read", label: "only reads", sentence: "The tool {} only reads." },
  bookkeeping: {
    id: "bookkeeping",
    label: "bookkeeping",
    sentence: "The tool {} only keeps track of the agent's own work.",
  },
  autoAccept: {
    id: "auto-accept",
    label: "auto-accept",
    sentence: "In `auto-accept` that runs without asking.",
  },
  unlisted: {
    id: "unlisted",
    label: "on no list",
    sentence: "{} is neither a safe command nor on the allowlist.",
    remedy: "allow-rule",
  },
  tool: {
    id: "tool",
    label: "not a read",
    sentence: "{} is not one of the tools that only read.",
    remedy: "none",
  },
  empty: { id: "empty", label: "empty", sentence: "There is no command to judge.", remedy: "none" },
  unreadable: {
    id: "unreadable",
    label: "cannot be parsed",
    sentence: "The command cannot be parsed ({}), so nothing vouches for it.",
    remedy: "none",
  },
  variable: {
    id: "variable",
    label: "variable in front",
    sentence: "{} in front can change what runs, and no list covers it.",
    remedy: "allow-rule",
  },
  redirect: {
    id: "redirect",
    label: "redirect",
    sentence: "The command is safe, but its redirect {} can write a file or open a connection.",
    remedy: "allow-rule",
  },
  farRedirect: {
    id: "far-redirect",
    label: "redirect past the allowlist",
    sentence:
      "The allowlist covers the command but not {}, which is not a write to an ordinary file in the working directory.",
    remedy: "allow-rule",
  },
  launcher: {
    id: "launcher",
    label: "starts another program",
    sentence: "The command is listed as safe, but here it starts {}.",
    remedy: "allow-rule",
  },
  unsafeArgument: {
    id: "unsafe-argument",
    label: "unsafe argument",
    sentence: "With {} a safe command can write a file or start a program.",
    remedy: "allow-rule",
  },
  computedArgument: {
    id: "computed-argument",
    label: "computed argument",
    sentence: "{} could turn into an option that writes a file or starts a program.",
    remedy: "allow-rule",
  },
  computedProgram: {
    id: "computed-program",
    label: "computed program",
    sentence: "Which program {} names is known only when it runs.",
    remedy: "allow-rule",
  },
  evaluation: {
    id: "evaluation",
    label: "evaluated text",
    sentence: "{} can set a variable or run a value as code.",
    remedy: "none",
  },
  syntax: {
    id: "syntax",
    label: "shell syntax",
    sentence: "{} does more than run the commands in it, so no list vouches for it.",
    remedy: "none",
  },
} as const satisfies Record<string, Cause>;
