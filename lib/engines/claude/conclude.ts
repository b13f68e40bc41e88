import { subjectOf } from "../../trace/call";
import { isLooser } from "../../trace/decision";
import { remembered } from "../../trace/remembered";
import type {
  CheckResult,
  Match,
  Objection,
  Outcome,
  PartTrace,
  Range,
  RuleRef,
  Trace,
} from "../../trace/trace";
import type { Results } from "./results";
import { reviseWith, type CallFacts, type PartFacts, type Stage } from "./stages";

/** All of a trace that comes from running the stages. */
export type Conclusion = Required<Pick<Trace, "outcome" | "matches" | "parts" | "results" | "objections">> &
  Pick<Trace, "decidingPart">;

const NONE: readonly never[] = [];

/**
 * Nothing on a line fares worse than the line. In a headless auto run, `ls⏎pwd` is denied for its line break,
 * but `ls⏎make` goes to the classifier as a whole.
 */
function noStricterThan(line: Outcome, alone: Outcome, found: Outcome): Outcome {
  if (!isLooser(line.decision, alone.decision)) return alone;
  if (line.decision === "allow") return line;
  return line.overrode ? { ...line, overrode: found } : { ...found, decision: line.decision };
}

/** What has no text of its own to point at, such as the lack of a rule, marks the whole of its parts. */
function marksOrParts({ marks, parts, outcome }: CheckResult, facts: CallFacts): readonly Range[] {
  if (marks.length > 0 && outcome.decision !== "allow") return marks;
  const ranges = parts.map((part) => (facts.parts[part] as PartFacts).range);
  return ranges.length > 0 ? ranges : [{ start: 0, end: subjectOf(facts.call).length }];
}

/** For each part, the text inside it that some objection points at. */
function marksByPart(objecting: readonly CheckResult[], parts: readonly PartFacts[]): Range[][] {
  const byPart = parts.map((): Range[] => []);
  for (const { marks, parts: indexes } of objecting)
    for (const index of indexes) {
      const { start, end } = (parts[index] as PartFacts).range;
      for (const mark of marks) if (start <= mark.start && mark.end <= end) byPart[index]?.push(mark);
    }
  return byPart;
}

function lookedThrough(text: string, { start }: Range, seenFrom: number): readonly Range[] {
  return seenFrom > start ? [{ start, end: start + text.slice(start, seenFrom).trimEnd().length }] : NONE;
}

function distinct(matches: readonly Match[]): readonly Match[] {
  if (matches.length < 2) return matches;
  const byRule = new Map<RuleRef, Match>();
  for (const match of matches) byRule.set(match.rule, match);
  return byRule.size === matches.length ? matches : [...byRule.values()];
}

/** Revises the verdict, and each other result too, to tell which of them would stop the call by itself. */
export function conclude<Facts extends CallFacts>(
  stages: readonly Stage<Facts>[],
  facts: Facts,
  results: Results,
): Conclusion {
  const { verdict, all, lineMatches } = results;
  const outcome = reviseWith(stages, facts, verdict.outcome);
  const fates = new Map<CheckResult, Outcome>().set(verdict, outcome);
  const fateOf = (result: CheckResult): Outcome =>
    remembered(fates, result, () =>
      noStricterThan(outcome, reviseWith(stages, facts, result.outcome), result.outcome),
    );

  const objecting: CheckResult[] = [];
  const objections: Objection[] = [];
  if (outcome.decision !== "allow")
    for (const result of [
      verdict,
      ...all.filter((one) => one !== verdict && one.outcome.decision !== "allow"),
    ]) {
      const fate = fateOf(result);
      if (fate.decision === "allow") continue;
      objecting.push(result);
      const objection = { outcome: fate, parts: result.parts, marks: marksOrParts(result, facts) };
      objections.push(result.setAside ? { ...objection, setAside: result.setAside } : objection);
    }

  const objected = objecting.length > 0 ? marksByPart(objecting, facts.parts) : NONE;
  const parts = facts.parts.map((part, index): PartTrace => {
    const { range, operator, depth, matches } = part;
    const result = results.verdictFor(index);
    const seen = part.seenBy(results.firstFor(index)?.rule);
    const fate = fateOf(result);
    const isOwnApproval = fate === result.outcome && fate.decision === "allow";
    return {
      range,
      operator,
      depth,
      seenAs: seen.text,
      lookedThrough: lookedThrough(subjectOf(facts.call), range, seen.start),
      marks: isOwnApproval ? result.marks : (objected[index] ?? NONE),
      outcome: fate,
      matches: lineMatches.length === 0 ? matches : [...matches, ...lineMatches],
    };
  });

  const [only] = parts;
  const isAboutAll = parts.length > 1 && verdict.parts.length === parts.length;
  return {
    outcome,
    matches: distinct(
      parts.length === 1 && only
        ? only.matches
        : facts.matches.concat(lineMatches, ...facts.parts.map(({ matches }) => matches)),
    ),
    parts,
    decidingPart: isAboutAll ? undefined : verdict.parts[0],
    results: all,
    objections,
  };
}
