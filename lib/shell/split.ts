import { parseShell } from "./parse";

/** Splits pasted lines where the shell would, so that a heredoc, a loop or a quoted line break stays whole. */
export function splitCommands(text: string): string[] {
  const commands: { start: number; end: number }[] = [];
  for (const { start, end } of parseShell(text).statements) {
    const last = commands.at(-1);
    if (last && !text.slice(last.end, start).includes("\n")) last.end = Math.max(last.end, end);
    else commands.push({ start, end });
  }
  // The parser gives up at some errors, and what follows one must not vanish.
  const last = commands.at(-1) ?? { start: 0, end: 0 };
  const [restOfLine = "", ...laterLines] = text.slice(last.end).split("\n");
  const isCode = (line: string): boolean => !/^[\s;]*(#.*)?$/s.test(line);
  if (isCode(restOfLine)) {
    last.end += restOfLine.length;
    if (commands.length === 0) commands.push(last);
  }
  return [
    ...commands.map(({ start, end }) => text.slice(start, end).trimEnd()),
    ...laterLines.filter(isCode),
  ];
}
