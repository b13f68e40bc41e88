import type { Span } from "../../../shell/bash/syntax";
import type { Match, Outcome, PartTrace } from "../../../trace/trace";
import { ruleOutcome } from "../rules/call-rules";
import { because } from "../causes";
import type { CompiledClaude } from "../compile";
import { isDynamic, type Command } from "./command";
import { findCriticalRemoval } from "./critical";
import { staysInPlace, type DirectoryChange } from "./directory";
import { findHits, hitFor, marksOf, matchOfHit } from "./match";
import type { Obstacle } from "./obstacle";
import { checkPaths, readsThroughXargs, type PathFindings } from "./paths";
import { isAcceptedEdit, isReadOnly, isReadOnlyInQuotes } from "./read-only";
import { spellingsOf } from "./spellings";
import type { SetVariables } from "./variables";
import { isToleratedAssignment } from "./wrappers";

/** What is known about the whole line when one part is judged. */
export interface Line {
  readonly compiled: CompiledClaude;
  readonly text: string;
  readonly commands: readonly Command[];
  readonly variables: SetVariables;
  readonly change: DirectoryChange | undefined;
  /** False when the line could not be reduced to known commands. Paths are then not checked. */
  readonly isAnalysed: boolean;
  readonly acceptsEdits: boolean;
  /** The rules that match the call whatever its command. */
  readonly callMatches: readonly Match[];
}

const UNCHECKED: PathFindings = { matches: [] };

function builtIn(
  { compiled, commands, acceptsEdits }: Line,
  command: Command,
  seenAs: string,
  changes: string | undefined,
): Outcome {
  const { words, part, program, args } = command;
  if (words.length === 0 && part.redirects.length === 0) return because("runs-nothing");
  if (staysInPlace(command, compiled.context)) return because("runs-nothing");
  if (part.assignments.every(({ text }) => isToleratedAssignment(text))) {
    const nested = words.flatMap((word) =>
      isDynamic(word) ? word.expansions.flatMap(({ parts }) => parts) : [],
    );
    if (
      isReadOnly(command) &&
      (nested.length === 0 ||
        commands.every((other) => !nested.includes(other.part) || isReadOnlyInQuotes(other)))
    )
      return because(
        "read-only",
        program === "git" || program === "docker" ? `${program} ${args[0]}` : program,
      );
    if (acceptsEdits && isAcceptedEdit(command)) return because("accepts-edits");
  }
  return changes === undefined
    ? because("no-rule", seenAs.length > 80 ? `${seenAs.slice(0, 80)}…` : seenAs)
    : because("changes-files", changes);
}

/** Judges one simple command, in the order of checks. */
export function judgePart(line: Line, command: Command): PartTrace {
  const { compiled, text, isAnalysed } = line;
  const { part, words } = command;
  const spellings = spellingsOf(line, command);
  const unseenFiles = readsThroughXargs(compiled, command);
  // Claude Code drops a `cd` to the working directory before any rule sees it.
  const isDropped = isAnalysed && staysInPlace(command, compiled.context);
  const hits = isDropped ? [] : findHits(compiled, spellings, unseenFiles === undefined);
  const paths = isAnalysed && !isDropped ? checkPaths(line, command) : UNCHECKED;
  const matches = [...line.callMatches, ...hits.map(matchOfHit), ...paths.matches];
  const barest = spellings.narrow.at(-1);

  const restricted = ruleOutcome(matches, "deny-exact", "ask-exact", "deny-prefix", "ask-prefix");
  // A path's deny rule beats even an ask rule for the command.
  const obstacle: Obstacle | undefined =
    restricted?.decision === "deny"
      ? undefined
      : (paths.denial ?? (restricted ? undefined : (findCriticalRemoval(line, command) ?? paths.prompt)));
  const outcome =
    obstacle?.outcome ??
    restricted ??
    ruleOutcome(matches, "allow-exact", "allow-prefix") ??
    unseenFiles?.outcome ??
    builtIn(line, command, barest?.text ?? part.text, paths.changes);

  const hit = hitFor(hits, outcome.rule);
  const seen = hit?.spelling ?? barest;
  const range = { start: Math.min(part.start, words[0]?.start ?? part.start), end: part.end };
  const before: Span[] =
    seen && seen.start > range.start
      ? [{ start: range.start, end: range.start + text.slice(range.start, seen.start).trimEnd().length }]
      : [];
  return {
    range,
    operator: part.operator,
    depth: part.within.filter(({ kind }) => !/^(pipeline|background|negation|time)$/.test(kind)).length,
    seenAs: seen?.text ?? "",
    lookedThrough: before,
    marks: obstacle
      ? [{ start: obstacle.span.start, end: obstacle.span.end }]
      : hit
        ? marksOf(text, hit, words.at(-1)?.end ?? part.end)
        : [],
    outcome,
    matches,
  };
}
