import { expand } from "brace-expansion";
import { parseShell } from "./parse";
import type { Word } from "./syntax";

const MAX_WORDS = 2000;
const MAX_TEXT = 1000;

/**
 * Makes a function that turns `a.{txt,bak}` into two words, each with the span of the original.
 * It has a budget for one line. A word past the budget stays as written, and so counts as computed.
 */
export function braceExpander(): (word: Word) => readonly Word[] {
  let left = MAX_WORDS;
  return (word) => {
    const { text, expansions, start, end } = word;
    const isPlain = expansions.every(({ kind }) => kind === "brace" || kind === "variable");
    if (left <= 0 || text.length > MAX_TEXT || !isPlain || !expansions.some(({ kind }) => kind === "brace"))
      return [word];
    // The library reads backslashes as escapes of its own.
    if (text.includes("\\")) return [word];
    const texts = expand(text, { max: left });
    left -= texts.length;
    const { parts, errors } = parseShell(`: ${texts.join(" ")}`);
    if (left <= 0 || errors.length > 0 || parts.length !== 1) return [word];
    return parts.flatMap(({ words }) => words.slice(1)).map((one) => ({ ...one, start, end }));
  };
}
