import type { Match, Outcome, Range } from "../../../trace/trace";
import { byRule, isCausedBy, isCritical, isUnapproved } from "../causes";
import type { Results } from "../results";
import { winnerAt } from "../rules/call-rules";
import { isMatchedAsSpacedWords } from "../sandbox/approval";
import { whyNotVouched } from "../sandbox/vouching";
import { opensInPlace } from "./directory";
import { partsAt, type BashFacts } from "./facts";
import { isAllowedWithoutRedirect, matchSpacedLine, matchUnsplitLine } from "./unsplit";

/** What the earlier stages have found, as far as it decides which rules are tried on the whole line. */
interface SoFar {
  /** The first thing that is wrong with the line itself, such as a variable or a group. */
  readonly lineProblem: "unvouched" | "unsafe" | undefined;
  readonly hasBackground: boolean;
  readonly hasPipe: boolean;
  /** The parts that are not allowed. */
  readonly stopped: readonly {
    readonly index: number;
    readonly outcome: Outcome;
    readonly operator: string;
  }[];
  /** Whether one of them is stopped by more than the lack of a rule. */
  readonly hasFlaggedPart: boolean;
}

function soFar({ parts, unvouched, unsafe, line }: BashFacts, results: Results): SoFar {
  const stopped: SoFar["stopped"][number][] = [];
  parts.forEach(({ operator }, index) => {
    const outcome = results.firstFor(index);
    if (outcome && outcome.decision !== "allow") stopped.push({ index, outcome, operator });
  });
  const [first] = unvouched;
  const isUnsafe = first ? isCritical(first.outcome) : unsafe.length > 0;
  return {
    lineProblem: isUnsafe ? "unsafe" : first && "unvouched",
    hasBackground: line.script.constructs.some(({ kind }) => kind === "background"),
    hasPipe: line.script.constructs.some(({ kind }) => kind === "pipeline"),
    stopped,
    hasFlaggedPart: stopped.some(
      ({ outcome }) => !isUnapproved(outcome) && !isCausedBy(outcome, "xargs-read"),
    ),
  };
}

/** Claude Code's parser fails on `a && # then⏎b`, and then takes the `&` for one that runs `a` in the background. */
function seemsToRunInBackground({ line }: BashFacts): boolean {
  return line.text.includes("&&") && line.unreadable.some(({ outcome }) => isCausedBy(outcome, "unparsed"));
}

/** The parts that no pattern vouches for, and that have no exact rule of their own. */
function unvouchedParts(facts: BashFacts): number[] {
  return facts.unvouched
    .flatMap(({ span }) => partsAt(facts, span))
    .filter((index) => !winnerAt(facts.parts[index]?.matches ?? [], "allow-exact"));
}

/** Why an allow rule that spells out the whole line does not make it run. */
function whyExactAllowFails(facts: BashFacts, found: SoFar): string | undefined {
  const { line, unsafe, compiled } = facts;
  const { lineProblem, hasBackground, hasPipe, stopped, hasFlaggedPart } = found;
  if (hasBackground || seemsToRunInBackground(facts)) return "an exact rule does not cover a `&`";
  if (stopped.some(({ outcome }) => isCritical(outcome))) return "no rule approves a critical removal";
  if (opensInPlace(line.commands, compiled.context) && line.commands[0]?.part.within.length === 0)
    return "Claude Code cuts the opening `cd` off before it tries the rule";
  if (lineProblem === "unsafe" || (line.isAnalysed && unsafe.length > 0))
    return "an exact rule does not lift this safety check";
  // Oddity "exact-line-beats-later-ask": `Bash(a $X && b)` beats an ask rule for `b`, though not one for `a`.
  if (lineProblem && stopped.find(({ outcome }) => outcome.rule)?.operator === "")
    return "an ask rule matches the first command";
  if (isAllowedWithoutRedirect(line))
    return "the exact rule for the group alone is tried first, and does not cover the redirect";
  if (!line.isAnalysed) return undefined;
  // Oddity "exact-line-not-piped": `Bash(a | b)` does not allow that line, though `Bash(a $X | b)` allows its own.
  if (hasPipe) return "an exact rule is not tried on a line with a pipe";
  if (stopped.length === 0 && !lineProblem)
    return "an exact rule is tried on the whole line only when a part of it is not allowed";
  // Oddity "exact-line-needs-two": `Bash(a > out)` does not allow `a > out`, but `Bash(a > out && b)` allows its line.
  return hasFlaggedPart &&
    new Set([...stopped.map(({ index }) => index), ...unvouchedParts(facts)]).size === 1
    ? "when only one command is stopped, by a rule or a safety check, that decides first"
    : undefined;
}

