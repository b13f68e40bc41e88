import { diffChars } from "diff";
import type { RuleList } from "../../../../trace/trace";
import { parseRule, type DeadReason, type ParsedRule } from "../../rules/rule";
import { KNOWN_TOOLS } from "../../tools";

const MAX_TYPO_LETTERS = 2;

/** The tool whose name differs from this one only in letter case and a slip of the fingers. */
function nearestTool(name: string): string | undefined {
  const limit = Math.min(MAX_TYPO_LETTERS, name.length - 2);
  for (let maxEditLength = 0; maxEditLength <= limit; maxEditLength++)
    for (const tool of KNOWN_TOOLS)
      if (diffChars(name, tool, { ignoreCase: true, maxEditLength })) return tool;
  return undefined;
}

function wellFormed(text: string): string {
  const [, name = "", inside] = /^(\w+)\s*\((.*?)\)?[,;]?$/s.exec(text.trim()) ?? [];
  if (inside !== undefined) return `${name}(${inside})`;
  const [, tool = "", pattern] = /^(\w+)[ :]+(.+)$/s.exec(text.trim()) ?? [];
  if (KNOWN_TOOLS.has(tool)) return `${tool}(${pattern})`;
  return /\s/.test(text.trim()) ? `Bash(${text.trim()})` : text.trim();
}

const REPAIRS: Partial<Record<DeadReason, (text: string, rule: ParsedRule) => string>> = {
  malformed: wellFormed,
  lowercase: (text, { tool, content }) => {
    const known = nearestTool(tool);
    return known ? text.replace(tool, known) : content === "" ? `Bash(${text})` : text;
  },
  "wrong-path-tool": (text, { tool }) => text.replace(tool, /^G/.test(tool) ? "Read" : "Edit"),
  "main-field": (text) => text.replace(/\(\s*\w+\s*:\s*/, "("),
  "not-a-domain": (_, { content }) =>
    `WebFetch(domain:${content.replace(/^(url:)?(\w+:\/\/)?/, "").split(/[/:]/)[0]})`,
  padded: (text, { tool }) => {
    const inside = text.slice(text.indexOf("(") + 1, -1).trim();
    // `git push * :*` is after a word that begins with a colon, and a second star keeps the first a wildcard.
    if (/^[^*]*\*.* :\*$/s.test(inside)) return `${tool}(${inside}*)`;
    return `${tool}(${inside.endsWith(":*") ? `${inside.slice(0, -2).trimEnd()}:*` : inside})`;
  },
};

const MAX_FAULTS = 3;

/** The live rule that the author of a dead one most likely meant. */
export function intendedRule(text: string, list: RuleList): string | undefined {
  let guess = text;
  for (let faults = 0; faults <= MAX_FAULTS; faults++) {
    const rule = parseRule(guess, list);
    const isKnown = KNOWN_TOOLS.has(rule.tool) || /[_*]/.test(rule.tool);
    if (rule.kind !== "dead" && isKnown) return guess === text ? undefined : guess;
    const repaired = rule.kind === "dead" ? REPAIRS[rule.why]?.(guess, rule) : undefined;
    const respelt = isKnown ? guess : guess.replace(rule.tool, nearestTool(rule.tool) ?? rule.tool);
    guess = repaired ?? respelt;
  }
  return undefined;
}
