interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  has(key: Key): boolean;
  set(key: Key, value: Value): unknown;
}

export function remember<Key, Value>(store: Store<Key, Value>, key: Key, compute: () => Value): Value {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as Value;
  const value = compute();
  store.set(key, value);
  return value;
}

export function once<Value>(compute: () => Value): () => Value {
  let result: { readonly value: Value } | undefined;
  return () => {
    result ??= { value: compute() };
    return result.value;
  };
}

/** Memoises by identity, for as long as the argument lives. */
export function perObject<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const store = new WeakMap<Key, Value>();
  return (key) => remember(store, key, () => compute(key));
}

const runCaches: Map<unknown, unknown>[] = [];

/** A cache that is emptied after each check, so that a program which calls upgate often doesn't grow. */
export function runCache<Key, Value>(): Map<Key, Value> {
  const cache = new Map<Key, Value>();
  runCaches.push(cache);
  return cache;
}

export function emptyRunCaches(): void {
  for (const cache of runCaches) cache.clear();
}
