import { quoteWord } from "../../../shell/bash/quote";
import type { Span, Word } from "../../../shell/bash/syntax";
import type { SeenText } from "../stages";
import type { Command } from "./command";
import type { ShellLine } from "./shell-line";
import {
  baseName,
  isAssignment,
  isToleratedAssignment,
  launchedAt,
  transparentWrapperLength,
  WRAPPER_NAMES,
} from "./wrappers";

const LINE_BREAK_OR_VARIABLE = /\n|\$[A-Za-z_]/;
const BLANK = /\s/;
const QUOTING_OR_EXTRA_BLANKS = /['"\\\t]| {2}/;
const BARE_NAME = /^[\w-]+$/;

/** The assignments and words of a command, as rules see them. */
interface Tokens {
  readonly spans: readonly Span[];
  readonly texts: readonly string[];
  readonly values: readonly string[];
  /** The text from one token to the end. */
  readonly from: (index: number) => string;
}

/** Rules see the command as it was typed, unless it has a line break or a variable: then it is rebuilt from its words. */
function tokensOf(line: string, { part, words, argv }: Command, isRebuilt: boolean): Tokens {
  const { assignments } = part;
  const spans =
    assignments.length === 0 ? words : [...assignments, ...words].sort((a, b) => a.start - b.start);
  const valueOf = (span: Span & { text: string }): string => argv[words.indexOf(span as Word)] ?? span.text;
  const values = assignments.length === 0 ? argv : spans.map(valueOf);
  const texts = isRebuilt
    ? spans.map((span, index) => ("name" in span ? span.text : quoteWord(values[index] ?? "")))
    : spans.map(({ text }) => text);
  const end = spans.at(-1)?.end;
  const from = (index: number): string =>
    isRebuilt ? texts.slice(index).join(" ") : line.slice(spans[index]?.start, end);
  return { spans, texts, values, from };
}

function needsRebuilding(line: string, { words, part }: Command): boolean {
  const typed = line.slice(
    Math.min(part.start, words[0]?.start ?? part.start),
    words.at(-1)?.end ?? part.end,
  );
  // Inside escaped backticks, every span is that of the whole substitution.
  return LINE_BREAK_OR_VARIABLE.test(typed) || (words.length > 1 && words[0]?.start === words[1]?.start);
}

/** The text from a token on, with the quotes taken off the program's name. */
function textFrom(
  { spans, texts, values, from }: Tokens,
  index: number,
  name = values[index] ?? "",
): SeenText {
  const text = from(index);
  const typedName = texts[index] ?? "";
  const isPlain = typedName === name || isAssignment(typedName) || BLANK.test(name);
  return { text: isPlain ? text : name + text.slice(typedName.length), start: spans[index]?.start ?? 0 };
}

/** The index of the first token that is neither a tolerated variable nor a transparent wrapper. */
function pastTolerated({ texts, values }: Tokens): number {
  let index = 0;
  while (index < texts.length - 1 && isToleratedAssignment(texts[index] ?? "")) index++;
  for (let length = 1; length > 0; index += length)
    length = transparentWrapperLength(texts, index, values[index]);
  return index;
}

export interface SeenTexts {
  /** For allow rules: as typed, and behind tolerated variables and transparent wrappers. The last is the barest. */
  readonly narrow: readonly SeenText[];
  /** For ask and deny rules: those, and also unquoted, without the program's folder, and behind any launcher. */
  readonly wide: readonly SeenText[];
}

/** The words that remain when what cannot be known is left out. */
function knownValues({ spans, values }: Tokens): string[] {
  const known: string[] = [];
  for (const [index, span] of spans.entries()) {
    const [only] = "expansions" in span ? (span as Word).expansions : [];
    const isAlone = only !== undefined && only.start === span.start && only.end === span.end;
    if (isAlone && only.kind === "substitution") break;
    if (!isAlone || index === 0 || values[index] !== only.text) known.push(values[index] ?? "");
  }
  return known;
}

function addUnquoted(tokens: Tokens, values: readonly string[], add: (seen: SeenText) => void): void {
  let index: number | undefined = values.findIndex((_, at) => !isAssignment(tokens.texts[at] ?? ""));
  // Wrappers nest a few deep at most, and each one costs a copy of the line.
  for (let depth = 0; index !== undefined && index >= 0 && depth < 16; depth++) {
    const name = values[index] ?? "";
    const text = (index === 0 ? values : values.slice(index)).join(" ");
    const start = tokens.spans[index]?.start ?? 0;
    add({ text, start });
    const bare = baseName(name.endsWith(".exe") ? name.slice(0, -".exe".length) : name);
    if (bare !== name) add({ text: bare + text.slice(name.length), start });
    index = launchedAt(values, index);
  }
}

/** Most commands have no quotes, and nothing in front of the program. */
function isSeenOneWay(text: string, program: string): boolean {
  return !QUOTING_OR_EXTRA_BLANKS.test(text) && BARE_NAME.test(program) && !WRAPPER_NAMES.has(program);
}

export function seenTextsOf({ text: line, isAnalysed }: ShellLine, command: Command): SeenTexts {
  const tokens = tokensOf(line, command, needsRebuilding(line, command) && isAnalysed);
  const { part } = command;
  if (tokens.spans.length === 0) {
    // A deny of `Bash(> /dev:*)` stops a bare `> /dev`, though not `(> /dev)`.
    const isSeen = part.within.every(({ kind }) => kind === "pipeline");
    return { narrow: [], wide: isSeen ? [{ text: part.text, start: part.start }] : [] };
  }
  const typed = { text: tokens.from(0), start: tokens.spans[0]?.start ?? 0 };
  const isPlain = isAnalysed && isSeenOneWay(typed.text, tokens.values[0] ?? "");
  const bare = isPlain ? typed : textFrom(tokens, pastTolerated(tokens));
  // `Bash(tool *)` matches neither `> a tool` nor, if it is exact, `tool <<< a`: these redirects stay in the text.
  const keepsRedirects = part.redirects.some(
    ({ start, operator }) => start < typed.start || operator === "<<<",
  );
  const narrow = keepsRedirects
    ? [{ text: part.text, start: part.start }]
    : bare.text === typed.text
      ? [typed]
      : [typed, bare];

  if (isPlain) return { narrow, wide: keepsRedirects ? [...narrow, typed] : narrow };

  const wide = [...narrow];
  const add = (seen: SeenText): void => {
    if (!wide.some(({ text }) => text === seen.text)) wide.push(seen);
  };
  for (let index = 0; index < tokens.texts.length;) {
    const length = isAssignment(tokens.texts[index] ?? "")
      ? 1
      : transparentWrapperLength(tokens.texts, index, tokens.values[index]);
    if (length === 0 || index > 32) break;
    index += length;
    if (index < tokens.texts.length) add(textFrom(tokens, index));
  }
  addUnquoted(tokens, tokens.values, add);
  if (!isAnalysed) addUnquoted(tokens, knownValues(tokens), add);
  return { narrow, wide };
}
