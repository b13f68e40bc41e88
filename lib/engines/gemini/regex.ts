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
  return (text) => {
    if (text.length ** repeats * branches <= MOST_STEPS) return native.test(text);
    try {
      return (linear ??= RE2JS.compile(source)).test(text);
    } catch (error) {
      if (!(error instanceof RE2JSException)) throw error;
      throw new InputError(`whyask cannot tell: the regex ${source} could take too long on this command.`);
    }
  };
}
