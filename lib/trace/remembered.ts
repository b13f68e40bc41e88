interface Memory<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** What a `Map` or `WeakMap` holds for the key, worked out and stored first if it holds nothing. */
export function remembered<Key, Value>(memory: Memory<Key, Value>, key: Key, workOut: () => Value): Value {
  let value = memory.get(key);
  if (value === undefined) memory.set(key, (value = workOut()));
  return value;
}

/** Does the work when its value is first wanted, and only then. */
export function once<Value>(work: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= work());
}
