import type { Construct, Expansion, Part, Script, Span, Word } from "../../../shell/bash/syntax";
import { words as wordSet } from "../word-lists";
import { knownText, type SetVariables } from "./variables";
import { baseName, launchedAt } from "./wrappers";

/** A simple command as Claude Code sees it. */
export interface Command {
  readonly part: Part;
  /** Its words, with a `time` keyword in front counted among them. */
  readonly words: readonly Word[];
  /** Their values, with `$HOME`, variables set on the line and heredoc text filled in. */
  readonly argv: readonly string[];
  /** Where in `argv` the real program stands, behind the wrappers that built-in checks look through. */
  readonly programAt: number;
  readonly program: string;
  /** The real program's arguments. */
  readonly args: readonly string[];
}

const SEEN_THROUGH = wordSet("timeout time nice nohup stdbuf command builtin noglob env");

const OPENS_QUOTED_HEREDOC = /^\$\(\s*cat\s*<< *['"]/;
const CLOSES_ON_OWN_LINE = /\n\s*\)$/;
const FINAL_LINE_BREAKS = /\n+$/;
const NON_BLANKS = /\S+/g;
const FINAL_OPERATOR = /(&&|\|\||[;|\n])\s*$/;
const TIME_WITH_OPTIONS = /^time(\s+-[p-])*\s+$/;

/** `&`, `!` and `time` stand around commands without nesting them. */
export function isAroundOneList({ kind }: Construct): boolean {
  return kind === "background" || kind === "negation" || kind === "time";
}

/** The text of `"$(cat <<'EOF' … EOF)"`, the usual way to pass a commit message. */
export function heredocText({ kind, quotes, parts, text }: Expansion): string | undefined {
  const [part] = parts;
  if (kind !== "substitution" || !quotes || !part || parts.length > 1 || !OPENS_QUOTED_HEREDOC.test(text))
    return undefined;
  const heredoc =
    part.words.length === 1 && part.redirects.length === 1 ? part.redirects[0]?.heredoc : undefined;
  return heredoc?.isClosed && CLOSES_ON_OWN_LINE.test(text)
    ? heredoc.body.text.replace(FINAL_LINE_BREAKS, "")
    : undefined;
}

/** Whether some of the word's value is known only when the command runs. */
export function isDynamic({ expansions }: Word): boolean {
  return expansions.some(
    (each) => each.text !== "$HOME" && each.kind !== "arithmetic" && heredocText(each) === undefined,
  );
}

function valueOf(word: Word, home: string, variables: SetVariables): string {
  if (word.expansions.length === 0) return word.value;
  return word.expansions.reduce((value, expansion) => {
    const text =
      expansion.kind === "variable"
        ? (knownText(variables, expansion.name) ?? (expansion.name === "HOME" ? home : undefined))
        : heredocText(expansion);
    // Rules see a heredoc message of one line, and not one of several.
    const known = text?.includes("\n") ? "…" : text;
    return known === undefined ? value : value.replace(expansion.text, () => known);
  }, word.value);
}

function wordsIn(line: string, { start, end }: Span): Word[] {
  return [...line.slice(start, end).matchAll(NON_BLANKS)].map(({ 0: text, index }) => ({
    start: start + index,
    end: start + index + text.length,
    text,
    value: text,
    expansions: [],
    hasGlob: false,
  }));
}

/** To Claude Code `[[ … ]]` is a command, which a rule can name. */
function testAsPart(line: string, test: Construct): Part {
  const { start, end, redirects, within } = test;
  const operator = FINAL_OPERATOR.exec(line.slice(Math.max(0, start - 8), start))?.[1] ?? "";
  return {
    start,
    end,
    text: line.slice(start, end),
    assignments: [],
    words: wordsIn(line, test),
    redirects,
    operator,
    within,
  };
}

/** To Claude Code `time` is a wrapper around the first command that it times. */
function timeKeyword(line: string, part: Part): Word[] {
  const timed = part.within.find(({ kind }) => kind === "time");
  const before = timed && { start: timed.start, end: part.start };
  return before && TIME_WITH_OPTIONS.test(line.slice(before.start, before.end)) ? wordsIn(line, before) : [];
}

function toCommand(line: string, part: Part, home: string, variables: SetVariables): Command {
  const keyword = part.within.length === 0 ? [] : timeKeyword(line, part);
  const words = keyword.length === 0 ? part.words : [...keyword, ...part.words];
  const argv = words.map((word) => valueOf(word, home, variables));
  let programAt = 0;
  while (SEEN_THROUGH.has(baseName(argv[programAt] ?? ""))) {
    const next = launchedAt(argv, programAt);
    if (next === undefined) break;
    programAt = next;
  }
  return { part, words, argv, programAt, program: argv[programAt] ?? "", args: argv.slice(programAt + 1) };
}

/** Every command that the line runs, in source order. */
export function commandsOf(line: string, script: Script, home: string, variables: SetVariables): Command[] {
  const onlyText = new Set<Part>();
  if (line.includes("<<"))
    for (const { words, assignments } of script.parts)
      for (const { expansions } of [...words, ...assignments.map(({ value }) => value)])
        for (const expansion of expansions)
          if (heredocText(expansion) !== undefined) expansion.parts.forEach((part) => onlyText.add(part));
  const parts = script.parts.filter((part) => !onlyText.has(part));
  const tests = script.constructs.filter(({ kind }) => kind === "test").map((test) => testAsPart(line, test));
  const all = tests.length === 0 ? parts : [...parts, ...tests].sort((a, b) => a.start - b.start);
  return all.map((part) => toCommand(line, part, home, variables));
}
