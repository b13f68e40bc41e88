import { obstacleAt, type Obstacle } from "./obstacle";

const LONGEST_ANALYSED = 10_000;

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
  "s",
);

/** A quote that follows an unquoted `{` before any `}`. Comments and heredoc bodies count as unquoted. */
function quoteAfterBrace(line: string): { start: number; end: number } | undefined {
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
      if (openedAt >= 0) return { start: openedAt, end: index + 1 };
      quote = character;
    }
  }
  return undefined;
}

export function findExcessLength(line: string): Obstacle | undefined {
  return line.length > LONGEST_ANALYSED
    ? obstacleAt(line, { start: LONGEST_ANALYSED, end: line.length }, "too-long")
    : undefined;
}

/** What stops the analysis by the line's text alone, however it parses. */
export function findTextObstacle(line: string): Obstacle | undefined {
  const odd = AMBIGUOUS.exec(line);
  if (odd) return obstacleAt(line, { start: odd.index, end: odd.index + odd[0].length }, "odd-text");
  const braces = line.includes("{") ? quoteAfterBrace(line) : undefined;
  return braces && obstacleAt(line, braces, "braces");
}
