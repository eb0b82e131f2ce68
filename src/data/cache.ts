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

/** Memoises by a tree's identity and a path in it. */
export function perTreePath<Owner extends object, Value>(
  read: (owner: Owner, path: string) => Value,
): (owner: Owner, path: string) => Value {
  const stores = perObject((_owner: Owner) => new Map<string, Value>());
  return (owner, path) => remember(stores(owner), path, () => read(owner, path));
}

let valuesOfRun = new Map<() => unknown, unknown>();

/** A value that each run makes anew, such as a cache or a budget, so that no two calls of the library share it. */
export function perRun<Value>(create: () => Value): () => Value {
  return () => remember(valuesOfRun, create, create) as Value;
}

/** `task` has to be synchronous: that is what keeps runs from overlapping. */
export function inOwnRun<Result>(task: () => Result): Result {
  const outer = valuesOfRun;
  valuesOfRun = new Map();
  try {
    return task();
  } finally {
    valuesOfRun = outer;
  }
}
