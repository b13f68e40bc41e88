import type { ReactNode } from "react";
import type { PartTrace, Range } from "@/lib/trace/trace";
import { visible } from "@/lib/trace/visible";

const LONGEST_SHOWN = 1200;

function covers(ranges: readonly Range[], offset: number): boolean {
  return ranges.some(({ start, end }) => start <= offset && offset < end);
}

function withoutBlanks(line: string, { start, end }: Range): Range {
  const text = line.slice(start, end);
  return { start: end - text.trimStart().length, end: start + text.trimEnd().length };
}

/** A part's own text, with what was matched marked and what was looked through faded. */
export function MarkedText({ line, part }: { readonly line: string; readonly part: PartTrace }): ReactNode {
  const { start } = part.range;
  const end = Math.min(part.range.end, start + LONGEST_SHOWN);
  const marks = part.marks.map((mark) => withoutBlanks(line, mark));
  const edges = [...marks, ...part.lookedThrough].flatMap((range) => [range.start, range.end]);
  const cuts = [...new Set([start, ...edges.filter((edge) => start < edge && edge < end)])].sort(
    (a, b) => a - b,
  );
  return (
    <code className="font-mono text-[13px] leading-6 wrap-anywhere whitespace-pre-wrap">
      {cuts.map((from, index) => {
        const text = visible(line.slice(from, cuts[index + 1] ?? end));
        if (covers(marks, from))
          return (
            <mark
              key={from}
              className="bg-tone-mark text-ink rounded-sm box-decoration-clone py-0.5 font-bold"
            >
              {text}
            </mark>
          );
        if (!covers(part.lookedThrough, from)) return text;
        return (
          <span key={from} className="text-muted underline decoration-dotted underline-offset-4">
            {text}
          </span>
        );
      })}
      {end < part.range.end && "…"}
    </code>
  );
}
