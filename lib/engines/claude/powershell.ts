import type { Match, PartTrace, Range } from "../../trace/trace";
import { checkOfCommandRule } from "./bash/match";
import { matchOf, ruleOutcome } from "./rules/call-rules";
import { because } from "./causes";
import { matchesCommand, parseCommandPattern } from "./rules/command-pattern";
import type { CompiledClaude } from "./compile";

/** No full table is published. These are PowerShell's own common aliases. */
const CMDLETS = new Map(
  Object.entries({
    "get-childitem": "gci ls dir",
    "get-content": "gc cat type",
    "get-location": "gl pwd",
    "get-process": "gps ps",
    "set-location": "sl cd chdir",
    "remove-item": "ri rm del erase rd rmdir",
    "copy-item": "cpi cp copy",
    "move-item": "mi mv move",
    "new-item": "ni",
    "select-string": "sls",
    "write-output": "echo write",
    "invoke-webrequest": "iwr",
    "invoke-restmethod": "irm",
    "invoke-expression": "iex",
  }).flatMap(([cmdlet, aliases]) => aliases.split(" ").map((alias) => [alias, cmdlet] as const)),
);

/** A quoted string, an escaped character, or anything but a separator. */
const SUBCOMMAND = /(?:'[^']*'|"(?:`.|[^"`])*"|`.|(?!&&)[^|;\n])+/gs;

/** A drive, one of its top folders, home, or a wildcard. */
const CRITICAL_REMOVAL =
  /^remove-item\s(.*\s)?['"]?(([a-z]:)?[\\/][^\\/\s]*[\\/]?|~|(\S*[\\/])?\*)['"]?(\s|$)/s;

function canonical(command: string): string {
  return command.toLowerCase().replace(/^[\w-]+(?=$|\s|:\*$)/, (name) => CMDLETS.get(name) ?? name);
}

function judgeSubcommand(
  compiled: CompiledClaude,
  text: string,
  callMatches: readonly Match[],
): Pick<PartTrace, "outcome" | "matches"> {
  const command = canonical(text);
  const own = compiled.callRules.flatMap((rule) => {
    const { parsed } = rule;
    if (parsed.kind !== "command" || parsed.tool !== "PowerShell") return [];
    const isMatch = matchesCommand(parseCommandPattern(canonical(parsed.content)), command);
    return isMatch ? [matchOf(rule, checkOfCommandRule(rule.ref.list, parsed.pattern.tier))] : [];
  });
  const matches = [...callMatches, ...own];
  const outcome =
    ruleOutcome(matches, "deny-exact", "deny-prefix") ??
    (CRITICAL_REMOVAL.test(command)
      ? { ...because("critical", text), decision: "deny" as const }
      : undefined) ??
    ruleOutcome(matches, "ask-exact", "ask-prefix", "allow-exact", "allow-prefix") ??
    because("no-rule", text);
  return { outcome, matches };
}

/** Judges each subcommand as the documentation describes. Nothing here could be recorded. */
export function judgePowerShell(
  compiled: CompiledClaude,
  command: string,
  callMatches: readonly Match[],
): PartTrace[] {
  const ranges = [...command.replaceAll("&&", ";;").matchAll(SUBCOMMAND)].flatMap(
    ({ 0: text, index }): Range[] => {
      const start = index + text.length - text.trimStart().length;
      return text.trim() === "" ? [] : [{ start, end: start + text.trim().length }];
    },
  );
  return ranges.map((range, index) => {
    const seenAs = command.slice(range.start, range.end);
    const operator = index === 0 ? "" : command.slice(ranges[index - 1]?.end, range.start).trim() || "\n";
    return {
      ...judgeSubcommand(compiled, seenAs, callMatches),
      range,
      operator,
      depth: 0,
      seenAs,
      lookedThrough: [],
      marks: [],
    };
  });
}
