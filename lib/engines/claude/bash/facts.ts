import type { Redirect, Span } from "../../../shell/bash/syntax";
import type { Call } from "../../../trace/call";
import type { Match } from "../../../trace/trace";
import { isCausedBy } from "../causes";
import type { CallFacts, PartFacts } from "../stages";
import { isAroundOneList, type Command } from "./command";
import { checkCommand } from "./command-checks";
import { staysInPlace } from "./directory";
import { checkLine } from "./line-checks";
import { collect, overlaps, type MarkedOutcome } from "./marked";
import { findHits, hitFor, marksOf, matchOfHit } from "./match";
import { checkPaths, NO_PATHS, readsThroughXargs, type PathResults } from "./path-checks";
import { isReadOnly } from "./read-only";
import { seenTextsOf } from "./seen-texts";
import type { ShellLine } from "./shell-line";
import { LONGEST_ANALYSED } from "./text-checks";
import { matchExactLine } from "./unsplit";

export interface BashPart extends PartFacts {
  readonly command: Command;
  readonly paths: PathResults;
}

/** What the stages of a Bash call work from. */
export interface BashFacts extends CallFacts {
  readonly line: ShellLine;
  readonly parts: readonly BashPart[];
  readonly acceptsEdits: boolean;
  /** What no pattern can vouch for. */
  readonly unvouched: readonly MarkedOutcome[];
  /** What is unsafe about the way that the commands are put together. */
  readonly unsafe: readonly MarkedOutcome[];
  /** The exact rules that spell out the whole line. */
  readonly exactMatches: readonly Match[];
}

const HARMLESS_OUTPUT = /^(\/dev\/null|\d)$/;

function onlyReads(command: Command): boolean {
  const writes = ({ operator, target }: Redirect): boolean =>
    operator.includes(">") && !HARMLESS_OUTPUT.test(target?.value ?? "");
  return isReadOnly(command) && !command.part.redirects.some(writes);
}

function partOf(
  line: ShellLine,
  command: Command,
  callMatches: readonly Match[],
  acceptsEdits: boolean,
): BashPart {
  const { compiled, text, isAnalysed } = line;
  const { part, words } = command;
  const seen = seenTextsOf(line, command);
  // Oddity "cd-in-place-dropped": Claude Code drops a `cd` to the working directory before any rule sees it.
  const isDropped = isAnalysed && staysInPlace(command, compiled.context);
  const hits = isDropped ? [] : findHits(compiled, seen, readsThroughXargs(compiled, command) === undefined);
  const paths = isAnalysed && !isDropped ? checkPaths(line, command, acceptsEdits) : NO_PATHS;
  const range = { start: Math.min(part.start, words[0]?.start ?? part.start), end: part.end };
  return {
    command,
    paths,
    range,
    operator: part.operator,
    depth: part.within.filter((outer) => outer.kind !== "pipeline" && !isAroundOneList(outer)).length,
    matches: [...callMatches, ...hits.map(matchOfHit), ...paths.matches],
    seenBy: (rule) => hitFor(hits, rule)?.seen ?? seen.narrow.at(-1) ?? { text: "", start: range.start },
    marksOf(rule) {
      const hit = hitFor(hits, rule);
      return hit ? marksOf(text, hit, words.at(-1)?.end ?? part.end) : [];
    },
  };
}

/** Two checks may object to the same text for the same reason, and once is enough to say. */
function withoutRepeats(found: MarkedOutcome[]): MarkedOutcome[] {
  const isRepeat = ({ outcome, span }: MarkedOutcome, index: number): boolean =>
    found.findIndex((other) => other.outcome.cause === outcome.cause && overlaps(other.span, span)) < index &&
    span.start < span.end;
  return found.length < 2 ? found : found.filter((one, index) => !isRepeat(one, index));
}

export function bashFactsOf(
  line: ShellLine,
  call: Call,
  matches: readonly Match[],
  acceptsEdits: boolean,
): BashFacts {
  const { compiled, text, commands } = line;
  const parts = commands.map((command) => partOf(line, command, matches, acceptsEdits));
  const isRead = text.length <= LONGEST_ANALYSED;
  const inCommands = collect(text, (report) => {
    if (isRead) for (const command of commands) checkCommand(line, command, report);
  });
  const unvouched = withoutRepeats(line.isAnalysed ? inCommands : [...line.unreadable, ...inCommands]);
  const unsafe = collect(text, (report) => isRead && checkLine(line, report));
  return {
    compiled,
    call,
    matches,
    parts,
    onlyReads: (prompt) =>
      unvouched.length + unsafe.length === 0 &&
      !isCausedBy(prompt, "background-too") &&
      commands.every(onlyReads),
    line,
    acceptsEdits,
    unvouched,
    unsafe,
    exactMatches: matchExactLine(line),
  };
}

/** The parts that a stretch of the line bears on: the innermost around it, else those inside it, else the one before. */
export function partsAt({ parts }: BashFacts, span: Span): number[] {
  const touched: number[] = [];
  let [around, before] = [-1, 0];
  for (let index = 0; index < parts.length; index++) {
    const { range } = parts[index] as BashPart;
    if (range.start >= span.end) break;
    if (range.end <= span.start) before = index;
    else if (range.start <= span.start && span.end <= range.end) around = index;
    else touched.push(index);
  }
  if (around >= 0) return [around];
  return touched.length > 0 || parts.length === 0 ? touched : [before];
}
