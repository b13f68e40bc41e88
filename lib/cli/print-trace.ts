import type { Summary } from "../effects/classify";
import { describeEngine, engineNamed } from "../engines/registry";
import { explainAdvice } from "../trace/advice";
import { subjectOf } from "../trace/call";
import { explainLoss, explainOutcome, explainTrace, lostMatches } from "../trace/explain";
import { causeOfStop, explainObjection, isWorthListing, objectionsOf } from "../trace/objections";
import { orderOfChecks, type CheckRow } from "../trace/order";
import { sentence, type Sentence } from "../trace/sentence";
import type { Range, Trace } from "../trace/trace";
import type { Checked } from "./checked";
import { oneLine, paint, paintDecision, paintSentence } from "./output";

/** A heading with its lines indented, or nothing when there are no lines. */
export function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ["", paint("bold", title), ...lines.map((line) => `  ${line}`)];
}

const LONGEST_QUOTED = 100;

function checkLine({ label, status, summary, outcome }: CheckRow, index: number): string {
  const text = `${String(index + 1).padStart(2)} ${label}`;
  if (outcome)
    return `> ${text}: ${paintDecision(outcome.decision)}${status === "overridden" ? " (overridden)" : ""}`;
  const line = `  ${text} (${summary})`;
  return status === "passed" || status === "not-reached" ? paint("dim", line) : line;
}

/** The line of the command on which a mark begins, and under it a row that points at the mark. */
function pointAt(subject: string, { start, end }: Range): string[] {
  const lineStart = start === 0 ? 0 : subject.lastIndexOf("\n", start - 1) + 1;
  const lineEnd = `${subject}\n`.indexOf("\n", start) + 1;
  const [from, to] = [Math.max(lineStart, start - LONGEST_QUOTED), Math.min(lineEnd, start + LONGEST_QUOTED)];
  const shown = (text: string): string => oneLine(text.replaceAll("\t", " "));
  const [before, marked] = [
    shown(subject.slice(from, start)),
    shown(subject.slice(start, Math.min(end, to))),
  ];
  const after = shown(subject.slice(Math.min(end, to), to).trimEnd());
  return [
    before + paint("bold", marked) + after,
    " ".repeat([...before].length) + "^".repeat([...marked].length),
  ];
}

function objectionLines(trace: Trace): string[] {
  if (!isWorthListing(trace)) return [];
  const subject = subjectOf(trace.call);
  return objectionsOf(trace).flatMap((objection, index) => [
    `${index + 1}. ${paintSentence(explainObjection(objection))} ${paint("dim", `[${causeOfStop(objection.outcome).cause.id}]`)}`,
    ...(trace.parts.length > 0 ? objection.marks : [])
      .flatMap((mark) => pointAt(subject, mark))
      .map((line) => `   ${line}`),
  ]);
}

function effectLine({ does, effects }: Summary): string {
  return `It would ${oneLine(does)}. ${paint("dim", `(${effects.join(", ")})`)}`;
}

/** The answer first, then what stops the call, the parts and the rules that lost. */
export function causeLines({ trace, advice, summary }: Checked, remedy?: Sentence): string[] {
  const subject = subjectOf(trace.call);
  const advised = [...explainAdvice(advice, trace), ...(remedy ? [remedy] : [])];
  const parts = trace.parts.flatMap(({ range, outcome }, index) => [
    `${paintDecision(outcome.decision, 11)}${oneLine(subject.slice(range.start, range.end))}`,
    `${" ".repeat(11)}${paintSentence(explainOutcome(outcome))}`,
    ...summary.parts.slice(index, index + 1).map((one) => `${" ".repeat(11)}${effectLine(one)}`),
  ]);
  const losses = lostMatches(trace).flatMap((match) => [
    `${match.rule.list} ${oneLine(match.rule.text)} (${match.rule.place})`,
    `  ${paintSentence(explainLoss(trace, match))}`,
  ]);
  const engine = describeEngine(engineNamed(trace.engine));
  return [
    `${paintDecision(trace.outcome.decision)} ${paint("dim", `(${trace.mode} mode, ${engine})`)}`,
    paintSentence(explainTrace(trace)),
    ...advised.map(paintSentence),
    ...(trace.parts.length > 1 ? [] : [effectLine(summary.whole)]),
    ...section("What stops it", objectionLines(trace)),
    ...section("Parts", trace.parts.length > 1 ? parts : []),
    ...section("Rules that matched and lost", losses),
  ];
}

export function noteLines({ notes }: Trace): string[] {
  return section(
    "Notes",
    notes.map(({ text }) => paintSentence(sentence(text))),
  );
}

export function traceLines(checked: Checked): string[] {
  const { trace, advice } = checked;
  return [
    ...causeLines(checked, advice.remedy),
    ...section("Order of checks", orderOfChecks(trace).map(checkLine)),
    ...noteLines(trace),
    "",
    paint("dim", `Look it up: whyask explain ${trace.engine}-${causeOfStop(trace.outcome).cause.id}`),
  ];
}
