/** A set written as words, which keeps the engine's tables short. */
export function words(list: string): ReadonlySet<string> {
  return new Set(list.match(/\S+/g));
}

/** A table in which one key may hold several names. Unlike an object, it is safe to look a user's word up in. */
export function byName<Value>(table: Record<string, Value>): ReadonlyMap<string, Value> {
  const values = new Map<string, Value>();
  for (const names in table) words(names).forEach((name) => values.set(name, table[names] as Value));
  return values;
}
