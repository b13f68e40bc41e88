import type { Comparison, Shift } from "../analysis/compare/compare";
import { groupShifts, headlineOf } from "../analysis/compare/summary";
import { describeCall } from "../trace/call";
import { oneLine, paint, paintDecision, paintSentence } from "./output";

const SHOWN_PER_REASON = 6;
const SHOWN_DOUBTS = 10;

function andMore(count: number): string[] {
  return count > 0 ? [`    and ${count} more`] : [];
}

function titledBlock(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [[paint("bold", title), ...lines].join("\n")];
}

function shiftLines(all: readonly Shift[]): string[] {
  return groupShifts(all).flatMap(({ reason, shifts }) => [
    `  ${paintSentence(reason)}:`,
    ...shifts
      .slice(0, SHOWN_PER_REASON)
      .map(
        ({ call, before, after }) =>
          `    ${paintDecision(before)} → ${paintDecision(after)}  ${oneLine(describeCall(call))}`,
      ),
    ...andMore(shifts.length - SHOWN_PER_REASON),
  ]);
}

export function comparisonText(comparison: Comparison): string {
  const { looser, stricter, proved, doubts, scope } = comparison;
  const doubtLines = doubts.slice(0, SHOWN_DOUBTS).map((doubt) => `  ${paintSentence(doubt)}`);
  return [
    headlineOf(comparison),
    ...titledBlock("Looser", shiftLines(looser)),
    ...titledBlock("Stricter", shiftLines(stricter)),
    ...titledBlock("Not proved", [...doubtLines, ...andMore(doubts.length - SHOWN_DOUBTS)]),
    ...(proved && looser.length === 0 ? [paintSentence(scope)] : []),
  ].join("\n\n");
}
