// Pairs installations, and their objects, once for all checks.

import { groupBy, matched, missingFrom } from "../data/collections.ts";
import { equal, textAt } from "../data/json.ts";
import { CRD_KIND } from "../kubernetes/crd.ts";
import { WORKLOADS } from "../kubernetes/kinds.ts";
import { containersOf, parseImage, podTemplateOf } from "../kubernetes/pods.ts";
import type { Tree } from "../tree/tree.ts";
import { isHiddenBy } from "./gap.ts";
import { isHelper } from "./helm/layout.ts";
import { formerInstallations, type Installation, type Sides } from "./installation.ts";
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

export function upgradeOf(before: Installation | undefined, after: Installation | undefined): Upgrade {
  const installedBy = (installation: Installation | undefined): Manifest[] =>
    installation?.objects.filter(({ role }) => role !== "optional") ?? [];
  const [old, now] = [installedBy(before), installedBy(after)];
  const formerOf = matched(old, now, [(object) => `${objectKey(object)} ${object.file}`, objectKey]);
  const kept = new Set(formerOf.values());
  const isIn = (installation: Installation | undefined, object: Manifest): boolean =>
    installation?.kind === "manifests" &&
    installation.allOf(object.kind).some((other) => objectKey(other) === objectKey(object));
  // Without its helpers, a chart's objects get other names.
  const lacksHelpers = (installation: Installation | undefined): boolean =>
    installation?.gaps.some(({ hides = "" }) => isHelper(hides)) === true;
  const areNamesUnknown = lacksHelpers(before) !== lacksHelpers(after);
  // An object that is also in a file that didn't change is still there.
  const mayBeIn = (installation: Installation | undefined, object: Manifest): boolean =>
    areNamesUnknown ||
    isHiddenBy(installation?.gaps ?? [], object) ||
    (object.kind !== CRD_KIND && isIn(installation, object));
  return {
    before,
    after,
    pairs: [...formerOf].map(([current, former]) => ({ before: former, after: current })),
    added: now.filter((object) => !formerOf.has(object) && !areNamesUnknown && !isHiddenBy(before?.gaps ?? [], object)),
    removed: old.filter((object) => !kept.has(object) && !mayBeIn(after, object)),
  };
}

/** An object that is applied by kubectl is the same object when its file moves to another folder or kustomization. */
function withMovedObjects(upgrades: readonly Upgrade[], head: Tree): Upgrade[] {
  const applied = upgrades.filter(
    (upgrade) => installationOf(upgrade).upgradedBy === "kubectl" && !installationOf(upgrade).isIllustration,
  );
  const homeless = applied.flatMap(({ after, removed }) =>
    removed.filter(({ file }) => after?.kind !== "kustomization" || head.id(file) === undefined),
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
    if (departure && !rival && !other) formerOf.set(arrival, departure);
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
  const formerOf = formerInstallations({ before, after });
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

/** The objects that leave an installation which goes on: by being dropped or, in a chart, by becoming a hook. */
export function deletedBy({ before, after, pairs, removed }: Upgrade): Manifest[] {
  if (!before || !after) return [];
  const hooked = pairs
    .filter((pair) => pair.before.role === "managed" && pair.after.role === "hook")
    .map((pair) => pair.before);
  // A file that held a whole install is another way to install, and it goes as a whole.
  const holdsWorkload = (objects: readonly Manifest[], file: string): boolean =>
    objects.some((object) => object.file === file && WORKLOADS.includes(object.kind));
  const isWholeInstall = (file: string): boolean =>
    holdsWorkload(removed, file) &&
    removed.some((object) => object.file === file && object.kind === "ServiceAccount") &&
    !holdsWorkload(after.objects, file);
  const dropped = removed.filter(
    ({ role, file }) => role === "managed" && !(after.kind === "manifests" && isWholeInstall(file)),
  );
  return [...dropped, ...hooked];
}

/** The new workload that takes the place of a removed one, under another name or in another namespace. */
export function successorOf(workload: Manifest, { added }: Upgrade): Manifest | undefined {
  const imagesOf = (object: Manifest): string =>
    containersOf(podTemplateOf(object))
      .map(({ value }) => parseImage(textAt(value, "image") ?? "").name)
      .join();
  const candidates = added.filter(({ kind, role }) => WORKLOADS.includes(kind) && role === "managed");
  return (
    candidates.find(({ name }) => name === workload.name) ??
    candidates.find((object) => imagesOf(object) === imagesOf(workload))
  );
}

export const isEditedPair = ({ before, after }: Upgrade["pairs"][number]): boolean => !equal(before.value, after.value);

/** What a new object was, if it only got another name. It brings that one's faults along. */
export const replacedBy = (object: Manifest, removed: readonly Manifest[]): Manifest | undefined =>
  removed.find(({ kind, file }) => kind === object.kind && file === object.file);
