import { diffChars } from "diff";
import type { RuleList } from "../../../trace/trace";
import { parseRule, type DeadReason, type ParsedRule } from "./rule";
import { KNOWN_TOOLS } from "../tools";

const MAX_TYPO_LETTERS = 2;

/** The tool whose name differs from this one only in letter case and a slip of the fingers. */
export function nearestTool(name: string): string | undefined {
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

/** Each is tried on the pattern of a command rule: what it looks like, how it is read, and what was meant. */
const MISREADINGS: readonly (readonly [RegExp, string, (inside: string) => string])[] = [
  [
    /^[^'"]*([\u00A0\u202F\u200B]| [–—][a-z])/,
    "It holds a space or a dash of the kind that word processors put in, and commands have the plain ones.",
    (inside) =>
      inside
        .replace(/[\u00A0\u202F]/g, " ")
        .replaceAll("\u200B", "")
        .replace(/ [–—](?=[a-z])/g, " --"),
  ],
  [
    /^[^*]*[^\\*]\*.*:\*$/s,
    "Before a final `:*`, any other `*` is a literal star.",
    (inside) => inside.replace(/:\*$/, " *"),
  ],
  [
    /^[\w./ -]*\w:\* \S/,
    "Anywhere but at the end, `:*` is a literal colon and then a wildcard.",
    (inside) => inside.replace(":* ", " * "),
  ],
  [
    /^[^*]*\w[-/=_]:\*$/,
    "A final `:*` means a space and then anything, so it does not complete a word.",
    (inside) => inside.replace(/:\*$/, "*"),
  ],
  [
    /^git [a-z]+:[\w.]/,
    "The colon is literal, and no git command has one there.",
    (inside) => inside.replace(":", " "),
  ],
];

/** For a command rule that is not read the way it looks: why, and what was meant. */
export function misreadingOf(text: string): { why: string; intended: string } | undefined {
  const [start, inside] = [text.slice(0, text.indexOf("(") + 1), text.slice(text.indexOf("(") + 1, -1)];
  const [, why, repair] = MISREADINGS.find(([shape]) => inside.length < 1000 && shape.test(inside)) ?? [];
  return why && repair ? { why, intended: `${start}${repair(inside)})` } : undefined;
}
