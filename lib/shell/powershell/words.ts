import type { Scanner } from "./scanner";
import type { Word } from "./syntax";

/** Reads the bracket that stands next, with the statements inside it. Returns false if none does. */
export type ReadBrackets = (scanner: Scanner) => boolean;

/** Some of a word. */
interface Piece {
  readonly value: string;
  readonly isComputed: boolean;
}

// PowerShell takes typographic quotes and dashes for the plain ones.
const SINGLE_QUOTED = /['\u2018-\u201b](?:[^'\u2018-\u201b]|['\u2018-\u201b]{2})*/y;
const SINGLE_QUOTE = /['\u2018-\u201b]/y;
const DOUBLED_SINGLE_QUOTE = /['\u2018-\u201b](['\u2018-\u201b])/g;
const DOUBLE_QUOTE = /["\u201c-\u201e]/y;
const HERE_OPENING = /@['"\u2018-\u201e][^\S\r\n]*(?:\r\n?|\n)/y;
const LITERAL_HERE_BODY = /(?:[^]*?[\r\n])??['\u2018-\u201b]@/y;
const HERE_CLOSING = /(?:\r?\n|(?<=[\r\n]))["\u201c-\u201e]@/y;
const AFTER_HERE_BODY = /(\r?\n)?.@$/;
const PARAMETER = /[-\u2013-\u2015][\p{L}_?][^\s(){};,|&.[:'"\u2018-\u201e]*(?::|(?![^\s(){};,|&.[]))/uy;

export const VARIABLE = /\$(?:\{[^}]*\}|[\p{L}\d_?]+(?::[\p{L}\d_?]+)?|[$^])/uy;
const SPLAT = /@[\p{L}\d_?:]+(?![^\s(){};,|&.[=])/uy;
const ENDS_A_WORD = /[\s(){};,|&]|`\r?\n|$/y;
const MEMBER = /(?:\??\.|::)[\p{L}\d_]+/uy;
const PLAIN_TEXT = /[\w./\\:=-]+|[^]/y;
const ESCAPES: Record<string, string | undefined> = {
  0: "\0",
  a: "\x07",
  b: "\b",
  e: "\x1b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** One escape, variable, `$(…)` or run of text, as a bare word and a double-quoted string both have them. */
function readExpandable(scanner: Scanner, readBrackets: ReadBrackets): Piece {
  const { at: start, text } = scanner;
  if (scanner.next === "`") {
    const escaped = text.charAt(start + 1);
    scanner.at += 1 + escaped.length;
    return { value: ESCAPES[escaped] ?? escaped, isComputed: false };
  }
  const isComputed = text.startsWith("$(", start)
    ? readBrackets(scanner)
    : scanner.take(VARIABLE) !== undefined;
  if (!isComputed) scanner.take(PLAIN_TEXT);
  return { value: text.slice(start, scanner.at), isComputed };
}

function joined(pieces: readonly Piece[]): Piece {
  return {
    value: pieces.map(({ value }) => value).join(""),
    isComputed: pieces.some(({ isComputed }) => isComputed),
  };
}

function readInterpolated(
  scanner: Scanner,
  readBrackets: ReadBrackets,
  start: number,
  closing: RegExp,
): Piece {
  const pieces: Piece[] = [];
  for (;;) {
    if (scanner.take(closing)) {
      const doubled = closing === DOUBLE_QUOTE && scanner.take(DOUBLE_QUOTE);
      if (!doubled) break;
      pieces.push({ value: doubled, isComputed: false });
    } else if (scanner.next === "") {
      scanner.fail("a quote is never closed");
      break;
    } else pieces.push(readExpandable(scanner, readBrackets));
  }
  const whole = joined(pieces);
  if (whole.isComputed) scanner.found("interpolation", start);
  return whole;
}

function readQuoted(scanner: Scanner, readBrackets: ReadBrackets): Piece | undefined {
  const start = scanner.at;
  if (scanner.take(DOUBLE_QUOTE)) return readInterpolated(scanner, readBrackets, start, DOUBLE_QUOTE);
  const quoted = scanner.take(SINGLE_QUOTED);
  if (quoted === undefined) return undefined;
  if (!scanner.take(SINGLE_QUOTE)) scanner.fail("a quote is never closed");
  return { value: quoted.slice(1).replace(DOUBLED_SINGLE_QUOTE, "$1"), isComputed: false };
}

/** Reads the string of any sort that stands next. */
export function readString(scanner: Scanner, readBrackets: ReadBrackets): Piece | undefined {
  const start = scanner.at;
  const opening = scanner.take(HERE_OPENING);
  if (opening === undefined) return readQuoted(scanner, readBrackets);
  if (/["\u201c-\u201e]/.test(opening)) return readInterpolated(scanner, readBrackets, start, HERE_CLOSING);
  const body = scanner.take(LITERAL_HERE_BODY);
  if (body === undefined) scanner.giveUp("a here-string ends only where '@ begins a line");
  return { value: body?.replace(AFTER_HERE_BODY, "") ?? "", isComputed: false };
}

/** Reads the `.Name`, `.Name(…)` and `[…]` after a value, and says whether there were any. */
function readMembers(scanner: Scanner, readBrackets: ReadBrackets): boolean {
  const start = scanner.at;
  for (;;) {
    const isMember = scanner.take(MEMBER) !== undefined;
    if (scanner.next === "[" || (isMember && scanner.next === "(")) readBrackets(scanner);
    else if (!isMember) return scanner.at > start;
  }
}

function wordFrom(
  { text, at: end }: Scanner,
  start: number,
  kind: Word["kind"],
  value?: string,
  items: Word[] = [],
): Word {
  const written = text.slice(start, end);
  return { start, end, text: written, value: value ?? written, kind, items };
}

/** A word that begins with a quote or a bracket ends with it. Any other goes on through quotes. */
export function readWord(scanner: Scanner, readBrackets: ReadBrackets): Word | undefined {
  const start = scanner.at;
  const string = readString(scanner, readBrackets);
  if (string || (scanner.next !== "[" && readBrackets(scanner))) {
    const hasMembers = readMembers(scanner, readBrackets);
    const isComputed = hasMembers || (string?.isComputed ?? true);
    return wordFrom(
      scanner,
      start,
      isComputed ? "computed" : "constant",
      hasMembers ? undefined : string?.value,
    );
  }
  const isSplat = scanner.peek(SPLAT) !== undefined;
  const isVariable = scanner.take(VARIABLE) !== undefined;
  if (isVariable) readMembers(scanner, readBrackets);
  const pieces: Piece[] = [
    { value: scanner.text.slice(start, scanner.at), isComputed: isVariable || isSplat },
  ];
  while (scanner.peek(ENDS_A_WORD) === undefined)
    pieces.push(readQuoted(scanner, readBrackets) ?? readExpandable(scanner, readBrackets));
  if (scanner.at === start) return undefined;
  if (isSplat) scanner.found("splat", start);
  const { value, isComputed } = joined(pieces);
  return wordFrom(scanner, start, isComputed ? "computed" : "constant", value);
}

function readList(scanner: Scanner, readBrackets: ReadBrackets): Word | undefined {
  const start = scanner.at;
  const items: Word[] = [];
  for (;;) {
    const item = readWord(scanner, readBrackets);
    if (!item) {
      scanner.fail("a value is missing");
      break;
    }
    items.push(item);
    scanner.skipBlanks();
    if (scanner.next !== ",") {
      scanner.at = item.end;
      break;
    }
    scanner.at++;
    scanner.skipLines();
  }
  return items.length < 2 ? items[0] : wordFrom(scanner, start, "list", undefined, items);
}

/** One argument of a command. Its value has a plain dash if it is a parameter, and leaves out what follows a colon. */
export function readArgument(scanner: Scanner, readBrackets: ReadBrackets): Word | undefined {
  const start = scanner.at;
  const parameter = scanner.take(PARAMETER);
  if (parameter === undefined) return readList(scanner, readBrackets);
  const hasValue = parameter.endsWith(":");
  if (hasValue) scanner.skipBlanks();
  const value = hasValue ? readList(scanner, readBrackets) : undefined;
  const name = `-${parameter.slice(1, hasValue ? -1 : undefined)}`;
  return wordFrom(scanner, start, "parameter", name, value ? [value] : []);
}
