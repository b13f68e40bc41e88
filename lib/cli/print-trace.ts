import { describeEngine, engineNamed } from "../engines/registry";
import { subjectOf } from "../trace/call";
import { explainLoss, explainOutcome, explainRemedy, explainTrace, lostMatches } from "../trace/explain";
import { orderOfChecks, type CheckRow } from "../trace/order";
import { sentence } from "../trace/sentence";
import type { Trace } from "../trace/trace";
import { oneLine, paint, paintDecision, paintSentence } from "./output";

/** A heading with its lines indented, or nothing when there are no lines. */
export function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ["", paint("bold", title), ...lines.map((line) => `  ${line}`)];
}

function checkLine({ label, status, outcome }: CheckRow): string {
  const text = paintSentence(sentence(label));
  if (outcome)
    return `> ${text}: ${paintDecision(outcome.decision)}${status === "overridden" ? " (overridden)" : ""}`;
  return status === "passed" ? `  ${text}` : paint("dim", `  ${label} (not reached)`);
}

/** The answer first, then the parts, the rules that lost, the order of checks and the notes. */
export function traceLines(trace: Trace): string[] {
  const subject = subjectOf(trace.call);
  const remedy = explainRemedy(trace);
  const parts = trace.parts.flatMap(({ range, outcome }) => [
    `${paintDecision(outcome.decision, 11)}${oneLine(subject.slice(range.start, range.end))}`,
    `${" ".repeat(11)}${paintSentence(explainOutcome(outcome))}`,
  ]);
  const losses = lostMatches(trace).flatMap((match) => [
    `${match.rule.list} ${oneLine(match.rule.text)} (${match.rule.place})`,
    `  ${paintSentence(explainLoss(trace, match))}`,
  ]);
  const engine = describeEngine(engineNamed(trace.engine));
  return [
    `${paintDecision(trace.outcome.decision)} ${paint("dim", `(${trace.mode} mode, ${engine})`)}`,
    paintSentence(explainTrace(trace)),
    ...(remedy ? [paintSentence(remedy)] : []),
    ...section("Parts", trace.parts.length > 1 ? parts : []),
    ...section("Rules that matched and lost", losses),
    ...section("Order of checks", orderOfChecks(trace).map(checkLine)),
    ...section(
      "Notes",
      trace.notes.map(({ text }) => paintSentence(sentence(text))),
    ),
  ];
}
