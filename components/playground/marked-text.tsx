import type { ReactNode } from "react";
import type { Range } from "@/lib/trace/trace";
import { visible } from "@/lib/trace/visible";

const LONGEST_SHOWN = 1200;

/** How much of a long text is kept on each side of a mark that lies past the first stretch. */
const CONTEXT = 60;

export interface Mark extends Range {
  /** Shown after the marked text, to tie it to a numbered list. */
  readonly number?: number;
}

function covers(ranges: readonly Range[], offset: number): boolean {
  return ranges.some(({ start, end }) => start <= offset && offset < end);
}

/** A mark that is only blanks, such as a line break, stays as it is. */
function withoutBlanks(line: string, mark: Mark): Mark {
  const text = line.slice(mark.start, mark.end);
  if (text.trim() === "") return mark;
  return { ...mark, start: mark.end - text.trimStart().length, end: mark.start + text.trimEnd().length };
}

/** The start of a long text, and the edges of each mark further on. */
function shownStretches({ start, end }: Range, marks: readonly Mark[]): Range[] {
  const edges = marks.flatMap((mark) => [mark.start, mark.end]);
  return [
    { start, end: Math.min(end, start + LONGEST_SHOWN) },
    ...edges.map((edge) => ({ start: Math.max(start, edge - CONTEXT), end: Math.min(end, edge + CONTEXT) })),
  ];
}

interface MarkedTextProps {
  readonly line: string;
  readonly range: Range;
  readonly marks: readonly Mark[];
  readonly faded?: readonly Range[];
}

/** A stretch of a command, with some of its text marked and some faded. */
export function MarkedText({ line, range, marks: given, faded = [] }: MarkedTextProps): ReactNode {
  const marks = given.map((mark) => withoutBlanks(line, mark));
  const shown = shownStretches(range, marks);
  const edges = [...marks, ...faded, ...shown].flatMap(({ start, end }) => [start, end]);
  const cuts = [...new Set(edges.filter((edge) => range.start <= edge && edge < range.end))].sort(
    (a, b) => a - b,
  );

  function piece(from: number, to: number): ReactNode {
    if (!covers(shown, from)) return " … ";
    const text = visible(line.slice(from, to));
    if (covers(marks, from)) {
      const numbers = marks.flatMap(({ end, number }) => (end === to && number ? number : []));
      const endsLine = text.endsWith("\n");
      return (
        <span key={from}>
          <mark className="bg-tone-mark text-ink rounded-sm box-decoration-clone py-0.5 font-bold">
            {endsLine ? `${text.slice(0, -1)}⏎` : text}
          </mark>
          {numbers.length > 0 && (
            <sup className="text-tone px-0.5 font-sans font-bold select-none">{numbers.join(",")}</sup>
          )}
          {endsLine && "\n"}
        </span>
      );
    }
    if (!covers(faded, from)) return text;
    return (
      <span key={from} className="text-muted underline decoration-dotted underline-offset-4">
        {text}
      </span>
    );
  }

  return (
    <code className="font-mono text-[13px] leading-6 wrap-anywhere whitespace-pre-wrap">
      {cuts.map((from, index) => piece(from, cuts[index + 1] ?? range.end))}
    </code>
  );
}
