import { splitPowerShell } from "../../shell/powershell/split";
import { subjectOf, type Call } from "../../trace/call";
import type { Match } from "../../trace/trace";
import { because, becauseUnapproved } from "./causes";
import type { CompiledClaude } from "./compiled";
import { LAST_STAGES } from "./last-stages";
import type { Results } from "./results";
import { checkOfCommandRule, matchOf } from "./rules/call-rules";
import { matchesCommand, parseCommandPattern, type CommandPattern } from "./rules/command-pattern";
import { ruleStage, type CallFacts, type PartFacts, type Stage } from "./stages";

// All of this follows the documentation, and none of it a recording.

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

/** A drive, one of its top folders, home, or a wildcard. */
const CRITICAL_REMOVAL =
  /^remove-item\s(.*\s)?['"]?(([a-z]:)?[\\/][^\\/\s]*[\\/]?|~|(\S*[\\/])?\*)['"]?(\s|$)/s;

const FIRST_WORD = /^[\w-]+(?=$|\s|:\*$)/;

function canonical(command: string): string {
  return command.toLowerCase().replace(FIRST_WORD, (name) => CMDLETS.get(name) ?? name);
}

/** A rule's pattern as commands are matched with it: in lower case, with the cmdlet for an alias. */
export function powerShellPattern(content: string): CommandPattern {
  return parseCommandPattern(canonical(content));
}

function matchSubcommand({ callRules }: CompiledClaude, text: string): Match[] {
  const command = canonical(text);
  return callRules.flatMap((rule) => {
    const { parsed } = rule;
    if (parsed.kind !== "command" || parsed.tool !== "PowerShell") return [];
    const isMatch = matchesCommand(powerShellPattern(parsed.content), command);
    return isMatch ? [matchOf(rule, checkOfCommandRule(rule.ref.list, parsed.pattern.tier))] : [];
  });
}

export function powerShellFactsOf(
  compiled: CompiledClaude,
  call: Call,
  matches: readonly Match[],
): CallFacts {
  const parts = splitPowerShell(subjectOf(call)).map(({ start, end, text, operator }): PartFacts => ({
    range: { start, end },
    operator,
    depth: 0,
    matches: [...matches, ...matchSubcommand(compiled, text)],
    marksOf: () => [],
    seenBy: () => ({ text, start }),
  }));
  return { compiled, call, matches, parts, onlyReads: () => false };
}

function findCriticalRemovals({ parts }: CallFacts, results: Results): void {
  for (const [index, part] of parts.entries()) {
    const { text } = part.seenBy();
    if (CRITICAL_REMOVAL.test(canonical(text)))
      results.addForPart(index, { ...because("critical", text), decision: "deny" });
  }
}

function askForTheRest({ parts }: CallFacts, results: Results): void {
  if (parts.length === 0) results.addForPart(0, because("runs-nothing"));
  for (const [index, part] of parts.entries())
    if (results.lacksApproval(index))
      results.addForPart(index, becauseUnapproved(part.seenBy().text, part.matches));
}

/** The order of checks for PowerShell. */
export const POWERSHELL_STAGES: readonly Stage<CallFacts>[] = [
  ruleStage("deny-exact", "Deny · whole tool, exact"),
  ruleStage("deny-prefix", "Deny · prefix"),
  { id: "critical", label: "Critical removals", look: findCriticalRemovals },
  ruleStage("ask-exact", "Ask · exact"),
  ruleStage("ask-prefix", "Ask · prefix, whole tool"),
  ruleStage("allow-exact", "Allow · exact"),
  ruleStage("allow-prefix", "Allow · prefix"),
  { id: "otherwise", label: "Otherwise, ask", look: askForTheRest },
  ...LAST_STAGES,
];
