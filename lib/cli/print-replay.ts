import type { Agreement } from "../replay/agreement";
import type { ReadingReport } from "../replay/read";
import type { Summary } from "../replay/summary";
import { describeCall } from "../trace/call";
import { DECISIONS } from "../trace/decision";
import { count } from "../trace/sentence";
import { oneLine, paint, paintDecision } from "./output";
import { section } from "./print-trace";

type PrintedReport = Summary & ReadingReport & { agreement?: Agreement };

const ROWS_SHOWN = 10;
const MAX_WIDTH = 100;

export function brief(text: string): string {
  return oneLine(text.length > MAX_WIDTH ? `${text.slice(0, MAX_WIDTH)}…` : text);
}

export function row(amount: number, text: string): string {
  return `${amount.toLocaleString("en").padStart(7)}  ${text}`;
}

/** The lines of the first few items, and a count of the rest. */
export function some<Item>(items: readonly Item[], linesOf: (item: Item) => string | string[]): string[] {
  const more = items.length - ROWS_SHOWN;
  return [
    ...items.slice(0, ROWS_SHOWN).flatMap(linesOf),
    ...(more > 0 ? [paint("dim", `and ${more} more: see --json`)] : []),
  ];
}

function agreementLines({ compared, differences, beforeChange, duringReload }: Agreement): string[] {
  return [
    ...(compared > 0
      ? [row(compared - differences.calls, `of ${count(compared, "recorded decision")} agree with ours`)]
      : []),
    ...some(
      differences.top,
      ({ call, count, reason, circumstances: { recorded, release = "an unknown release" } }) =>
        row(count, `${recorded} in ${brief(release)}, ${reason.decision} here: ${brief(describeCall(call))}`),
    ),
    ...(beforeChange > 0 ? [row(beforeChange, "left out: made before the settings last changed")] : []),
    ...(duringReload > 0
      ? [row(duringReload, "left out: made while the settings may have been reloading")]
      : []),
  ];
}

export function replayLines(report: PrintedReport): string[] {
  const { calls, decisions, causes, rules, agreement } = report;
  const shares = DECISIONS.toReversed().map((decision) =>
    row(
      decisions[decision],
      `${paintDecision(decision, 12)}${Math.round((100 * decisions[decision]) / (calls || 1))}%`,
    ),
  );
  const causeLines = some(causes, ({ count, rule, causeId, label, shapes }) => [
    row(count, rule ? `${rule.list} ${brief(rule.text)} (${rule.place})` : `${label} [${causeId}]`),
    ...shapes.slice(0, 3).map(({ shape, count }) => paint("dim", `       ${row(count, brief(shape))}`)),
  ]);
  if (causes.some(({ rule }) => !rule))
    causeLines.push(paint("dim", "To look up a [cause], run: whyask explain CAUSE"));
  const used = rules.filter(({ matched }) => matched > 0);
  const unused = rules.filter(({ matched }) => matched === 0);
  return [
    `${count(calls, "call")} in ${count(report.files, "file")} (${report.subagentCalls.toLocaleString("en")} by subagents; ${count(report.repeatedIds, "repeated id")} counted once)`,
    ...section("Decisions", shares),
    ...section(
      "Prompts in each project",
      some(report.projects.length > 1 ? report.projects : [], ({ project, calls, decisions }) =>
        row(decisions.ask, `${brief(project)} (of ${count(calls, "call")})`),
      ),
    ),
    ...section("Causes of prompts", causeLines),
    ...section(
      "Calls decided by each rule",
      some(used, ({ list, text, decided, matched }) =>
        row(decided, `${list} ${brief(text)} (matched ${matched})`),
      ),
    ),
    ...section(
      "Rules never used",
      some(unused, ({ list, text }) => `${list} ${brief(text)}`),
    ),
    ...section("Against the real decisions", agreement ? agreementLines(agreement) : []),
    ...section(
      count(report.damagedLines, "damaged line"),
      some(report.damage, ({ file, line, cause }) => `${oneLine(file)}:${line}: ${cause}`),
    ),
    ...(report.tooLong > 0
      ? ["", `Not judged: ${count(report.tooLong, "command")} past the size limit.`]
      : []),
    ...(decisions.ask > 0 ? ["", "For a plan that saves prompts, run: whyask tune"] : []),
  ];
}
