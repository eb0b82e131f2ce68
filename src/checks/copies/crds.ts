// A repository may ship one CRD in many places, so CRDs are compared across installations.

import { perObject } from "../../data/cache.ts";
import { missingFrom, unique } from "../../data/collections.ts";
import { isIllustration, snapshotVersionOf } from "../../data/conventions.ts";
import { equal } from "../../data/json.ts";
import { compareVersions } from "../../data/version.ts";
import { hidesFile, mayHold } from "../../install/gap.ts";
import type { Sides } from "../../install/installation.ts";
import { CRD_KIND, type Crd, sameSpec } from "../../kubernetes/crd.ts";
import type { Change } from "../../model/change.ts";
import type { Finding } from "../../model/finding.ts";
import { inContext } from "../../model/finding.ts";
import { isHarmful } from "../../model/rule.ts";
import type { Located } from "../../model/stages.ts";
import { located } from "../../model/stages.ts";
import { blamed } from "../blame.ts";
import { defineCheck } from "../check.ts";
import { addedOrRemovedCrds } from "../crd/definitions.ts";
import type { TriedObject } from "../crd/objects.ts";
import { withAffectedObjects } from "../crd/objects.ts";
import { drift, sharedConflicts } from "./agreement.ts";
import { type Copy, compareCopies, copiesIn, isAside, onSourceCopy, type Pair, pairUp } from "./copies.ts";
import { deliveryChanges } from "./delivery.ts";
import { isDraftCrd } from "./drafts.ts";
import { surroundingsOf } from "./search.ts";

type CopiesByName = ReadonlyMap<string, readonly Copy[]>;

interface CrdSides {
  readonly base: CopiesByName;
  readonly head: CopiesByName;
  readonly installations: Sides;
  /** Whether a copy's other side couldn't be read, so that nothing can be said of it. */
  isObscured(copy: Copy): boolean;
  readonly objects: readonly TriedObject[];
}

function changedNames(before: CopiesByName, after: CopiesByName): string[] {
  const isSame = (a: Copy, b: Copy | undefined): boolean =>
    a.file === b?.file &&
    a.installation.file === b.installation.file &&
    a.document.role === b.document.role &&
    (equal(a.document.value, b.document.value) || (a.file.endsWith(".tgz") && sameSpec(a.crd, b.crd)));
  return unique([...before.keys(), ...after.keys()]).filter((name) => {
    const [bases = [], heads = []] = [before.get(name), after.get(name)];
    return bases.length !== heads.length || !bases.every((copy, index) => isSame(copy, heads[index]));
  });
}

/** Once its source is gone, an example or an old snapshot doesn't keep a CRD alive. */
function isStillShipped(bases: readonly Copy[], heads: readonly Copy[]): boolean {
  const isLeftOver = (copy: Copy): boolean =>
    isAside(copy) && (isIllustration(copy.file) || bases.some(({ file }) => file === copy.file));
  return bases.every(isAside) || !heads.every(isLeftOver);
}

/** A snapshot that later ones have followed is history: what it alone defines went with the next of them. */
function isPastSnapshot({ base }: Change, { file }: Copy): boolean {
  const version = snapshotVersionOf(file);
  if (version === undefined) return false;
  const isLater = (path: string): boolean => {
    const other = snapshotVersionOf(path) ?? version;
    return compareVersions(other, version) > 0 && path.replaceAll(other, version) === file;
  };
  return base.paths().some(isLater);
}

function keptCrd(change: Change, name: string, sides: CrdSides): Located[] {
  const clear = (copies: readonly Copy[] = []): Copy[] => copies.filter((copy) => !sides.isObscured(copy));
  const [bases, heads] = [clear(sides.base.get(name)), clear(sides.head.get(name))];
  if (heads.length === 0) return [];
  const pairs = pairUp(bases, heads);
  const locate = (finding: Finding, { installation }: Copy): Located =>
    blamed(change, located(finding, { foundIn: installation.file }), installation);
  const own = compareCopies(pairs, bases, change, locate);
  const hasOwnFinding = ({ head }: Pair): boolean =>
    change.changed.includes(head.file) &&
    own.some(({ copies, finding }) => finding.level !== "note" && !copies.includes(head.file));
  const { base, head } = pairs.find(hasOwnFinding) ?? (pairs[0] as Pair);
  const conflicts = sharedConflicts(pairs);
  return [
    ...(base && own.length > 0 ? withAffectedObjects(own, sides.objects, base.crd, head.crd) : own),
    ...(conflicts.length > 0 ? conflicts : drift(change, pairs)),
    ...deliveryChanges(change, bases, heads, sides.installations.after),
  ].map((found) => located(found, { crds: [name] }));
}

