import { RE2JS, RE2JSException } from "re2js";
import { InputError } from "../../trace/input-error";

/** A few milliseconds' worth, were JavaScript's own regexes to try every way through. */
const MOST_STEPS = 2e7;
const LONGEST = 2048;
const REPEAT_IN_REPEAT = /\([^)]*[*+?{].*\)[*+?{]/;

/** Why Gemini CLI skips a rule with this regex. */
export function whySkipped(source: string): string | undefined {
  if (source.length > LONGEST) return `is longer than ${LONGEST} characters`;
  try {
    new RegExp(source);
  } catch {
    return "is not a valid regex";
  }
  return REPEAT_IN_REPEAT.test(source) ? "repeats a group that holds a repeat" : undefined;
}

/** An escape with whatever may belong to it, a class, a count, a run of plain text, or any other character. */
const PIECE = /\\(?:k<.*?>|[\dcxu]\w*|.)|\[(?:\\.|[^\]\\])*\]|\{[\d,]*\}|([\w =/-]+)|./gs;

/** Text that every match holds: the plain runs outside all groups, less a last character that may be left out. */
function literalsOf(source: string): string[] {
  const literals: string[] = [];
  let depth = 0;
  for (const { 0: piece, 1: run, index } of source.matchAll(PIECE)) {
    depth += piece === "(" ? 1 : piece === ")" ? -1 : 0;
    if (depth === 0 && piece === "|") return [];
    if (depth === 0 && run)
      literals.push(/[*?{]/.test(source.charAt(index + run.length)) ? run.slice(0, -1) : run);
  }
  // The last is the likeliest to be missing, since rules for one program begin alike.
  return literals.reverse();
}

/** Gemini CLI uses JavaScript's regexes. Where those could hang the page, RE2 stands in for them. */
export function regexTest(source: string): (text: string) => boolean {
  const native = new RegExp(source);
  const bare = source.replace(/\\.|\[(?:\\.|[^\]\\])*\]/gs, "x");
  const countOf = (pattern: RegExp): number => bare.match(pattern)?.length ?? 0;
  const repeats = /\)[*+{]/.test(bare)
    ? Infinity
    : countOf(/[*+{]/g) + (source.startsWith('"command"') ? 0 : 1);
  const branches = Math.min(2 ** countOf(/\||(?<!\()\?/g), (countOf(/\|/g) + 2) ** countOf(/[(?]/g));
  let linear: RE2JS | undefined;
  const literals = literalsOf(source);
  return (text) => {
    // A translated policy has hundreds of regexes, and a report tries each on thousands of commands.
    if (!literals.every((literal) => text.includes(literal))) return false;
    if (text.length ** repeats * branches <= MOST_STEPS) return native.test(text);
    try {
      return (linear ??= RE2JS.compile(source)).test(text);
    } catch (error) {
      if (!(error instanceof RE2JSException)) throw error;
      throw new InputError(`whyask cannot tell: the regex ${source} could take too long on this command.`);
    }
  };
}
