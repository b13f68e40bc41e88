import { subjectOf } from "./call";
import { explainOutcome } from "./explain";
import { sentence, type Sentence } from "./sentence";
import { rootOutcome, type Objection, type Outcome, type PartTrace, type Trace } from "./trace";

export function objectionOfPart({ outcome, marks, range }: PartTrace, index: number): Objection {
  return { outcome, parts: [index], marks: marks.length > 0 ? marks : [range] };
}

/** Every reason why the call does not simply run, the deciding one first. */
export function objectionsOf(trace: Trace): readonly Objection[] {
  const { objections, outcome, parts, decidingPart, call } = trace;
  if (objections) return objections;
  if (outcome.decision === "allow") return [];
  // An engine that lists none has at least told of each part.
  const ofParts = parts.map(objectionOfPart);
  const deciding = ofParts[decidingPart ?? -1];
  const others = ofParts.filter(
    (other) => other !== deciding && other.outcome.decision !== "allow" && other.outcome !== outcome,
  );
  return [deciding ?? { outcome, parts: [], marks: [{ start: 0, end: subjectOf(call).length }] }, ...others];
}

/** The step at which an outcome first stopped being an allow. A hook that prompts for `ls` is the cause itself. */
export function causeOfStop(outcome: Outcome): Outcome {
  const { overrode } = outcome;
  return overrode && overrode.decision !== "allow" && outcome.decision !== "allow"
    ? causeOfStop(overrode)
    : outcome;
}

/** The reason by itself. What the mode makes of it is the verdict's to say. */
export function explainObjection({ outcome, setAside }: Objection): Sentence {
  const cause = causeOfStop(outcome);
  const why = explainOutcome(
    rootOutcome(cause).decision === "allow" ? cause : { ...cause, overrode: undefined },
  );
  return setAside === undefined
    ? why
    : [...why, ...sentence(` This counts once the rest is mended: ${setAside}.`)];
}

/** Whether a list of the objections says more than the verdict and the parts do. */
export function isWorthListing(trace: Trace): boolean {
  const [first, second] = objectionsOf(trace);
  if (!first || second) return second !== undefined;
  const isWholePart = trace.parts.some(({ range }) => range === first.marks[0]);
  return trace.parts.length > 0 && !isWholePart && !causeOfStop(first.outcome).rule;
}
