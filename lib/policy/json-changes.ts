import { dequal } from "dequal/lite";
import { getNodeValue } from "jsonc-parser";
import { isJsonObject, valueAt, type JsonPath } from "./json";
import { editJsonArray, setJsonValue, type Item } from "./json-edit";
import { nodeAt, parseWithFaults } from "./json-tree";

/** One key whose value differs. `undefined` stands for a key that is absent. */
export interface JsonChange {
  readonly path: JsonPath;
  readonly before: unknown;
  readonly after: unknown;
}

export function keysOfAll(...values: unknown[]): string[] {
  return [...new Set(values.filter(isJsonObject).flatMap(Object.keys))];
}

/** Looks inside the objects that both sides have. An array counts as one value. */
export function jsonChanges(before: unknown, after: unknown, path: JsonPath = []): JsonChange[] {
  if (dequal(before, after)) return [];
  if (!isJsonObject(before) || !isJsonObject(after)) return [{ path, before, after }];
  return keysOfAll(before, after).flatMap((key) =>
    jsonChanges(valueAt(before, [key]), valueAt(after, [key]), [...path, key]),
  );
}

/** The innermost keys that a change adds, alters or removes. */
export function keysTouched({ path, before, after }: JsonChange): JsonPath[] {
  const leaves = (value: unknown, at: JsonPath): JsonPath[] => {
    if (value === undefined) return [];
    const inner = keysOfAll(value).flatMap((key) => leaves(valueAt(value, [key]), [...at, key]));
    return inner.length > 0 ? inner : [at];
  };
  return [...leaves(before, path), ...leaves(after, path)];
}

/** These values as items, of which those that the array holds already keep their text. */
function reusing(old: readonly Item[], values: readonly unknown[]): Item[] {
  const spare = new Map<string, Item[]>();
  for (const item of old) {
    const json = JSON.stringify(item.node && getNodeValue(item.node));
    spare.set(json, [...(spare.get(json) ?? []), item]);
  }
  return values.map((value) => spare.get(JSON.stringify(value))?.shift() ?? { value });
}

/** Makes the changes in a text, and leaves every other line as it is. */
export function withJsonChanges(text: string, changes: readonly JsonChange[]): string {
  return changes.reduce(
    (edited, { path, after }) =>
      Array.isArray(after) && nodeAt(parseWithFaults(edited).root, path)?.type === "array"
        ? editJsonArray(edited, path, (old) => reusing(old, after))
        : setJsonValue(edited, path, after),
    text,
  );
}