/** `handedOver` are CRDs that a bundle now requires from another operator, and that are therefore not simply removed. */
function* addedAndRemoved(
  change: Change,
  names: readonly string[],
  sides: CrdSides,
  handedOver: readonly string[],
): Iterable<Located> {
  const onlyIn = (side: CopiesByName, other: CopiesByName): Crd[] =>
    names.flatMap((name) => {
      const copies = other.has(name) ? [] : (side.get(name) ?? []);
      return copies[0] && !copies.some(sides.isObscured) ? [copies[0].crd] : [];
    });
  for (const { finding, base, head } of addedOrRemovedCrds(
    onlyIn(sides.base, sides.head),
    onlyIn(sides.head, sides.base),
  )) {
    if (base && !head && handedOver.includes(base.name)) continue;
    const copies = (head ? sides.head.get(head.name) : sides.base.get(base?.name ?? "")) ?? [];
    if (!head && copies.every((copy) => isPastSnapshot(change, copy))) continue;
    const merged = onSourceCopy([{ first: located(finding), copies }]);
    const crds = [base, head].flatMap((crd) => crd?.name ?? []);
    for (const found of base ? withAffectedObjects(merged, sides.objects, base, undefined) : merged)
      yield located(found, { crds });
  }
}

export const crds = defineCheck({
  kinds: [CRD_KIND],
  readsIllustrations: true,
  repository(touched) {
    const { change, upgrades } = touched;
    const [before, after] = [
      upgrades.flatMap(({ before }) => before ?? []),
      upgrades.flatMap(({ after }) => after ?? []),
    ];
    const changedBefore = copiesIn(before);
    const names = change.focus?.crds ? [...change.focus.crds] : changedNames(changedBefore, copiesIn(after));
    if (names.length === 0) return [];

    const groups = unique(names.flatMap((name) => changedBefore.get(name)?.map(({ crd }) => crd.group) ?? []));
    const { sides: installations, samples } = surroundingsOf(touched, names, groups);
    const everyone = [...before, ...after, ...installations.before, ...installations.after];
    const withGaps = everyone.filter(({ gaps }) => gaps.some((gap) => mayHold(gap, CRD_KIND)));
    const isInGap = ({ document, installation }: Copy): boolean =>
      withGaps.some(({ file, gaps }) =>
        gaps.some(
          (gap) =>
            mayHold(gap, CRD_KIND) &&
            (gap.hides === undefined ? file === installation.file : hidesFile(gap, document.file)),
        ),
      );
    const base = copiesIn(installations.before);
    const head = new Map(
      [...copiesIn(installations.after)].filter(([name, copies]) => isStillShipped(base.get(name) ?? [], copies)),
    );
    // One overlay that doesn't build takes nothing from the installations that have the CRD on both sides.
    const isOnBothSides = ({ crd, file, installation }: Copy): boolean =>
      [base, head].every((side) =>
        side.get(crd.name)?.some((other) => other.file === file && other.installation.file === installation.file),
      );
    const isObscured = (copy: Copy): boolean => isInGap(copy) && !isOnBothSides(copy);
    const objects = [
      ...change.objects.map((document) => ({ document, isYours: true })),
      ...samples.map((document) => ({ document, isYours: false })),
    ];
    const sides = { base, head, installations, isObscured, objects };
    const handedOver = upgrades.flatMap((upgrade) =>
      missingFrom(upgrade.before?.requiredCrds ?? [], upgrade.after?.requiredCrds ?? []),
    );
    const isDraft = perObject((copies: readonly Copy[]) => isDraftCrd(touched, copies));
    const found = [
      ...names.flatMap((name) => keptCrd(change, name, sides)),
      ...addedAndRemoved(change, names, sides, handedOver),
    ];
    return found.map((one) => {
      const { level, rule, site } = one.finding;
      const isIdle = isHarmful(level) && !rule.absolute && isDraft(base.get(site.subject.name) ?? []);
      return isIdle ? { ...one, finding: inContext(one.finding, { isInDraft: true }) } : one;
    });
  },
});
