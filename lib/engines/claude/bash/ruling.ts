import type { Script, Span } from "../../../shell/bash/syntax";
import type { Match, Outcome, PartTrace } from "../../../trace/trace";
import { ruleOutcome } from "../rules/call-rules";
import { because, isCausedBy, type CauseId } from "../causes";
import { findCommandObstacle } from "./command-obstacles";
import {
  findBackground,
  findDirectoryObstacle,
  findGitStructure,
  findGroupObstacle,
  findStrandedContinuation,
} from "./line-obstacles";
import { firstFound, type Obstacle } from "./obstacle";
import type { Line } from "./part";
import { findUnplain } from "./plain-line";
import { matchExactLine, matchUnsplitLine } from "./unsplit";

/** The outcome of a line, and the part or the stretch of text that it comes from. */
export interface Ruling {
  readonly outcome: Outcome;
  readonly part?: PartTrace;
  readonly span?: Span;
}

/** What stands between a line and running. */
interface Objections {
  /** A built-in reason to prompt for the line as a whole. */
  readonly obstacle: Obstacle | undefined;
  readonly background: Obstacle | undefined;
  /** The parts that are not allowed. */
  readonly stopped: readonly PartTrace[];
  /** Whether a check objects to one of them, beyond there being no rule for it. */
  readonly isOpposed: boolean;
  readonly hasPipe: boolean;
}

function firstPart(parts: readonly PartTrace[], test: (outcome: Outcome) => boolean): Ruling | undefined {
  const part = parts.find(({ outcome }) => test(outcome));
  return part && { outcome: part.outcome, part };
}

const byAnyRule = ({ rule }: Outcome): boolean => rule !== undefined;
const by =
  (cause: CauseId) =>
  (outcome: Outcome): boolean =>
    isCausedBy(outcome, cause);

function ofLine(outcome: Outcome | undefined): Ruling | undefined {
  return outcome && { outcome };
}

function findObjections(
  line: Line,
  script: Script,
  parts: readonly PartTrace[],
  unanalysed?: Obstacle,
): Objections {
  const stopped = parts.filter(({ outcome }) => outcome.decision !== "allow");
  return {
    obstacle:
      unanalysed ??
      firstFound(line.commands, (command) => findCommandObstacle(line, command)) ??
      findGroupObstacle(line, script) ??
      findDirectoryObstacle(line) ??
      findGitStructure(line) ??
      findStrandedContinuation(line),
    background: findBackground(line, script, stopped.length === 0),
    stopped,
    isOpposed: stopped.some(({ outcome }) => !isCausedBy(outcome, "no-rule", "xargs-read")),
    hasPipe: script.constructs.some(({ kind }) => kind === "pipeline"),
  };
}

/** An allow rule that spells out the whole line, where it is needed and counts. */
function exactLineAllow(line: Line, matches: readonly Match[], objections: Objections): Ruling | undefined {
  const { obstacle, background, stopped, isOpposed, hasPipe } = objections;
  const allow = ruleOutcome(matches, "allow-exact");
  if (
    !allow ||
    background ||
    firstPart(stopped, by("critical")) ||
    ruleOutcome(matches, "ask-exact", "ask-prefix")
  )
    return undefined;
  // One part that alone is opposed decides before the line's rule is tried.
  if (!obstacle) return hasPipe || stopped.length < (isOpposed ? 2 : 1) ? undefined : ofLine(allow);
  // It beats an ask rule for a later command on the line, though not one for the first.
  const asksFirst = firstPart(stopped, byAnyRule)?.part?.operator === "";
  return obstacle.outcome.check === "unvouched" && !asksFirst ? ofLine(allow) : undefined;
}

/** Only a line that would prompt anyway, and not yet by a rule, is also matched unsplit. */
function isMatchedUnsplit({ obstacle, background, stopped, isOpposed, hasPipe }: Objections): boolean {
  if (obstacle) return true;
  if (stopped.length === 0) return background !== undefined;
  return (hasPipe || isOpposed) && !firstPart(stopped, byAnyRule);
}

/** The firmest of the built-in reasons to prompt. */
function builtInPrompt({ obstacle, background, stopped }: Objections): Ruling | undefined {
  const hidesPaths = obstacle && isCausedBy(obstacle.outcome, "group", "cd-twice", "cd-git", "git-structure");
  return (
    firstPart(stopped, by("critical")) ??
    (hidesPaths ? undefined : firstPart(stopped, by("protected"))) ??
    obstacle ??
    firstPart(stopped, ({ check }) => check === "safety") ??
    background ??
    firstPart(stopped, () => true)
  );
}

/** Built-in approvals lapse unless the whole line is plain. */
function lapsedApproval({ text, commands }: Line, parts: readonly PartTrace[]): Ruling | undefined {
  const onlyAssigns =
    commands.every(({ words }) => words.length === 0) && !/^\w+=[\w./:-]*$/.test(text.trim());
  const approved = firstPart(
    parts,
    (outcome) => (onlyAssigns && !outcome.rule) || isCausedBy(outcome, "read-only", "accepts-edits"),
  );
  const unplain = approved && findUnplain(text);
  return unplain === undefined ? undefined : { ...approved, outcome: because("not-plain", unplain) };
}

function approval(parts: readonly PartTrace[]): Ruling {
  const telling =
    firstPart(parts, byAnyRule) ?? firstPart(parts, (outcome) => !isCausedBy(outcome, "runs-nothing"));
  return telling ?? { outcome: because("runs-nothing") };
}

/** Decides a line from its judged parts. `lineMatches` are the rules that matched its unsplit text. */
export function ruleOnLine(
  line: Line,
  script: Script,
  parts: readonly PartTrace[],
  unanalysed?: Obstacle,
): { ruling: Ruling; lineMatches: readonly Match[] } {
  const exact = matchExactLine(line, parts);
  const denied =
    ofLine(ruleOutcome([...line.callMatches, ...exact], "deny-exact")) ??
    firstPart(parts, ({ decision }) => decision === "deny");
  if (denied) return { ruling: denied, lineMatches: exact };

  const objections = findObjections(line, script, parts, unanalysed);
  const allowed = exactLineAllow(line, [...line.callMatches, ...exact], objections);
  if (allowed) return { ruling: allowed, lineMatches: exact };

  const lineMatches = isMatchedUnsplit(objections) ? [...exact, ...matchUnsplitLine(line, parts)] : exact;
  const prompt = builtInPrompt(objections);
  const ruling =
    ofLine(ruleOutcome(lineMatches, "deny-exact", "deny-prefix")) ??
    firstPart(objections.stopped, byAnyRule) ??
    ofLine(
      ruleOutcome(
        prompt ? [...line.callMatches, ...lineMatches] : line.callMatches,
        "ask-exact",
        "ask-prefix",
      ),
    ) ??
    prompt ??
    lapsedApproval(line, parts) ??
    approval(parts);
  return { ruling, lineMatches };
}
