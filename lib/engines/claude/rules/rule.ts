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

/** A space is easy to overlook, so the sentence says where it is. */
export function whyDead({ why, content }: { readonly why: DeadReason; readonly content: string }): string {
  if (why !== "padded") return DEAD_REASONS[why];
  if (/\s:\*$/.test(content))
    return "A final `:*` is not a colon in the command. It means “with any arguments”, and works only right after a word, with no space before it.";
  const place = content === content.trimStart() ? "just before the closing" : "just after the opening";
  return `There is a space ${place} parenthesis, and no command has one there.`;
}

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

/** These take a path, but no rule can name it: `Write(docs/**)` has to be written `Edit(docs/**)`. */
const UNCONSULTED_PATH_TOOLS = new Set(["Write", "MultiEdit", "NotebookEdit", "Glob", "Grep"]);

/** `Tool` or `Tool(…)`. */
const TOOL_AND_CONTENT = /^([^\s()]+)(?:\((.*)\))?$/s;
/** What is left to call the tool of a malformed rule, such as the `Bash` of `Bash(ls`. */
const LEADING_NAME = /^[^\s()]*/;
const ESCAPED_PARENTHESIS_OR_BACKSLASH = /\\([()\\])/g;
/** The `model:opus` of `Agent(model:opus)`. */
const NAME_AND_VALUE = /^\s*(\w+)\s*:(.+)$/s;
const STARTS_IN_LOWERCASE = /^[a-z]/;
/** `mcp__github__*` names its server in full, and `mcp__*` does not. */
const NAMES_MCP_SERVER = /^mcp__[^*]+__/;
/** `Bash( ls:*)` and `Bash(ls :*)`. */
const PADDED_PREFIX = /^\s.*:\*$|\s:\*$/s;

function dead(why: DeadReason): Meaning {
  return { kind: "dead", why };
}

function wholeToolMeaning(tool: string, list: RuleList): Meaning {
  const isMcpNameOrGlob = tool.includes("_") || tool.includes("*");
  if (STARTS_IN_LOWERCASE.test(tool) && !isMcpNameOrGlob) return dead("lowercase");
  if (list === "allow" && tool.includes("*") && !NAMES_MCP_SERVER.test(tool)) return dead("allow-glob");
  return { kind: "tool" };
}

function commandMeaning(content: string): Meaning {
  if (content === ":*") return dead("empty");
  const pattern = parseCommandPattern(content);
  const isPadded = pattern.tier === "exact" ? content !== content.trim() : PADDED_PREFIX.test(content);
  return isPadded ? dead("padded") : { kind: "command", pattern };
}

/** The meaning of a rule that has something between its parentheses. */
function contentMeaning(tool: string, content: string, parameter: Parameter | undefined): Meaning {
  if (tool === "Bash" || tool === "PowerShell") return commandMeaning(content);
  if (tool === "Read" || tool === "Edit") return { kind: "path" };
  if (tool === "WebFetch" && content.startsWith("domain:"))
    return { kind: "domain", host: content.slice("domain:".length) };
  if (tool === "Agent" || tool === "Skill" || tool === "Cd") return { kind: "name" };
  if (tool === "WebFetch" && parameter?.name !== "prompt") return dead("not-a-domain");
  if (parameter) return { kind: "parameter" };
  if (STARTS_IN_LOWERCASE.test(tool)) return dead("lowercase");
  return dead(UNCONSULTED_PATH_TOOLS.has(tool) ? "wrong-path-tool" : "no-specifier");
}

function readParameter(content: string): Parameter | undefined {
  const [, name, value] = NAME_AND_VALUE.exec(content) ?? [];
  return name && value ? { name, value: value.trim() } : undefined;
}

const REJECTED: readonly DeadReason[] = ["malformed", "empty", "lowercase", "mcp-specifier", "not-a-domain"];

/** Whether Claude Code refuses to load the rule. Other dead rules are loaded, and match nothing. */
export function isRejected(rule: ParsedRule): boolean {
  if (rule.kind !== "dead") return false;
  return REJECTED.includes(rule.why) || (rule.tool === "WebSearch" && rule.content.includes("*"));
}

export function parseRule(text: string, list: RuleList): ParsedRule {
  const [, name, inside] = TOOL_AND_CONTENT.exec(text) ?? [];
  if (name === undefined)
    return { tool: LEADING_NAME.exec(text.trim())?.[0] ?? "", content: "", ...dead("malformed") };
  const tool = canonicalTool(name);
  const content = (inside ?? "").replace(ESCAPED_PARENTHESIS_OR_BACKSLASH, "$1");
  if (inside !== undefined && tool.startsWith("mcp__")) return { tool, content, ...dead("mcp-specifier") };
  if (inside === undefined || inside === "*") return { tool, content, ...wholeToolMeaning(tool, list) };
  if (inside === "") return { tool, content, ...dead("empty") };

  const named = list === "allow" ? undefined : readParameter(content);
  const isMainField =
    named !== undefined && named.name === mainFieldOf(tool) && tool !== "Agent" && tool !== "Skill";
  // `Bash(command:*)` is the old spelling of `Bash(command *)`.
  if (isMainField && content !== "command:*") return { tool, content, ...dead("main-field") };
  const parameter = isMainField ? undefined : named;
  // Oddity "ask-by-name".
  if (list === "ask" && !parameter && (tool === "Agent" || tool === "Skill"))
    return { tool, content, ...dead("ask-by-name") };
  return { tool, content, parameter, ...contentMeaning(tool, content, parameter) };
}

/** Only command rules have three tiers, but any tool can be named whole. */
export function tierOf(rule: ParsedRule): Tier | undefined {
  if (rule.kind === "command") return rule.pattern.tier;
  return rule.kind === "tool" ? "tool" : undefined;
}
