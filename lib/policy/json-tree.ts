import { parseTree, type Node, type ParseError } from "jsonc-parser";

/** A stretch of a settings file. Offsets index the text as given; lines and columns start at 1. */
export interface TextPlace {
  readonly offset: number;
  readonly length: number;
  readonly line: number;
  readonly column: number;
}

export function located({ line, column }: TextPlace, message: string): string {
  return `Line ${line}, column ${column}: ${message}`;
}

export interface SyntaxFault {
  readonly message: string;
  readonly offset: number;
  readonly length: number;
}

/** Claude Code drops a file that nests deeper. */
export const MAX_DEPTH = 64;

export const NOT_UTF8 =
  "This file is not UTF-8 text, and may be UTF-16, as Windows PowerShell's > writes it. Save it as UTF-8.";

/** By the numbers of `ParseErrorCode`, whose names the site does without. */
const FAULTS: Record<number, string> = {
  10: "JSON has no comments.", // InvalidCommentToken
  6: "A comma is missing before this.", // CommaExpected
  5: "A colon is missing before this.", // ColonExpected
  7: "A closing } is missing.", // CloseBraceExpected
  8: "A closing ] is missing.", // CloseBracketExpected
  9: "There is text after the end of the settings.", // EndOfFileExpected
  12: "This string has no closing quote.", // UnexpectedEndOfString
  15: "A backslash in a string must be doubled.", // InvalidEscapeCharacter
  16: "A string cannot hold a raw tab or control character.", // InvalidCharacter
  3: "A key in double quotes should be here.", // PropertyNameExpected
  4: "A value should be here.", // ValueExpected
};

const KEY_OR_VALUE_EXPECTED = [3, 4];

export function describeFault(text: string, { error, offset, length }: ParseError): SyntaxFault {
  if (KEY_OR_VALUE_EXPECTED.includes(error) && /[\]}]/.test(text.charAt(offset))) {
    const before = text.slice(0, offset).trimEnd();
    if (before.endsWith(","))
      return { message: "JSON allows no trailing comma.", offset: before.length - 1, length: 1 };
  }
  const found = text.slice(offset, offset + length);
  if (/[\0\uFFFD]/.test(found)) return { message: NOT_UTF8, offset, length };
  if (/^['‘’“”]/.test(found)) return { message: "JSON needs straight double quotes.", offset, length };
  return { message: FAULTS[error] ?? `JSON does not allow "${found.slice(0, 20)}" here.`, offset, length };
}

function depthOf(node: Node): number {
  const below = (node.children ?? []).reduce((deepest, child) => Math.max(deepest, depthOf(child)), 0);
  return node.type === "object" || node.type === "array" ? below + 1 : below;
}

/** Reads as much as it can, and lists what strict JSON would refuse. A blank file has no root and no fault. */
export function parseWithFaults(text: string): { root?: Node; faults: SyntaxFault[] } {
  // A space in place of the byte-order mark keeps every offset.
  const json = text.replace(/^\uFEFF/, " ");
  if (json.trim() === "") return { faults: [] };
  const tooDeep = {
    faults: [{ message: `It nests more than ${MAX_DEPTH} levels deep.`, offset: 0, length: 1 }],
  };
  const errors: ParseError[] = [];
  try {
    const root = parseTree(json, errors, { disallowComments: true });
    if (root && depthOf(root) > MAX_DEPTH) return tooDeep;
    const faults = errors.slice(0, 100).map((error) => describeFault(json, error));
    return { root, faults: faults.filter((fault, index) => fault.offset !== faults[index - 1]?.offset) };
  } catch (error) {
    if (error instanceof RangeError) return tooDeep;
    throw error;
  }
}

/** The value at a path of keys. Of a repeated key, the last counts. */
export function nodeAt(root: Node | undefined, path: readonly string[]): Node | undefined {
  return path.reduce(
    (node, key) =>
      node?.type === "object"
        ? node.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1]
        : undefined,
    root,
  );
}

export function propertiesOf(node: Node | undefined): { key: string; keyNode: Node; value?: Node }[] {
  if (node?.type !== "object") return [];
  return (node.children ?? []).flatMap(({ children: [keyNode, value] = [] }) =>
    keyNode ? [{ key: String(keyNode.value), keyNode, value }] : [],
  );
}

export function itemsOf(node: Node | undefined): Node[] {
  return node?.type === "array" ? (node.children ?? []) : [];
}

/** Makes a function that gives the line and column of a stretch of `text`. */
export function placesIn(text: string): (stretch: { offset: number; length: number }) => TextPlace {
  const lineStarts = [text.startsWith("\uFEFF") ? 1 : 0];
  for (const ending = /\r\n?|\n/g; ending.test(text);) lineStarts.push(ending.lastIndex);
  return ({ offset, length }) => {
    let low = 0;
    let high = lineStarts.length - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { offset, length, line: low + 1, column: Math.max(1, offset - (lineStarts[low] ?? 0) + 1) };
  };
}
