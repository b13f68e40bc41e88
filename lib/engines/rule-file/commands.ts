// These agents split a line with the tree-sitter grammar for Bash. It draws a command's edges in other places
// than the shell does, and their rules match the text between those edges.
import { parseShell } from "../../shell/bash/parse";
import type { Part, Script, Span, Word } from "../../shell/bash/syntax";

export interface Command extends Span {
  /** Absent for `[[ … ]]` and `(( … ))`. */
  readonly part?: Part;
  /** `export`, `unset` and tests are syntax of their own to that grammar. */
  readonly isProgram: boolean;
  /** In `cat a > b c`, the grammar takes `c` for part of the redirect. */
  readonly words: readonly Pick<Word, "text" | "value">[];
  /** Its end with the redirects after it. In `a && b > c` those belong to the whole list, and not to `b`. */
  readonly redirectedEnd: number;
}

const NOT_PROGRAMS = new Set(["export", "declare", "typeset", "local", "readonly", "unset", "unsetenv", "["]);
const JOINERS = new Set(["&&", "||", "|", "|&"]);

function heredocEnd({ redirects }: Part, line: string): number {
  const ends = redirects.flatMap(({ heredoc }) =>
    heredoc ? `${line}\n`.indexOf("\n", Math.min(heredoc.body.end, line.length)) : [],
  );
  return Math.max(0, ...ends);
}

function commandOf(part: Part, line: string): Command[] {
  const [name] = part.words;
  if (!name) return [];
  const after = part.redirects.find(({ start, operator }) => start > name.start && operator !== "<<<");
  const isBefore = ({ start }: Span): boolean => !after || start < after.start;
  const end = Math.max(...[...part.words, ...part.redirects].filter(isBefore).map((one) => one.end));
  const ownsRedirects = !JOINERS.has(part.operator) && part.within.at(-1)?.kind !== "negation";
  // `time` and `coproc` are ordinary programs to the grammar.
  const keyword = part.within.find(
    ({ kind, start }) =>
      (kind === "time" || kind === "coproc") &&
      /^(time(\s+-p)?|coproc)\s+$/.test(line.slice(start, part.start)),
  );
  const inFront = keyword ? line.slice(keyword.start, name.start).trim().split(/\s+/) : [];
  return [
    {
      part,
      start: keyword?.start ?? part.start,
      end,
      words: [...inFront.map((text) => ({ text, value: text })), ...part.words.filter(isBefore)],
      isProgram: keyword !== undefined || part.assignments.length > 0 || !NOT_PROGRAMS.has(name.text),
      redirectedEnd: ownsRedirects ? Math.max(part.end, heredocEnd(part, line)) : end,
    },
  ];
}

/** Our parser passes over the `(` of `make (`, which is a syntax error to the agents. */
export function parseLine(line: string): Script {
  const script = parseShell(line);
  const stray = script.parts.find(({ end }) => /^[ \t]*\(/.test(line.slice(end, end + 80)));
  return stray
    ? { ...script, errors: [...script.errors, { message: "unexpected (", at: stray.end }] }
    : script;
}

/** Every command of the line at any depth, in source order. */
export function commandsOf({ parts, constructs }: Script, line: string): Command[] {
  const tests = constructs
    .filter(({ kind }) => kind === "test" || kind === "arithmetic")
    .map(({ start, end }) => ({ start, end, redirectedEnd: end, isProgram: false, words: [] }));
  return [...parts.flatMap((part) => commandOf(part, line)), ...tests].sort((a, b) => a.start - b.start);
}

export function hasRedirect({ parts, constructs }: Script): boolean {
  return [...parts, ...constructs].some(({ redirects }) => redirects.length > 0);
}
