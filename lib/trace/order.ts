import { rootOutcome, type Check, type Judgement, type Match, type Outcome, type Trace } from "./trace";

export interface CheckRow extends Check {
  /** "overridden": it decided, and a later mode, hook or exception replaced its decision. */
  readonly status: "passed" | "decided" | "overridden" | "not-reached";
  readonly outcome?: Outcome;
  /** The rules that match at this step, reached or not. */
  readonly matches: readonly Match[];
}

function outcomeAt(check: string, outcome: Outcome | undefined): Outcome | undefined {
  return outcome === undefined || outcome.check === check ? outcome : outcomeAt(check, outcome.overrode);
}

/** The order of checks for one part, or for the verdict when no part is named. */
export function orderOfChecks(trace: Trace, partIndex = trace.decidingPart): readonly CheckRow[] {
  const judged: Judgement = trace.parts[partIndex ?? -1] ?? trace;
  const outcome = partIndex === trace.decidingPart ? trace.outcome : judged.outcome;
  const stoppedAt = trace.checks.findIndex(({ id }) => id === rootOutcome(outcome).check);
  return trace.checks.map((check, index) => {
    const here = outcomeAt(check.id, outcome);
    const matches = judged.matches.filter((match) => match.check === check.id);
    if (here)
      return { ...check, status: here === outcome ? "decided" : "overridden", outcome: here, matches };
    return { ...check, status: index < stoppedAt ? "passed" : "not-reached", matches };
  });
}
