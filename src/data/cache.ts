interface Memo<Key, Value> {
  get(key: Key): Value | undefined;
  has(key: Key): boolean;
  set(key: Key, value: Value): unknown;
}

export function remember<Key, Value>(store: Memo<Key, Value>, key: Key, compute: () => Value): Value {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as Value;
  const value = compute();
  store.set(key, value);
  return value;
}

export function once<Value>(compute: () => Value): () => Value {
  // It lets go of the function, and so of all that the function holds.
  let state: { readonly value: Value } | (() => Value) = compute;
  return () => {
    if (typeof state === "function") state = { value: state() };
    return state.value;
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

/** What a run has worked out. A replay hands it on from one change to the next. */
export type Caches = Map<() => unknown, unknown>;

let current: { readonly run: Caches; readonly change: Caches } = { run: new Map(), change: new Map() };

/** A cache that each run makes anew, so that no two calls of the library share it. */
export function perRun<Value>(create: () => Value): () => Value {
  return () => (current.run.get(create) ?? remember(current.run, create, create)) as Value;
}

/** A value that even a replay makes anew for each change, such as a budget. */
export function perChange<Value>(create: () => Value): () => Value {
  return () => remember(current.change, create, create) as Value;
}

/** `task` has to be synchronous: that is what keeps runs from overlapping. */
export function inOwnRun<Result>(task: () => Result, caches: Caches = new Map()): Result {
  const outer = current;
  current = { run: caches, change: new Map() };
  try {
    return task();
  } finally {
    current = outer;
  }
}

/** For a further comparison that shares this run's caches, and has budgets of its own. */
export const currentCaches = (): Caches => current.run;
