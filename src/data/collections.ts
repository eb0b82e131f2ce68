/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first);
}

/** The items of `before` that `after` lacks. */
export function missingFrom<Item>(after: Iterable<Item>, before: Iterable<Item>): Item[] {
  const kept = new Set(after);
  return unique(before).filter((item) => !kept.has(item));
}

/** Partitions by an equivalence that has no key. */
export function classesOf<Item>(items: Iterable<Item>, alike: (a: Item, b: Item) => boolean): [Item, ...Item[]][] {
  const classes: [Item, ...Item[]][] = [];
  for (const item of items) {
    const home = classes.find(([first]) => alike(first, item));
    if (home) home.push(item);
    else classes.push([item]);
  }
  return classes;
}

/** By code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** The first two items of each key that more than one has. */
export function repeated<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): [first: Item, second: Item][] {
  return [...groupBy(items, keyOf).values()].flatMap(([first, second]) =>
    second === undefined ? [] : [[first, second]],
  );
}

export function keyed<Item extends { readonly name: string }>(items: Iterable<Item>): Map<string, Item> {
  return new Map([...items].map((item) => [item.name, item]));
}

/** For each item of `after`, what it was. Matches in rounds, from the surest key to the weakest; undefined matches nothing. */
export function matched<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keys: readonly ((item: Item) => unknown)[],
): Map<Item, Item> {
  const formerOf = new Map<Item, Item>();
  const left = new Set(before);
  for (const keyOf of keys) {
    const candidates = groupBy(left, keyOf);
    candidates.delete(undefined);
    for (const item of after.filter((other) => !formerOf.has(other))) {
      const former = candidates.get(keyOf(item))?.shift();
      if (former && left.delete(former)) formerOf.set(item, former);
    }
  }
  return formerOf;
}

/** Groups neighbours that have one key. */
export function runsOf<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const runs: { key: unknown; items: [Item, ...Item[]] }[] = [];
  for (const item of items) {
    const [key, last] = [keyOf(item), runs.at(-1)];
    if (last && last.key === key) last.items.push(item);
    else runs.push({ key, items: [item] });
  }
  return runs.map((run) => run.items);
}
