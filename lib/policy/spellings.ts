import { parseShell } from "../shell/bash/parse";
import { quoteWord } from "../shell/bash/quote";
import type { Part, Span } from "../shell/bash/syntax";

export interface OtherSpelling {
  readonly label: string;
  readonly command: string;
}

export function replace(command: string, { start, end }: Span, text: string): string {
  return command.slice(0, start) + text + command.slice(end);
}

export function insert(command: string, at: number, text: string): string {
  return replace(command, { start: at, end: at }, text);
}

function rewritesOf(command: string, part: Part): [label: string, command: string | undefined][] {
  const [program, ...args] = part.words;
  if (!program) return [];
  const plain = args.filter(
    (word) =>
      word.text === word.value && word.expansions.length === 0 && !word.hasGlob && !word.text.includes("~"),
  );
  // The word that a rule is most likely to name: the subcommand, or else the first flag.
  const quotable = plain[0];
  const hasHeredoc = part.redirects.some(({ heredoc }) => heredoc);
  return [
    ["Piped", insert(command, part.end, " | head")],
    ["Redirected to a file", insert(command, part.end, " > out.txt")],
    ["With errors redirected", insert(command, part.end, " 2>&1")],
    ["With a quoted argument", quotable && replace(command, quotable, `"${quotable.text}"`)],
    [
      "With the program quoted",
      /^[\w./-]+$/.test(program.text) ? replace(command, program, `"${program.text}"`) : undefined,
    ],
    ["Wrapped in timeout", insert(command, program.start, "timeout 30 ")],
    ["Wrapped in env", insert(command, program.start, "env ")],
    ["With a known variable in front", insert(command, part.start, "CI=1 ")],
    ["With another variable in front", insert(command, part.start, "MY_FLAG=1 ")],
    ["After another command", `pwd && ${command}`],
    ["In a subshell", hasHeredoc ? undefined : replace(command, part, `(${part.text})`)],
    ["Through bash -c", `bash -c ${quoteWord(command)}`],
  ];
}

/** Other ways to write the same command. Of a compound line, the part at `partStart` is respelt, or else the first. */
export function otherSpellingsOf(command: string, partStart?: number): OtherSpelling[] {
  const { parts, errors } = parseShell(command);
  const part = parts.find(({ start }) => start === partStart) ?? parts.find(({ words }) => words.length > 0);
  if (!part || errors.length > 0) return [];
  return rewritesOf(command, part).flatMap(([label, respelt]) =>
    respelt !== undefined && parseShell(respelt).errors.length === 0 ? [{ label, command: respelt }] : [],
  );
}