/** Oddity "unsplit-only-if-prompting": `Bash(curl * | bash)` does not stop that line when both commands are allowed. */
function isMatchedUnsplit({ parts, line }: BashFacts, found: SoFar): boolean {
  const { lineProblem, hasBackground, hasPipe, stopped, hasFlaggedPart } = found;
  if (parts.length === 1 && line.isAnalysed && parts[0]?.depth === 0) return false;
  if (lineProblem) return true;
  if (stopped.length === 0) return hasBackground;
  // Oddity "ask-hides-line-deny": an ask rule for one of its parts spares the line this search.
  return (hasPipe || hasFlaggedPart) && !stopped.some(({ outcome }) => outcome.rule);
}

export function allPartsOf({ parts }: BashFacts): number[] {
  return parts.map((_, index) => index);
}

export function wholeText({ line }: BashFacts): Range[] {
  return [{ start: 0, end: line.text.length }];
}

/** Of these matches, those that no part has, as consulted at the stage that is running. */
export function noteLineMatches({ parts }: BashFacts, results: Results, matches: readonly Match[]): void {
  for (const match of matches)
    if (!parts.some((part) => part.matches.some(({ rule }) => rule === match.rule)))
      results.lineMatches.push({ ...match, check: results.stage });
}

function winnerOf(matches: readonly Match[], list: "deny" | "ask"): Match | undefined {
  return winnerAt(matches, `${list}-exact`) ?? winnerAt(matches, `${list}-prefix`);
}

/** Rules for the unsplit line can overrule what its parts came to, short of a denial. */
export function matchWholeLine(facts: BashFacts, results: Results): void {
  const { exactMatches } = facts;
  noteLineMatches(
    facts,
    results,
    exactMatches.filter(({ check }) => check !== "deny-exact"),
  );
  const overrule = ({ rule }: Match): void =>
    results.overrule(byRule(rule), allPartsOf(facts), wholeText(facts));
  if (results.verdict.outcome.decision !== "deny" && isMatchedAsSpacedWords(facts)) {
    const spaced = matchSpacedLine(facts.line);
    noteLineMatches(facts, results, spaced);
    const { rule } = results.verdict.outcome;
    const stop = winnerOf(spaced, "deny") ?? (rule?.list === "ask" ? undefined : winnerOf(spaced, "ask"));
    if (stop) return overrule(stop);
    // The sandbox has its say before the line is tried as it was typed.
    if (whyNotVouched(facts) === undefined) return;
  }
  if (results.verdict.outcome.decision !== "ask") return;
  const found = soFar(facts, results);

  const allow = winnerAt(exactMatches, "allow-exact");
  if (allow) {
    const asks = winnerAt(exactMatches, "ask-exact") ?? winnerAt(facts.matches, "ask-prefix");
    const why = asks ? "an ask rule matches the whole line too" : whyExactAllowFails(facts, found);
    if (why === undefined) return overrule(allow);
    results.setAside(why, byRule(allow.rule), allPartsOf(facts), wholeText(facts));
  }

  const unsplit = isMatchedUnsplit(facts, found) ? matchUnsplitLine(facts.line) : [];
  noteLineMatches(facts, results, unsplit);
  const matches = exactMatches.concat(unsplit);
  const deny = winnerOf(matches, "deny");
  if (deny) return overrule(deny);
  const ask = winnerOf(matches, "ask");
  const { outcome } = results.verdict;
  if (ask && !outcome.rule && !isCausedBy(outcome, "not-plain")) overrule(ask);
}
