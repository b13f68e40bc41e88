import { parseShell } from "./parse";

/** Splits pasted lines where the shell would, so that a heredoc, a loop or a quoted line break stays whole. */
export function splitCommands(text: string): string[] {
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
