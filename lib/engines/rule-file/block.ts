import { InputError } from "../../trace/input-error";

const BEGIN = "# BEGIN whyask: written by `whyask export`, which replaces all up to the END line";
const END = "# END whyask";
const MARKS = /^# (BEGIN|END) whyask\b.*/gm;

/** The file with these lines in place of those that whyask wrote last time, or else at its end. */
export function withBlock(existing: string, lines: readonly string[]): string {
  const newline = existing.includes("\r\n") ? "\r\n" : "\n";
  const block = [BEGIN, ...lines, END].join(newline);
  const [begin, end, ...more] = existing.matchAll(MARKS);
  if (!begin) {
    const gap = existing === "" ? "" : newline.repeat(existing.endsWith("\n") ? 1 : 2);
    return existing + gap + block + newline;
  }
  if (begin[1] !== "BEGIN" || end?.[1] !== "END" || more.length > 0)
    throw new InputError('The file should have one "# BEGIN whyask" line, and one "# END whyask" after it.');
  return existing.slice(0, begin.index) + block + existing.slice(end.index + end[0].length);
}
