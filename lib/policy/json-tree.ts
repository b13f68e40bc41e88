import { parseTree, printParseErrorCode, type Node, type ParseError } from "jsonc-parser";
import { InputError } from "../trace/input-error";

/** A space in place of a byte-order mark, which keeps every offset. */
function blankMark(text: string): string {
  return text.replace(/^\uFEFF/, " ");
}

function describeError(text: string, { error, offset }: ParseError): string {
  const lines = text.slice(0, offset).split("\n");
  const cause = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}: ${cause}`;
}

/** The syntax tree of strict JSON, or an `InputError` that names `subject`, the line and the column. */
export function parseJsonTree(text: string, subject: string): Node {
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(blankMark(text), errors, { disallowComments: true });
  } catch {
    throw new InputError(`${subject} is nested too deeply.`);
  }
  if (!root && text.trim() === "") throw new InputError(`${subject} is empty.`);
  const [error] = errors;
  if (root && !error) return root;
  throw new InputError(`${subject} is not valid JSON${error ? ` (${describeError(text, error)})` : ""}.`);
}

/** `JSON.parse` that accepts a byte-order mark and complains as `parseJsonTree` does. */
export function parseJson(text: string, subject: string): unknown {
  parseJsonTree(text, subject);
  return JSON.parse(blankMark(text));
}

/** The object's property with this key. Of a repeated key the last counts, as it does for Claude Code. */
export function propertyOf(object: Node | undefined, key: string): Node | undefined {
  if (object?.type !== "object") return undefined;
  return object.children?.findLast((property) => property.children?.[0]?.value === key);
}

export function nodeAt(root: Node, path: readonly string[]): Node | undefined {
  return path.reduce<Node | undefined>((node, key) => propertyOf(node, key)?.children?.[1], root);
}

export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
