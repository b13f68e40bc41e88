import { mainFieldOf } from "../../../trace/call";
import type { RuleList, Tier } from "../../../trace/trace";
import { parseCommandPattern, type CommandPattern } from "./command-pattern";
import { canonicalTool } from "../tools";

/** Why a rule never fires. */
export const DEAD_REASONS = {
  malformed: "A rule is `Tool` or `Tool(…)`, with nothing before or after it.",
  empty: "There is nothing to match between the parentheses.",
  lowercase: "Tool names begin with a capital letter.",
  "wrong-path-tool": "Paths count only in `Read(…)` and `Edit(…)` rules.",
  "main-field": "A tool's main input cannot be matched as `name:value`.",
  "mcp-specifier": "An MCP rule with parentheses is skipped.",
  "allow-glob": "An allow rule may have `*` in a tool name only after `mcp__server__`.",
  "not-a-domain": "A WebFetch rule has the form `WebFetch(domain:host)`.",
  "no-specifier": "This tool takes nothing in parentheses, but for `name:value` in ask and deny rules.",
  "ask-by-name": "An ask rule cannot name one subagent type or skill. Only deny rules can.",
  padded: "No command begins or ends with the space that this pattern has.",
} as const;
export type DeadReason = keyof typeof DEAD_REASONS;

export interface Parameter {
  readonly name: string;
  readonly value: string;
}

type Meaning =
  /** A whole tool, a tool-name glob or an MCP server. */
  | { readonly kind: "tool" }
  | { readonly kind: "command"; readonly pattern: CommandPattern }
  | { readonly kind: "path" }
  | { readonly kind: "domain"; readonly host: string }
  /** A subagent type or a skill. */
  | { readonly kind: "name" }
  | { readonly kind: "parameter" }
  | { readonly kind: "dead"; readonly why: DeadReason };

export type ParsedRule = Meaning & {
  readonly tool: string;
  /** What stands between the parentheses, unescaped. */
  readonly content: string;
  /** Set beside any kind, since `Bash(timeout:*)` is both a command prefix and a parameter rule. */
  readonly parameter?: Parameter;
};

const UNCONSULTED_PATH_TOOLS = new Set(["Write", "MultiEdit", "NotebookEdit", "Glob", "Grep"]);

function dead(why: DeadReason): Meaning {
  return { kind: "dead", why };
}

function wholeTool(tool: string, list: RuleList): Meaning {
  if (/^[a-z]/.test(tool) && !/[_*]/.test(tool)) return dead("lowercase");
  if (list === "allow" && tool.includes("*") && !/^mcp__[^*]+__/.test(tool)) return dead("allow-glob");
  return { kind: "tool" };
}

function commandMeaning(content: string): Meaning {
  if (content === ":*") return dead("empty");
  const pattern = parseCommandPattern(content);
  const isPadded = pattern.tier === "exact" ? content !== content.trim() : /^\s.*:\*$|\s:\*$/s.test(content);
  return isPadded ? dead("padded") : { kind: "command", pattern };
}

function specified(tool: string, content: string, parameter: Parameter | undefined): Meaning {
  if (tool === "Bash" || tool === "PowerShell") return commandMeaning(content);
  if (tool === "Read" || tool === "Edit") return { kind: "path" };
  if (tool === "WebFetch" && content.startsWith("domain:"))
    return { kind: "domain", host: content.slice("domain:".length) };
  if (tool === "Agent" || tool === "Skill" || tool === "Cd") return { kind: "name" };
  if (tool === "WebFetch" && !(parameter?.name === "prompt")) return dead("not-a-domain");
  if (parameter) return { kind: "parameter" };
  if (/^[a-z]/.test(tool)) return dead("lowercase");
  return dead(UNCONSULTED_PATH_TOOLS.has(tool) ? "wrong-path-tool" : "no-specifier");
}

function readParameter(content: string): Parameter | undefined {
  const [, name, value] = /^\s*(\w+)\s*:(.+)$/s.exec(content) ?? [];
  return name && value ? { name, value: value.trim() } : undefined;
}

export function parseRule(text: string, list: RuleList): ParsedRule {
  const [, name, inside] = /^([^\s()]+)(?:\((.*)\))?$/s.exec(text) ?? [];
  if (name === undefined)
    return { tool: /^[^\s()]*/.exec(text.trim())?.[0] ?? "", content: "", ...dead("malformed") };
  const tool = canonicalTool(name);
  const content = (inside ?? "").replace(/\\([()\\])/g, "$1");
  if (inside !== undefined && tool.startsWith("mcp__")) return { tool, content, ...dead("mcp-specifier") };
  if (inside === undefined || inside === "*") return { tool, content, ...wholeTool(tool, list) };
  if (inside === "") return { tool, content, ...dead("empty") };

  const named = list === "allow" ? undefined : readParameter(content);
  const isMainField =
    named !== undefined && named.name === mainFieldOf(tool) && tool !== "Agent" && tool !== "Skill";
  // `Bash(command:*)` is the old spelling of `Bash(command *)`.
  if (isMainField && content !== "command:*") return { tool, content, ...dead("main-field") };
  const parameter = isMainField ? undefined : named;
  if (list === "ask" && !parameter && (tool === "Agent" || tool === "Skill"))
    return { tool, content, ...dead("ask-by-name") };
  return { tool, content, parameter, ...specified(tool, content, parameter) };
}

/** Only command rules have three tiers, but any tool can be named whole. */
export function tierOf(rule: ParsedRule): Tier | undefined {
  if (rule.kind === "command") return rule.pattern.tier;
  return rule.kind === "tool" ? "tool" : undefined;
}
