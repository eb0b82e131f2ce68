// Pairs installations, and their objects, once for all checks.

import { groupBy, missingFrom } from "../data/collections.ts";
import { packageKey } from "../model/package.ts";
import type { Tree } from "../tree/tree.ts";
import { type Installation, isHiddenBy } from "./installation.ts";
import type { Sides } from "./inventory.ts";
import { type Manifest, objectKey } from "./manifest.ts";

export interface ObjectPair {
  readonly before: Manifest;
  readonly after: Manifest;
}

/** One installation on both sides. A side is missing where it is new or gone. */
export interface Upgrade {
  readonly before: Installation | undefined;
  readonly after: Installation | undefined;
  readonly pairs: readonly ObjectPair[];
  /** Objects whose other side can't be read are neither added nor removed. */
  readonly added: readonly Manifest[];
  readonly removed: readonly Manifest[];
}

export function installationOf({ before, after }: Upgrade): Installation {
  return (after ?? before) as Installation;
}

/** Matches items in rounds, from the surest key to the weakest. An undefined key matches nothing. */
function matched<Item>(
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

export function upgradeOf(before: Installation | undefined, after: Installation | undefined): Upgrade {
  const installedBy = (installation: Installation | undefined): Manifest[] =>
    installation?.objects.filter(({ role }) => role !== "optional") ?? [];
  const [old, now] = [installedBy(before), installedBy(after)];
  const formerOf = matched(old, now, [(object) => `${objectKey(object)} ${object.file}`, objectKey]);
  const kept = new Set(formerOf.values());
  return {
    before,
    after,
    pairs: [...formerOf].map(([current, former]) => ({ before: former, after: current })),
    added: now.filter((object) => !formerOf.has(object) && !isHiddenBy(before?.gaps ?? [], object)),
    removed: old.filter((object) => !kept.has(object) && !isHiddenBy(after?.gaps ?? [], object)),
  };
}

/** An object that is applied by kubectl is the same object when its file moves to another folder or kustomization. */
function withMovedObjects(upgrades: readonly Upgrade[], head: Tree): Upgrade[] {
  const applied = upgrades.filter(
    (upgrade) => installationOf(upgrade).upgradedBy === "kubectl" && !installationOf(upgrade).isIllustration,
  );
  const homeless = applied.flatMap(({ after, removed }) =>
    removed.filter(({ file }) => !after || head.id(file) === undefined),
  );
  const [departures, arrivals] = [
    groupBy(homeless, objectKey),
    groupBy(
      applied.flatMap(({ added }) => added),
      objectKey,
    ),
  ];
  const formerOf = new Map<Manifest, Manifest>();
  for (const [key, [arrival, rival]] of arrivals) {
    const [departure, other] = departures.get(key) ?? [];
    // With several on either side they are variants, and it isn't known which became which.
    if (departure && !rival && !other && head.id(departure.file) === undefined) formerOf.set(arrival, departure);
  }
  const moved = new Set(formerOf.values());
  return upgrades.map((upgrade) => ({
    ...upgrade,
    pairs: [
      ...upgrade.pairs,
      ...upgrade.added.flatMap((after) =>
        formerOf.has(after) ? [{ before: formerOf.get(after) as Manifest, after }] : [],
      ),
    ],
    added: upgrade.added.filter((object) => !formerOf.has(object)),
    removed: upgrade.removed.filter((object) => !moved.has(object)),
  }));
}

export function upgradesOf({ before, after }: Sides, head: Tree): Upgrade[] {
  const formerOf = matched(before, after, [
    ({ file }) => file,
    ({ owner, kind }) => (kind === "manifests" ? undefined : owner && packageKey(owner)),
  ]);
  const gone = missingFrom(formerOf.values(), before);
  const upgrades = [
    ...after.map((now) => upgradeOf(formerOf.get(now), now)),
    ...gone.map((old) => upgradeOf(old, undefined)),
  ];
  return withMovedObjects(upgrades, head);
}

/** The upgrade as a check sees it that reads only some objects. */
export function narrowed(
  { before, after, pairs, added, removed }: Upgrade,
  isShown: (object: Manifest) => boolean,
): Upgrade {
  return {
    before: before && { ...before, objects: before.objects.filter(isShown) },
    after: after && { ...after, objects: after.objects.filter(isShown) },
    pairs: pairs.filter((pair) => isShown(pair.after)),
    added: added.filter(isShown),
    removed: removed.filter(isShown),
  };
}
