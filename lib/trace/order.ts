import {
  rootOutcome,
  type Check,
  type CheckResult,
  type Judgement,
  type Match,
  type Outcome,
  type Trace,
} from "./trace";

export interface CheckRow extends Check {
  /**
   * "overridden": a later step replaced what it found.
   * "outranked": it found something or has a rule that matches, and another step decided.
   */
  readonly status: "passed" | "decided" | "overridden" | "outranked" | "not-reached";
  /** The status in a few words. */
  readonly summary: string;
  /** Set where the verdict was made or changed. */
  readonly outcome?: Outcome;
  /** What else the step found. */
  readonly results: readonly CheckResult[];
  /** The rules that match at this step, in force or not. */
  readonly matches: readonly Match[];
}

function outcomeAt(check: string, outcome: Outcome | undefined): Outcome | undefined {
  return outcome === undefined || outcome.check === check ? outcome : outcomeAt(check, outcome.overrode);
}

type Status = Pick<CheckRow, "status" | "summary">;

/** For a step that found something and did not decide. Steps are numbered from 1. */
function statusOfFind(
  { results, matches }: Pick<CheckRow, "results" | "matches">,
  step: number,
  winner: number,
): Status {
  const counted = results.filter(({ setAside }) => setAside === undefined);
  if (counted.length > 0 && step < winner)
    return { status: "overridden", summary: `overridden by ${winner}` };
  const outranked = (summary: string): Status => ({ status: "outranked", summary });
  if (counted.some(({ outcome }) => outcome.decision !== "allow")) return outranked("applies too");
  if (results.length > counted.length) return outranked("set aside");
  const inForce = matches.filter(({ inactive }) => inactive === undefined);
  if (counted.length + inForce.length === 0) return outranked("matches, not in force");
  if (counted.length === 0 && inForce.every(({ clears }) => clears !== undefined))
    return outranked("passes by a rule");
  return outranked(`${matches.length > 0 ? "matches, " : ""}lost to ${winner}`);
}

/** The order of checks for one part, or for the verdict when no part is named. */
export function orderOfChecks(trace: Trace, partIndex = trace.decidingPart): readonly CheckRow[] {
  const judged: Judgement = trace.parts[partIndex ?? -1] ?? trace;
  const outcome = partIndex === trace.decidingPart ? trace.outcome : judged.outcome;
  const root = rootOutcome(outcome);
  const winner = trace.checks.findIndex(({ id }) => id === root.check) + 1;
  const found = (trace.results ?? []).filter(
    ({ parts }) => partIndex === undefined || parts.includes(partIndex),
  );
  // An engine that lists its results looks on after a prompt, to find every reason for it.
  const looksOn = trace.results !== undefined && root.decision !== "allow";

  return trace.checks.map((check, index): CheckRow => {
    const step = index + 1;
    const here = outcomeAt(check.id, outcome);
    const isSaid = (other: Outcome): boolean =>
      other.cause.id === here?.cause.id && other.rule === here.rule && other.detail === here.detail;
    const row = {
      ...check,
      outcome: here,
      results: found.filter((result) => result.outcome.check === check.id && !isSaid(result.outcome)),
      matches: judged.matches.filter((match) => match.check === check.id),
    };
    if (here === outcome) return { ...row, status: "decided", summary: "decided here" };
    if (here) return { ...row, status: "overridden", summary: "overridden below" };
    if (row.results.length + row.matches.length > 0) return { ...row, ...statusOfFind(row, step, winner) };
    if (step < winner) return { ...row, status: "passed", summary: "does not apply" };
    if (check.revises) return { ...row, status: "passed", summary: "changes nothing" };
    return looksOn
      ? { ...row, status: "passed", summary: "nothing more" }
      : { ...row, status: "not-reached", summary: "not reached" };
  });
}
