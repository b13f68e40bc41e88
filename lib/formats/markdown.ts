import { describeEngine, engineNamed } from "../engines/registry";
import { explainAdvice, type Advice } from "../trace/advice";
import { subjectOf } from "../trace/call";
import { explainLoss, explainOutcome, explainTrace, lostMatches } from "../trace/explain";
import { explainObjection, isWorthListing, objectionsOf } from "../trace/objections";
import { orderOfChecks } from "../trace/order";
import { sentence, type Sentence } from "../trace/sentence";
import type { Trace } from "../trace/trace";
import { visible } from "../trace/visible";

/** More backticks than any run inside the text, so that the text cannot end its own code. */
function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(shortest, longest + 1));
}

function code(given: string): string {
  const text = visible(given).replaceAll("\n", "⏎") || " ";
  const padding = /^[` ]|[` ]$/.test(text) ? " " : "";
  return fenceFor(text, 1) + padding + text + padding + fenceFor(text, 1);
}

function codeBlock(text: string, language: string): string {
  return `${fenceFor(text, 3)}${language}\n${visible(text)}\n${fenceFor(text, 3)}`;
}

/** A sentence in which nothing counts as markup. */
export function markdownOf(words: Sentence): string {
  const escape = (text: string): string =>
    visible(text)
      .replaceAll("\n", " ")
      .replace(/[\\`*_[\]<>&~]/g, "\\$&");
  return words.map((piece) => (typeof piece === "string" ? escape(piece) : code(piece.code))).join("");
}

function section(title: string, items: readonly string[], marker = "-"): string[] {
  return items.length === 0 ? [] : [`**${title}**`, items.map((item) => `${marker} ${item}`).join("\n")];
}

/** A trace for a bug report or a review. The user's text appears only as code. */
export function traceToMarkdown(trace: Trace, advice: Advice): string {
  const { call } = trace;
  const subject = subjectOf(call);
  const engine = describeEngine(engineNamed(trace.engine)).replace(/^./, (first) => first.toUpperCase());
  const advised = [...explainAdvice(advice, trace), ...(advice.remedy ? [advice.remedy] : [])];
  const parts = trace.parts.map(
    ({ range, outcome }) =>
      `${code(subject.slice(range.start, range.end))}: **${outcome.decision}**. ${markdownOf(explainOutcome(outcome))}`,
  );
  const objections = (isWorthListing(trace) ? objectionsOf(trace) : []).map((objection) =>
    markdownOf(explainObjection(objection)),
  );
  const losses = lostMatches(trace).map((match) => {
    const { list, text, place } = match.rule;
    return markdownOf([`${list} `, { code: text }, ` (${place}). `, ...explainLoss(trace, match)]);
  });
  const checks = orderOfChecks(trace).map(
    ({ label, status, summary }) =>
      `${markdownOf(sentence(label))}: ${status === "decided" ? "**decided**" : summary}`,
  );
  const blocks = [
    `### Verdict: ${trace.outcome.decision}`,
    subject === ""
      ? codeBlock(JSON.stringify(call.input), "json")
      : codeBlock(subject, call.tool === "Bash" ? "sh" : ""),
    [explainTrace(trace), ...advised].map(markdownOf).join(" "),
    `${engine}, tool ${code(call.tool)}, mode ${code(trace.mode)}.`,
    ...section("What stops it", objections, "1."),
    ...section("Parts", parts.length > 1 ? parts : []),
    ...section("Rules that matched and lost", losses),
    ...section("Order of checks", checks, "1."),
    ...section(
      "Notes",
      trace.notes.map(({ text }) => markdownOf(sentence(text))),
    ),
  ];
  return `${blocks.join("\n\n")}\n`;
}
