import { dequal } from "dequal/lite";
import { isJsonObject, valueAt, type JsonPath } from "./json";
import { keysOfAll } from "./json-changes";

/** Two versions that were each made from `base`. */
export interface Versions<Value> {
  readonly base: Value;
  readonly mine: Value;
  readonly theirs: Value;
}

export type Side = "mine" | "theirs";

export function mapVersions<From, To>(
  { base, mine, theirs }: Versions<From>,
  convert: (version: From) => To,
): Versions<To> {
  return { base: convert(base), mine: convert(mine), theirs: convert(theirs) };
}

/** Each item under a key that tells its repetitions apart. */
function keyed(items: readonly unknown[]): Map<string, unknown> {
  const seen = new Map<string, number>();
  return new Map(
    items.map((item) => {
      const json = JSON.stringify(item);
      seen.set(json, (seen.get(json) ?? 0) + 1);
      return [`${seen.get(json)} ${json}`, item];
    }),
  );
}

/** Both sides' additions and removals. An item that was put between others stays behind its neighbour. */
function mergeLists(lists: Versions<readonly unknown[]>): unknown[] {
  const { base, mine, theirs } = mapVersions(lists, keyed);
  const sharedKeys = (one: typeof base, other: typeof base): string[] =>
    [...one.keys()].filter((key) => other.has(key));
  const isReordered = !dequal(sharedKeys(base, mine), sharedKeys(mine, base));
  const [frame, other] = isReordered ? [mine, theirs] : [theirs, mine];
  const addedAfter = new Map<string | undefined, unknown[]>();
  let [neighbour, added]: [string | undefined, unknown[]] = [undefined, []];
  for (const [key, item] of other)
    if (frame.has(key)) {
      addedAfter.set(neighbour, added);
      [neighbour, added] = [key, []];
    } else if (!base.has(key)) added.push(item);
  const kept = [...frame].filter(([key]) => other.has(key) || !base.has(key));
  return [
    ...(addedAfter.get(undefined) ?? []),
    ...kept.flatMap(([key, item]) => [item, ...(addedAfter.get(key) ?? [])]),
    ...added,
  ];
}

/** Takes each side's changes. Where both gave a key different values, `settle` picks one. */
export function mergeJson(
  versions: Versions<unknown>,
  settle: (path: JsonPath, values: Versions<unknown>) => Side,
  path: JsonPath = [],
): unknown {
  const { base, mine, theirs } = versions;
  if (dequal(mine, base) || dequal(mine, theirs)) return theirs;
  if (dequal(theirs, base)) return mine;
  const present = [base, mine, theirs].filter((value) => value !== undefined);
  const unlessEmptied = (merged: object): unknown =>
    Object.keys(merged).length === 0 && (mine === undefined || theirs === undefined) ? undefined : merged;
  if (present.every(Array.isArray))
    return unlessEmptied(mergeLists(mapVersions(versions, (list) => (Array.isArray(list) ? list : []))));
  if (!present.every(isJsonObject)) return versions[settle(path, versions)];
  const entries = keysOfAll(theirs, mine).map((key) => {
    const values = mapVersions(versions, (object) => valueAt(object, [key]));
    return [key, mergeJson(values, settle, [...path, key])];
  });
  return unlessEmptied(Object.fromEntries(entries.filter(([, value]) => value !== undefined)));
}
