import { subjectOf, type Call } from "../../../trace/call";
import type { Match, Outcome } from "../../../trace/trace";
import { byRule } from "../causes";
import type { CheckId } from "../checks";
import type { CompiledClaude, Rule } from "../compile";
import type { Parameter, ParsedRule } from "./rule";
import { matchesGlob } from "../../../trace/wildcard";

export function matchOf({ ref, inactive }: Rule, check: CheckId): Match {
  return { rule: ref, check, inactive };
}

/** The first rule in force that is consulted at this check. */
export function winnerAt(matches: readonly Match[], check: CheckId): Match | undefined {
  return matches.find((match) => match.check === check && match.inactive === undefined);
}

/** The outcome of the first of these checks at which a rule in force matched. */
export function ruleOutcome(matches: readonly Match[], ...checks: readonly CheckId[]): Outcome | undefined {
  if (matches.length === 0) return undefined;
  for (const check of checks) {
    const winner = winnerAt(matches, check);
    if (winner) return byRule(winner.rule, check);
  }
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

function matchesHost(pattern: string, host: string): boolean {
  const wanted = pattern.toLowerCase().replace(/\.$/, "").split(".");
  const labels = host.split(".");
  // A leading `*.` is any number of labels. Any other `*` stays within one.
  const isOpen = wanted[0] === "*";
  if (isOpen ? labels.length < wanted.length : labels.length !== wanted.length) return false;
  return wanted.every((label, index) => matchesGlob(label, labels.at(index - wanted.length) ?? ""));
}

function matchesName({ tool, content }: ParsedRule, call: Call): boolean {
  if (tool !== "Skill") return content === (subjectOf(call) || "general-purpose");
  const [wanted, skill] = [content, subjectOf(call)].map((name) => name.replace(/^\//, "")) as [
    string,
    string,
  ];
  return /[ :]\*$/.test(wanted) ? skill.startsWith(wanted.slice(0, -2)) : wanted === skill;
}

/** Two whole-tool rules reach past the tool that they name. */
function reachesOver({ parsed, ref }: Rule, tool: string): boolean {
  if (parsed.tool === "Read") return ref.list === "deny" && (tool === "Edit" || tool === "Write");
  return parsed.tool === "Bash" && ref.list !== "allow" && tool === "Monitor";
}

const byTool = new WeakMap<CompiledClaude, Map<string, readonly Rule[]>>();

function rulesAbout(compiled: CompiledClaude, tool: string): readonly Rule[] {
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

function matchesCall(rule: ParsedRule, call: Call): boolean {
  if (rule.kind === "tool") return true;
  if (rule.parameter && matchesParameter(rule.parameter, call)) return true;
  if (rule.kind === "name") return matchesName(rule, call);
  return rule.kind === "domain" && matchesHost(rule.host, hostOf(call) ?? "");
}

/** The rules that match a call by its tool, a parameter, a domain or a name. */
export function matchCallRules(compiled: CompiledClaude, call: Call, isCommand: boolean): Match[] {
  const matches: Match[] = [];
  for (const rule of rulesAbout(compiled, call.tool)) {
    if (!matchesCall(rule.parsed, call)) continue;
    const { list } = rule.ref;
    if (list === "allow") matches.push(matchOf(rule, rule.parsed.kind === "tool" ? "allow-tool" : "allow"));
    else if (isCommand) matches.push(matchOf(rule, list === "deny" ? "deny-exact" : "ask-prefix"));
    else matches.push(matchOf(rule, list));
  }
  return matches;
}
