import type { Part, Script, Span } from "../../../shell/bash/syntax";

// Built-in approvals hold only on a plain line: simple commands of simple words, joined by `&&`, `||`, `;` and `|`.

// Oddity "equals-not-plain": an unquoted `=` passes only after a letter or a digit, so `echo =====` is not plain.
const ONE = String.raw`(?:[\w%*+,./:?@^#~-]|(?<=[A-Za-z\d])=|\\[ -~]|'[^']*'|"(?:[^"\\$\x60]|\\[^\n]|\$(?![\w{(\[?$!#@*-]))*")`;
const WORD = new RegExp(String.raw`(?!#|(?:''|"")*~)(?:(?![=:](?:''|"")*~)${ONE})+`, "y");
const COPIES_DESCRIPTOR = /[12]?>&[12]/y;
const REDIRECT = /[12]?>>?[ \t]*(?![&|>(])|<[ \t]*(?![<&>(])/y;
const OPERATOR = /&&|\|\||;|\|(?!&)/y;
const BLANKS = /[ \t]+/y;
const NOT_A_PROGRAM = /^(\w+\+?=|(if|for|while|until|time|export|declare|typeset|local|readonly|unset)$)/;

const TOKEN = /[^\s;&|]+|[;&|>]+/y;
const LONGEST_NAME = 30;

/** What has a name of its own, and whether a command or an argument comes after it. */
const NAMED: readonly { readonly pattern: RegExp; readonly name: string; readonly endsCommand?: true }[] = [
  { pattern: /\r?\n/y, name: "a line break", endsCommand: true },
  { pattern: /\\\n/y, name: "a line break" },
  { pattern: /#.*\n?/y, name: "a comment", endsCommand: true },
  { pattern: /;(?=\s*$)/y, name: "a final ;", endsCommand: true },
  { pattern: /<<-?[ \t]*[^\s;&|<>]*/y, name: "a heredoc" },
];

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

/** Where the line stops being plain, reading on from the start of a command or from the end of a word. */
function firstStop(line: string, from: number, atCommand: boolean): number | undefined {
  let at = from;
  /** Moves past what the pattern matches here, and says whether that was anything. */
  const take = (pattern: RegExp): boolean => {
    pattern.lastIndex = at;
    const isTaken = pattern.test(line);
    if (isTaken) at = pattern.lastIndex;
    return isTaken;
  };

  for (let operatorAt = from, needsProgram = atCommand; ; needsProgram = true) {
    if (needsProgram) {
      take(BLANKS);
      const start = at;
      if (!take(WORD)) return at === line.length ? operatorAt : at;
      if (NOT_A_PROGRAM.test(line.slice(start, at))) return start;
    }
    while (take(BLANKS)) {
      const argumentAt = at;
      if (take(COPIES_DESCRIPTOR)) continue;
      const isRedirect = take(REDIRECT);
      if (!take(WORD) && isRedirect) return argumentAt;
    }
    if (at === line.length) return undefined;
    operatorAt = at;
    if (!take(OPERATOR)) return at;
  }
}

export interface NotPlain {
  /** "a heredoc", or the text itself. */
  readonly name: string;
  readonly span: Span;
}

/** Just past the closing marker of the heredoc whose body starts after this line break, if one does. */
function pastHeredoc(line: string, parts: readonly Part[], lineBreak: number): number | undefined {
  for (const { redirects } of parts) {
    const body = redirects.find(({ heredoc }) => heredoc?.body.start === lineBreak + 1)?.heredoc?.body;
    if (body) return `${line}\n`.indexOf("\n", body.end);
  }
  return undefined;
}

/** The outermost word or assignment around this offset. */
function wordAt(parts: readonly Part[], at: number): Span | undefined {
  const isAround = ({ start, end }: Span): boolean => start <= at && at < end;
  const part = parts.find(isAround);
  return part?.assignments.find(isAround) ?? part?.words.find(isAround);
}

/** Everything that keeps the line from being plain, from left to right. */
export function findNotPlain(line: string, { parts }: Script): NotPlain[] {
  let at = firstStop(line, 0, true);
  if (at === undefined) return [];

  const hasHeredoc = line.includes("<<");
  const found: NotPlain[] = [];
  while (at !== undefined) {
    const start: number = at;
    const named = NAMED.find(({ pattern }) => matchAt(pattern, line, start) !== undefined);
    const text = matchAt(named?.pattern ?? TOKEN, line, start) ?? "";
    const word = named ? undefined : wordAt(parts, start);
    const afterHeredoc =
      hasHeredoc && found.length > 0 && text === "\n" ? pastHeredoc(line, parts, start) : undefined;
    const end = afterHeredoc ?? word?.end ?? start + Math.max(1, text.length);
    const name = line[start] === '"' ? "an expansion in double quotes" : text.slice(0, LONGEST_NAME);
    if (afterHeredoc === undefined)
      found.push({ name: named?.name ?? (name || "an open end"), span: { start, end } });
    const isLast = end >= line.length;
    at = isLast ? undefined : firstStop(line, end, named?.endsCommand === true && afterHeredoc === undefined);
  }
  return found;
}
