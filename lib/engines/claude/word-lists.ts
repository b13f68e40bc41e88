/** A set written as words, which keeps the engine's tables short. */
export function words(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/).filter((word) => word !== ""));
}

/** A table in which one key may hold several names. Unlike an object, it is safe to look a user's word up in. */
export function byName<Value>(table: Record<string, Value>): ReadonlyMap<string, Value> {
  return new Map(
    Object.entries(table).flatMap(([names, value]) =>
      [...words(names)].map((name) => [name, value] as const),
    ),
  );
}
