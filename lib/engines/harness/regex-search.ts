import { RE2JS } from "re2js";
import type { Span } from "../../shell/bash/syntax";
import type { PlainRegex } from "./plain-regex";

/** The first match in a text. */
export type Search = (text: string) => Span | undefined;

/** A few milliseconds' worth, were JavaScript's own regexes to try every way through. */
const MOST_STEPS = 5e6;
/** Here `\s`, `\b` and `.` mean the same to both kinds of regex. */
const PRINTABLE_ASCII = /^[ -~]*$/;

function cannotBeSlow({ repeats, choices, repeatsGroup }: PlainRegex, source: string, text: string): boolean {
  return !repeatsGroup && (text.length + 1) ** (repeats + 1) * 2 ** choices * source.length <= MOST_STEPS;
}

/** Searches in linear time, as RE2 does. RE2 itself is slow to start, so it is spared the searches that are trivial. */
export function searchFor(source: string, plain: PlainRegex | undefined): Search {
  let linear: RE2JS | undefined;
  let native: RegExp | undefined;
  return (text) => {
    if (plain && !text.includes(plain.needs)) return undefined;
    if (plain && cannotBeSlow(plain, source, text) && PRINTABLE_ASCII.test(text)) {
      const match = (native ??= new RegExp(source)).exec(text);
      return match ? { start: match.index, end: match.index + match[0].length } : undefined;
    }
    linear ??= RE2JS.compile(source);
    if (!linear.test(text)) return undefined;
    const matcher = linear.matcher(text);
    matcher.find();
    return { start: matcher.start(), end: matcher.end() };
  };
}
