import type { Node } from "jsonc-parser";
import { InputError } from "../trace/input-error";
import { MAX_DEPTH, parseWithFaults, placesIn } from "./json-tree";

export type JsonPath = readonly string[];

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function valueAt(root: unknown, path: JsonPath): unknown {
  return path.reduce(
    (value, key) => (isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined),
    root,
  );
}

/** The syntax tree of strict JSON, or an `InputError` that names `subject`, the line and the column. */
export function parseJsonTree(text: string, subject: string): Node {
  const { root, faults } = parseWithFaults(text);
  const [fault] = faults;
  if (fault) {
    const { line, column } = placesIn(text)(fault);
    throw new InputError(`${subject} is not valid JSON at line ${line}, column ${column}. ${fault.message}`);
  }
  if (!root) throw new InputError(`${subject} is empty.`);
  return root;
}

function nestsDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeperThan(levels - 1, inner));
}

/** `JSON.parse` that accepts a byte-order mark and complains as `parseJsonTree` does. */
export function parseJson(text: string, subject: string): unknown {
  const json = text.replace(/^\uFEFF/, "");
  try {
    const value: unknown = JSON.parse(json);
    if (!nestsDeeperThan(MAX_DEPTH, value)) return value;
  } catch {
    // The slower parser says where the fault is.
  }
  parseJsonTree(text, subject);
  return JSON.parse(json);
}

/** The object in a file. One that is absent or blank counts as an empty object. */
export function parseJsonObject(text: string | undefined, subject: string): Record<string, unknown> {
  const value = text?.trim() ? parseJson(text, subject) : {};
  if (!isJsonObject(value)) throw new InputError(`${subject} does not hold a JSON object.`);
  return value;
}

export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function asLines(items: readonly string[]): string {
  return items.map((item) => `${item}\n`).join("");
}

/** A flat object as sorted `key: value` lines, so that a difference shows just the keys that changed. */
export function asKeyLines(object: object): string {
  return asLines(
    Object.entries(object)
      .flatMap(([key, value]) => (value === undefined ? [] : [`${key}: ${value}`]))
      .sort(),
  );
}
