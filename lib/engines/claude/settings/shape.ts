import type { Node } from "jsonc-parser";
import { itemsOf, nodeAt, propertiesOf } from "../../../policy/json-tree";
import { byName, words } from "../word-lists";

// The terms in which keys.ts says what Claude Code accepts. They work on the syntax tree, so that each fault
// has its place in the text.

export interface Fault {
  readonly node: Node;
  /** As in `hooks.Stop[0].matcher`. */
  readonly path: string;
  /** Completes a sentence that begins with the path. */
  readonly complaint: string;
  /** What Claude Code leaves out because of it. Absent when that is the whole file. */
  readonly skips?: "hook" | "value";
}

export type Shape = (node: Node, path: string) => Fault[];

export const ANYTHING: Shape = () => [];

export function value(expected: string, accepts: (node: Node) => boolean): Shape {
  return (node, path) => (accepts(node) ? [] : [{ node, path, complaint: `must be ${expected}` }]);
}

export function text(expected: string, accepts: (text: string) => boolean): Shape {
  return value(expected, (node) => node.type === "string" && accepts(node.value));
}

export function number(expected: string, accepts: (number: number) => boolean): Shape {
  return value(expected, (node) => Number.isFinite(node.value) && accepts(node.value));
}

export const STRING = text("a string", () => true);
export const NUMBER = number("a number", () => true);
export const BOOLEAN = value("true or false", ({ type }) => type === "boolean");
export const OBJECT = value("an object", ({ type }) => type === "object");

export function oneOf(list: string): Shape {
  const choices = words(list);
  const expected = choices.size === 1 ? `the string "${list}"` : `one of ${[...choices].join(", ")}`;
  return text(expected, (choice) => choices.has(choice));
}

/** The faults of the first shape that has any, so that a later one can rely on the earlier ones. */
export function all(...shapes: Shape[]): Shape {
  return (node, path) =>
    shapes.reduce<Fault[]>((found, shape) => (found.length > 0 ? found : shape(node, path)), []);
}

/** A value that may be of several JSON types, with a shape for each. */
export function either(expected: string, byType: Partial<Record<Node["type"], Shape>>): Shape {
  return (node, path) => (byType[node.type] ?? value(expected, () => false))(node, path);
}

export function orNull(shape: Shape): Shape {
  return (node, path) => (node.type === "null" ? [] : shape(node, path));
}

export function listOf(item: Shape, expected = "a list"): Shape {
  return either(expected, {
    array: ({ children = [] }, path) => children.flatMap((child, index) => item(child, `${path}[${index}]`)),
  });
}

export const STRINGS = value(
  "a list of strings",
  (node) => node.type === "array" && itemsOf(node).every(({ type }) => type === "string"),
);

/** An object in which each key picks the shape of its value. */
export function keyed(shapeOf: (key: string, object: Node) => Shape | undefined): Shape {
  return all(OBJECT, (node, path) =>
    [...new Map(propertiesOf(node).map(({ key, value }) => [key, value]))].flatMap(
      ([key, child]) => (child && shapeOf(key, node)?.(child, path === "" ? key : `${path}.${key}`)) ?? [],
    ),
  );
}

export function mapOf(item: Shape): Shape {
  return keyed(() => item);
}

/** One entry of `fields` may name several keys. Keys that it does not name do no harm. */
export function object(fields: Record<string, Shape>, required = ""): Shape {
  // A file has few of the keys that there are, so most of these tables are never built.
  let shapes: ReadonlyMap<string, Shape> | undefined;
  const values = keyed((key) => (shapes ??= byName(fields)).get(key));
  return all(OBJECT, (node, path) => [
    ...[...words(required)].flatMap((key) =>
      nodeAt(node, [key]) ? [] : { node, path, complaint: `needs a "${key}" key` },
    ),
    ...values(node, path),
  ]);
}

/** An object whose `tag` says which of several kinds it is. */
export function tagged(tag: string, kinds: Record<string, Shape>): Shape {
  const shapes = byName(kinds);
  return all(object({ [tag]: oneOf([...shapes.keys()].join(" ")) }, tag), (node, path) =>
    (shapes.get(nodeAt(node, [tag])?.value) ?? ANYTHING)(node, path),
  );
}

/** For a value whose faults cost only that value, or that hook. */
export function skipped(shape: Shape, skips: Fault["skips"] = "value"): Shape {
  return (node, path) => shape(node, path).map((fault) => ({ ...fault, skips }));
}

export const FILLED = text("a string that is not empty", (given) => given !== "");
export const WEB_ADDRESS = text("a whole URL, such as https://example.com/path", (given) => {
  try {
    return Boolean(new URL(given));
  } catch {
    return false;
  }
});
