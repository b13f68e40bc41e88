import type { Report } from "./marked";

/** Claude Code does not analyse a longer line. */
export const LONGEST_ANALYSED = 10_000;

/** Looked for in an awk program, and in a heredoc message too. */
export const AWK_RUNS_CODE = /\b(system|extension)\s*\(|\|&?\s*("|getline)|@(load|include|\s*[\w:]+\s*\()/;

/** Claude Code refuses to analyse these wherever they stand, in quotes and heredocs too. */
const AMBIGUOUS = new RegExp(
  [
    String.raw`[\u00a0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff]`, // spaces that are not the plain one
    String.raw`\\[ \t]`,
    String.raw`\\\n(?<![ \t\\]..)`, // a line continued with no blank before the backslash
    String.raw`=(?<![^\s;&|].)[A-Za-z_]`, // zsh's =command
    String.raw`~\[`, // zsh's named directories
    String.raw`<\d*-\d*>`, // zsh's number ranges
  ].join("|"),
  "gs",
);

/** Oddity "quote-after-brace": a quote follows an unquoted `{` before any `}`. Heredoc bodies count as unquoted. */
function checkQuotesAfterBraces(line: string, report: Report): void {
  let quote = "";
  let openedAt = -1;
  for (let index = 0; index < line.length; index++) {
    const character = line[index];
    if (character === "}") openedAt = -1;
    else if (character === "\\" && quote !== "'") index++;
    else if (character === quote) quote = "";
    else if (quote !== "") continue;
    else if (character === "{") openedAt = index;
    else if (character === '"' || character === "'") {
      if (openedAt >= 0) report({ start: openedAt, end: index + 1 }, "braces");
      [quote, openedAt] = [character, -1];
    }
  }
}

/** Reports what stops the analysis by the line's text alone, however it parses. */
export function checkText(line: string, report: Report): void {
  for (let odd; (odd = AMBIGUOUS.exec(line));)
    report({ start: odd.index, end: AMBIGUOUS.lastIndex }, "odd-text");
  if (line.includes("{")) checkQuotesAfterBraces(line, report);
}
