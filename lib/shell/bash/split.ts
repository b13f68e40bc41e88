import { parseShell } from "./parse";

/** The apostrophe of "it's" or "don't". */
const CONTRACTION = /[a-z]'(s|t|d|m|ll|re|ve)\b/i;
/** Each open quote costs another parse of what follows it. Past this many, every line stands alone. */
const MAX_OPEN_QUOTES = 20;

function atStatementEnds(text: string): string[] {
  const { statements } = parseShell(text);
  const commands: string[] = [];
  let start = 0;
  let next = 0;
  // Going by line breaks, and not by statements, keeps the lines that the parser gave up on.
  for (const { index } of text.matchAll(/\n|$/g)) {
    while ((statements[next]?.end ?? Infinity) <= index) next++;
    if ((statements[next]?.start ?? Infinity) < index && index < text.length) continue;
    commands.push(text.slice(start, index).trim());
    start = index + 1;
  }
  return commands.filter((command) => command !== "" && !command.startsWith("#"));
}

function leavesOpen(text: string): boolean {
  return parseShell(text).errors.some(({ message }) => message.startsWith("unterminated"));
}

/** Whether a quote on the first line has swallowed the others: it never closes, or it is an apostrophe. */
function hasStrayQuote(command: string, firstLine: string): boolean {
  return leavesOpen(firstLine) && (CONTRACTION.test(firstLine) || leavesOpen(command));
}

/**
 * Splits pasted lines where the shell would, so that a heredoc, a loop or a quoted line break stays whole.
 * A line with a stray quote stands alone, and spoils no other.
 */
export function splitCommands(text: string, openQuotes = 0): string[] {
  if (openQuotes > MAX_OPEN_QUOTES) return text.split("\n").flatMap(atStatementEnds);
  return atStatementEnds(text).flatMap((command) => {
    const end = command.indexOf("\n");
    const firstLine = command.slice(0, end).trim();
    return end >= 0 && hasStrayQuote(command, firstLine)
      ? [firstLine, ...splitCommands(command.slice(end + 1), openQuotes + 1)]
      : command;
  });
}
