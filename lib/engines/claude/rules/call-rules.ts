import { subjectOf, type Call } from "../../../trace/call";
import type { Match, RuleList } from "../../../trace/trace";
import type { CompiledClaude, Rule } from "../compiled";
import { matchesSkill } from "../skills";
import type { Parameter } from "./rule";
import { matchesGlob } from "../../../trace/wildcard";

export function matchOf({ ref, inactive }: Rule, check: string): Match {
  return { rule: ref, check, inactive };
}

const COMMAND_CHECKS = {
  deny: { exact: "deny-exact", prefix: "deny-prefix" },
  ask: { exact: "ask-exact", prefix: "ask-prefix" },
  allow: { exact: "allow-exact", prefix: "allow-prefix" },
} as const;

export function checkOfCommandRule(list: RuleList, tier: "exact" | "prefix"): string {
  return COMMAND_CHECKS[list][tier];
}

/** The first rule in force that is consulted at this check. */
export function winnerAt(matches: readonly Match[], check: string): Match | undefined {
  for (const match of matches) if (match.check === check && match.inactive === undefined) return match;
  return undefined;
}

function namesTool(name: string, tool: string): boolean {
  if (name === tool) return true;
  if (name.includes("*")) return matchesGlob(name, tool);
  // `mcp__server` stands for all of the server's tools.
  return name.startsWith("mcp__") && !name.includes("__", "mcp__".length) && tool.startsWith(`${name}__`);
}

function matchesParameter({ name, value }: Parameter, { input }: Call): boolean {
  const given = input[name];
  return ["string", "number", "boolean"].includes(typeof given) && matchesGlob(value, String(given));
}

export function hostOf(call: Call): string | undefined {
  const url = subjectOf(call);
  return URL.canParse(url) ? new URL(url).hostname.replace(/\.$/, "") : undefined;
}

export function matchesHost(pattern: string, host: string): boolean {
  const wanted = pattern.toLowerCase().replace(/\.$/, "").split(".");
  const labels = host.split(".");
  // A leading `*.` is any number of labels. Any other `*` stays within one.
  const isOpen = wanted[0] === "*";
  if (isOpen ? labels.length < wanted.length : labels.length !== wanted.length) return false;
  return wanted.every((label, index) => matchesGlob(label, labels.at(index - wanted.length) ?? ""));
}

function matchesName({ parsed: { tool, content }, ref }: Rule, call: Call): boolean {
  const name = subjectOf(call);
  return tool === "Skill" ? matchesSkill(content, ref.list, name) : content === (name || "general-purpose");
}

/** Two whole-tool rules reach past the tool that they name. */
function reachesOver({ parsed, ref }: Rule, tool: string): boolean {
  if (parsed.tool === "Read") return ref.list === "deny" && (tool === "Edit" || tool === "Write");
  return parsed.tool === "Bash" && ref.list !== "allow" && tool === "Monitor";
}

const byTool = new WeakMap<CompiledClaude, Map<string, readonly Rule[]>>();

export function rulesAbout(compiled: CompiledClaude, tool: string): readonly Rule[] {
  const known = byTool.get(compiled) ?? new Map<string, readonly Rule[]>();
  const rules =
    known.get(tool) ??
    compiled.callRules.filter((rule) =>
      rule.parsed.kind === "tool"
        ? namesTool(rule.parsed.tool, tool) || reachesOver(rule, tool)
        : rule.parsed.tool === tool,
    );
  byTool.set(compiled, known.set(tool, rules));
  return rules;
}

function matchesCall(rule: Rule, call: Call): boolean {
  const { parsed } = rule;
  if (parsed.kind === "tool") return true;
  if (parsed.parameter && matchesParameter(parsed.parameter, call)) return true;
  if (parsed.kind === "name") return matchesName(rule, call);
  return parsed.kind === "domain" && matchesHost(parsed.host, hostOf(call) ?? "");
}

/** The rules that match a call by its tool, a parameter, a domain or a name. */
export function matchCallRules(compiled: CompiledClaude, call: Call, isCommand: boolean): Match[] {
  const matches: Match[] = [];
  for (const rule of rulesAbout(compiled, call.tool)) {
    if (!matchesCall(rule, call)) continue;
    const { list } = rule.ref;
    if (list === "allow") matches.push(matchOf(rule, rule.parsed.kind === "tool" ? "allow-tool" : "allow"));
    else if (isCommand) matches.push(matchOf(rule, list === "deny" ? "deny-exact" : "ask-prefix"));
    else matches.push(matchOf(rule, list));
  }
  return matches;
}
