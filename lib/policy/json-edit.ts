import type { Node } from "jsonc-parser";
import { InputError } from "../trace/input-error";
import { parseJsonTree, type JsonPath } from "./json";
import { nodeAt } from "./json-tree";

// Edits of a settings file that leave every other byte alone: indentation, line ends, key order, escapes.

/** A member of an array or object: one that is there already, or the JSON text of a new one. */
type Member = Node | string;

interface Document {
  readonly text: string;
  readonly root: Node;
  readonly lineEnd: string;
  readonly indentUnit: string;
}

function open(given: string): Document {
  const text = given.trim() === "" ? "{}\n" : given;
  const root = parseJsonTree(text, "Repair the settings file before editing it. It");
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  return { text, root, lineEnd, indentUnit: /\n([ \t]+)"/.exec(text)?.[1] ?? "  " };
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function expectType(node: Node, type: "array" | "object", path: JsonPath): void {
  if (node.type === type) return;
  const name = path.length === 0 ? "The settings file" : `"${path.join(".")}" in the settings file`;
  throw new InputError(`${name} is not an ${type}, so it cannot be edited. Correct the JSON first.`);
}

/** The white space that a container has before its first member, after a comma, and after its last. */
function spacingOf(document: Document, container: Node): { first: string; between: string; last: string } {
  const { text, lineEnd, indentUnit } = document;
  const children = container.children ?? [];
  const [head, tail, beforeTail] = [children[0], children.at(-1), children.at(-2)];
  if (!head || !tail) {
    const line = text.slice(text.lastIndexOf("\n", container.offset) + 1, container.offset);
    const last = lineEnd + (/^[ \t]*/.exec(line)?.[0] ?? "");
    return { first: last + indentUnit, between: last + indentUnit, last };
  }
  const first = text.slice(container.offset + 1, head.offset);
  const gap = beforeTail ? text.slice(endOf(beforeTail), tail.offset).split(",")[1] : first || " ";
  // A blank line sets a group apart, and is not repeated for every new member.
  const between = gap?.includes("\n") ? lineEnd + gap.slice(gap.lastIndexOf("\n") + 1) : (gap ?? "");
  return { first, between, last: text.slice(endOf(tail), endOf(container) - 1) };
}

/** Rewrites a container with these members. An old member keeps its text, and the blank lines before it. */
function withMembers(document: Document, container: Node, members: readonly Member[]): string {
  const { text } = document;
  const { first, between, last } = spacingOf(document, container);
  const children = container.children ?? [];
  const gaps = new Map<Member | undefined, string>();
  children.forEach((child, index) => {
    const previous = children[index - 1];
    if (previous) gaps.set(child, text.slice(endOf(previous), child.offset));
  });
  // With as many members as before, each takes over the white space of the one that stood in its place.
  const gapOwners = members.length === children.length ? children : members;
  const textOf = (member: Member): string =>
    typeof member === "string"
      ? member.replace(/\n[ \t]*/g, (indent) => (between.includes("\n") ? between + indent.slice(1) : ""))
      : text.slice(member.offset, endOf(member));
  const written = members.map(
    (member, index) => (index === 0 ? first : (gaps.get(gapOwners[index]) ?? `,${between}`)) + textOf(member),
  );
  const inside = members.length === 0 ? "" : written.join("") + last;
  return text.slice(0, container.offset + 1) + inside + text.slice(endOf(container) - 1);
}

function toJson(document: Document, value: unknown): string {
  return JSON.stringify(value, null, document.indentUnit);
}

/** Sets the value at `path`, creating the objects on the way. `undefined` removes the key. */
export function setJsonValue(text: string, path: JsonPath, value: unknown): string {
  const document = open(text);
  const [parentPath, key = ""] = [path.slice(0, -1), path.at(-1)];
  const parent = nodeAt(document.root, parentPath);
  if (!parent) return value === undefined ? text : setJsonValue(text, parentPath, { [key]: value });
  expectType(parent, "object", parentPath);
  const members = parent.children ?? [];
  const oldValue = nodeAt(parent, [key]);
  const old = oldValue?.parent;
  if (value === undefined) {
    // Every repetition of the key goes, or an earlier one would come into force.
    const others = members.filter((member) => member.children?.[0]?.value !== key);
    return old ? withMembers(document, parent, others) : text;
  }
  if (oldValue && typeof value !== "object")
    return (
      document.text.slice(0, oldValue.offset) + JSON.stringify(value) + document.text.slice(endOf(oldValue))
    );
  const property = `${JSON.stringify(key)}: ${toJson(document, value)}`;
  const changed = old
    ? members.map((member) => (member === old ? property : member))
    : [...members, property];
  return withMembers(document, parent, changed);
}

/** An item of an array. Hand it back to keep it byte for byte; a new item is `{ value }` alone. */
export interface Item {
  readonly value: unknown;
  readonly node?: Node;
}

/** Replaces the items of the array at `path`, which is created if need be. */
export function editJsonArray(
  text: string,
  path: JsonPath,
  edit: (items: readonly Item[]) => readonly Item[],
): string {
  const document = open(text);
  const array = nodeAt(document.root, path);
  if (!array) {
    const values = edit([]).map(({ value }) => value);
    return values.length === 0 ? text : setJsonValue(text, path, values);
  }
  expectType(array, "array", path);
  const before = (array.children ?? []).map((node): Item => ({ value: node.value, node }));
  const after = edit(before);
  if (after.length === before.length && after.every((item, index) => item === before[index])) return text;
  const members = after.map(({ value, node }) => node ?? toJson(document, value));
  return withMembers(document, array, members);
}
