import { parsePowerShell } from "../../../shell/powershell/parse";
import type { Part, Script } from "../../../shell/powershell/syntax";
import { subjectOf, type Call } from "../../../trace/call";
import type { Match } from "../../../trace/trace";
import type { CompiledClaude } from "../compiled";
import type { CallFacts, PartFacts } from "../stages";
import { matchLine, matchPart, roughCommands } from "./match";
import { checkPath, checkPaths, type PathResults } from "./path-checks";
import { isReadOnly } from "./read-only";

export interface CommandFacts extends PartFacts {
  readonly part: Part;
  readonly paths: PathResults;
}

export interface PowerShellFacts extends CallFacts {
  readonly line: string;
  readonly script: Script;
  /** None when the line does not parse. */
  readonly parts: readonly CommandFacts[];
  /** The command rules that match the line's whole text. */
  readonly lineMatches: readonly Match[];
  /** The files that its redirects write. */
  readonly redirected: PathResults;
}

function commandFactsOf(compiled: CompiledClaude, part: Part, callMatches: readonly Match[]): CommandFacts {
  const { start, end, text, operator, depth } = part;
  const paths = checkPaths(compiled, part);
  return {
    part,
    paths,
    range: { start, end },
    operator,
    depth,
    matches: [...callMatches, ...matchPart(compiled, part), ...paths.matches],
    marksOf: () => [],
    seenBy: () => ({ text, start }),
  };
}

function roughGuards(compiled: CompiledClaude, line: string): Match[] {
  return [...new Set(roughCommands(line))]
    .flatMap((text) => matchLine(compiled, text))
    .filter(({ rule }) => rule.list !== "allow");
}

export function powerShellFactsOf(
  compiled: CompiledClaude,
  call: Call,
  matches: readonly Match[],
): PowerShellFacts {
  const line = subjectOf(call);
  const script = parsePowerShell(line);
  const isParsed = script.errors.length === 0;
  const redirected: PathResults = { denials: [], prompts: [], matches: [] };
  if (isParsed)
    for (const { target } of script.redirects) if (target) checkPath(compiled, target, "Edit", redirected);
  return {
    compiled,
    call,
    matches,
    line,
    script,
    parts: isParsed ? script.parts.map((part) => commandFactsOf(compiled, part, matches)) : [],
    lineMatches: [...matchLine(compiled, line), ...(isParsed ? [] : roughGuards(compiled, line))],
    redirected,
    onlyReads: () =>
      isParsed &&
      script.constructs.length === 0 &&
      script.redirects.every(({ target }) => !target) &&
      script.parts.every(isReadOnly),
  };
}
