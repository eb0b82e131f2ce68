import { once } from "../../data/cache.ts";
import { classesOf, compareText, groupBy, missingFrom, unique, uniqueBy } from "../../data/collections.ts";
import { isBuildOutput, isGeneratorOutput, isIllustration, snapshotVersionOf } from "../../data/conventions.ts";
import { entriesOf, get } from "../../data/json.ts";
import { byVersion, compareVersions } from "../../data/version.ts";
import type { Installation } from "../../install/installation.ts";
import { annotationOf, type Manifest } from "../../install/manifest.ts";
import { type Crd, isCrd, readCrd, sameApi, sameSpec } from "../../kubernetes/crd.ts";
import type { CompareOptions } from "../../model/change.ts";
import type { Finding } from "../../model/finding.ts";
import { identityOf } from "../../model/identity.ts";
import { type Package, packageKey, repositoryAt } from "../../model/package.ts";
import type { Located } from "../../model/stages.ts";
import { located } from "../../model/stages.ts";
import { nameOf } from "../../tree/paths.ts";
import { reviewNewFields } from "../crd/api-review.ts";
import { storageLosesData, versionUnconverted } from "../crd/crd-rules.ts";
import { reviewCrd } from "../crd/definitions.ts";
import { installFaults, isTooLargeToApply, keptSettingFaults } from "../crd/installable/installability.ts";
import { tooLargeToApply } from "../crd/installable/rules.ts";
import { type CopyChange, caughtUp } from "./catching-up.ts";

/** One of the places where a repository ships a CRD. */
export interface Copy {
  readonly crd: Crd;
  readonly document: Manifest;
  readonly file: string;
  readonly installation: Installation;
  readonly owner: Package | undefined;
}

export interface Pair {
  /** The head's copy is new, and `base` is the nearest that the base had. */
  readonly isNew?: boolean;
  readonly base: Copy | undefined;
  readonly head: Copy;
}

/** Lower for the copy that the others are generated from. */
function distanceFromSource({ file, owner, installation }: Copy): number {
  const signs = [
    !isGeneratorOutput(file),
    owner !== undefined,
    installation.kind === "chart",
    /\.json$/i.test(file),
    !/crd/i.test(file),
    isBuildOutput(file),
  ];
  return signs.filter(Boolean).length;
}

/** What an overlay deletes or patches, its base still ships. */
function crdsShippedBy({ objects, sourceCrds = [] }: Installation): Manifest[] {
  const [built = [], sources = []] = [objects, sourceCrds].map((some) => some.filter(({ value }) => isCrd(value)));
  return [
    ...built,
    ...sources.filter(
      (source) => !built.some((crd) => crd.name === source.name && sameApi(readCrd(crd), readCrd(source))),
    ),
  ];
}

/** It never stands in for the source. */
export const isAside = ({ file }: Copy): boolean => snapshotVersionOf(file) !== undefined || isIllustration(file);

/** By CRD name, the source copy first. */
export function copiesIn(installations: readonly Installation[]): Map<string, Copy[]> {
  const copies = installations.flatMap((installation) =>
    crdsShippedBy(installation).map((document) => ({
      crd: readCrd(document),
      document,
      file: document.file,
      installation,
      owner: installation.owner,
    })),
  );
  return groupBy(
    copies.sort((a, b) => distanceFromSource(a) - distanceFromSource(b) || compareText(a.file, b.file)),
    ({ crd }) => crd.name,
  );
}

/** From the surest sign that two are the same copy to the weakest. */
const LIKENESSES: readonly ((base: Copy, head: Copy) => boolean)[] = [
  (base, head) =>
    base.file === head.file &&
    base.installation.file === head.installation.file &&
    base.document.role === head.document.role &&
    base.crd.isLegacy === head.crd.isLegacy,
  (base, head) =>
    base.file === head.file &&
    base.installation.file === head.installation.file &&
    base.crd.isLegacy === head.crd.isLegacy,
  (base, head) => base.file === head.file,
  (base, head) => sameSpec(base.crd, head.crd),
  (base, head) => base.owner?.name === head.owner?.name && nameOf(base.file) === nameOf(head.file),
  (base, head) => base.owner?.name === head.owner?.name,
  () => true,
];

/** What the users of a new copy had before. Nothing for an example, or for a variant that the base had no like of. */
function nearest(head: Copy, bases: readonly Copy[], pairs: readonly Pair[]): Copy | undefined {
  const twin =
    bases.find(({ crd }) => sameApi(crd, head.crd)) ?? pairs.find((pair) => sameApi(pair.head.crd, head.crd))?.base;
  if (twin || isIllustration(head.file) || head.document.role === "optional")
    return twin && sameApi(twin.crd, head.crd) ? undefined : twin;
  const version = snapshotVersionOf(head.file);
  const earlier = byVersion(bases.map((copy) => ({ copy, version: snapshotVersionOf(copy.file) }))).filter(
    (other) => version !== undefined && other.version !== undefined && compareVersions(other.version, version) < 0,
  );
  const candidates =
    version === undefined ? bases.filter((copy) => !isAside(copy)) : earlier.map(({ copy }) => copy).reverse();
  const alike = candidates.filter(
    (copy) => variantOf(copy) === variantOf(head) && copy.crd.isLegacy === head.crd.isLegacy,
  );
  const isRenderedBySameChart = ({ installation, document }: Copy): boolean =>
    installation.kind === "chart" && installation.file === head.installation.file && document.role !== "optional";
  return alike.find(({ file }) => file === head.file) ?? alike[0] ?? candidates.find(isRenderedBySameChart);
}

/** An old snapshot that goes as a new one comes isn't what the new one follows, if others lie between them. */
function isOvertaken(base: Copy, head: Copy, bases: readonly Copy[]): boolean {
  const [from, to] = [base, head].map(({ file }) => snapshotVersionOf(file));
  const liesBetween = ({ file }: Copy): boolean => {
    const version = snapshotVersionOf(file) ?? from;
    return compareVersions(from, version) < 0 && compareVersions(version, to) < 0;
  };
  return from !== undefined && to !== undefined && bases.some(liesBetween);
}

/** Matches each copy of the head with what it was, so that variants are each compared with themselves. */
export function pairUp(bases: readonly Copy[], heads: readonly Copy[]): Pair[] {
  const partners = new Map<Copy, Copy>();
  const left = new Set(bases);
  const rounds = [
    ...LIKENESSES.map(
      (alike) => (base: Copy, head: Copy) =>
        alike(base, head) && (base.file === head.file || isAside(base) === isAside(head)),
    ),
    ...LIKENESSES.map((alike) => (base: Copy, head: Copy) => alike(base, head) && !isIllustration(head.file)),
  ];
  for (const alike of rounds) {
    for (const head of left.size > 0 ? heads.filter((copy) => !partners.has(copy)) : []) {
      const base = [...left].find((candidate) => alike(candidate, head) && !isOvertaken(candidate, head, bases));
      if (base && left.delete(base)) partners.set(head, base);
    }
  }
  const pairs = [...partners].map(([head, base]) => ({ base, head }));
  return heads.map((head) =>
    partners.has(head) ? { base: partners.get(head), head } : { base: nearest(head, bases, pairs), head, isNew: true },
  );
}

function isSameCopy(base: Copy | undefined, head: Copy): boolean {
  const approvalOf = ({ document }: Copy): string | undefined => annotationOf(document, "api-approved.kubernetes.io");
  return base !== undefined && sameSpec(base.crd, head.crd) && approvalOf(base) === approvalOf(head);
}

/** Packages answer for a finding only if no copy outside them has it too. */
export function ownersOf(copies: readonly Copy[]): Package[] {
  const owners = uniqueBy(
    copies.flatMap(({ owner }) => owner ?? []),
    packageKey,
  );
  const repository = repositoryAt((copies[0] as Copy).document.place());
  return copies.some(({ owner }) => !owner) ? [repository, ...owners] : owners;
}

/** One finding for a change, on the first copy that has it, listing the others. */
export function onSourceCopy(
  found: readonly { readonly first: Located; readonly copies: readonly Copy[] }[],
): Located[] {
  return [...groupBy(found, ({ first }) => identityOf(first.finding)).values()].map((alike) => {
    const copies = alike.flatMap((entry) => entry.copies);
    const { first } = alike.find((entry) => entry.first.finding.context.catchesUpWith === undefined) ?? alike[0];
    return located(first, {
      copies: unique(copies.map(({ file }) => file)).slice(1),
      owners: ownersOf(copies),
    });
  });
}

/** controller-gen can't write a conversion webhook, so its output lacks the one that a kustomization patches in. */
function getsWebhookWhenBuilt({ crd, file, document, installation, owner }: Copy, pairs: readonly Pair[]): boolean {
  const isAsInFile = installation.kind === "manifests" || installation.sourceCrds?.includes(document) === true;
  const isRawOutput = isAsInFile && !owner && isGeneratorOutput(file);
  return (
    isRawOutput &&
    pairs.some(
      ({ head }) =>
        head.installation.kind === "kustomization" &&
        head.crd.hasWebhook &&
        (head.file === file || sameApi(head.crd, crd)),
    )
  );
}

const needsWebhook = ({ rule }: Finding): boolean => rule === storageLosesData || rule === versionUnconverted;

/** It only hurts those who apply the CRD with kubectl, and is only news once. */
function isOldOrIdle({ rule }: Finding, heads: readonly Copy[], bases: readonly Copy[]): boolean {
  if (rule !== tooLargeToApply) return false;
  const isAppliedByHand = ({ installation, document, file }: Copy): boolean =>
    installation.upgradedBy === "kubectl" || (document.role === "installed-once" && !file.endsWith(".tgz"));
  return !heads.some(isAppliedByHand) || bases.some(({ crd }) => isTooLargeToApply(crd));
}

/** The copies that are at least as near to the source, and that were there before. */
function leadersOf(copy: Copy, pairs: readonly Pair[]): CopyChange[] {
  return pairs.flatMap(({ base, head, isNew }) =>
    base &&
    !isNew &&
    !isAside(head) &&
    variantOf(head) === variantOf(copy) &&
    distanceFromSource(head) <= distanceFromSource(copy)
      ? [{ file: head.file, was: base.crd, now: head.crd }]
      : [],
  );
}

/** Compares each distinct pair once. `locate` finds the line that caused a finding. */
export function compareCopies(
  pairs: readonly Pair[],
  bases: readonly Copy[],
  { reviewsApi, clusters, lastRelease }: CompareOptions,
  locate: (finding: Finding, copy: Copy) => Located,
): Located[] {
  const sameChange = (a: Pair, b: Pair): boolean =>
    isSameCopy(a.head, b.head) && (a.base && b.base ? isSameCopy(a.base, b.base) : a.base === b.base);
  const found = classesOf(pairs, sameChange).flatMap((alike) => {
    const [{ base, head }] = alike;
    if (base?.document.value === head.document.value) return [];
    // A new example beside the source shows something, such as a step of a migration. Nobody upgrades to it.
    if (!base && alike.every((pair) => isIllustration(pair.head.file)) && !bases.every(isAside)) return [];
    const known = base ?? bases.find((other) => sameSpec(other.crd, head.crd)) ?? bases[0];
    const findings = [
      ...(base ? reviewCrd(base.crd, head.crd, clusters.head) : installFaults(head.crd, known?.crd)),
      ...(reviewsApi ? reviewNewFields(known?.crd, head.crd) : []),
    ];
    const applied = alike.find((pair) => pair.head.installation.upgradedBy !== "olm");
    if (base && applied) findings.push(...keptSettingFaults(base.crd, head.crd));
    const isConverted = once(() => alike.every((pair) => getsWebhookWhenBuilt(pair.head, pairs)));
    const copies = alike.map((pair) => pair.head);
    const leaders = leadersOf(head, missingFrom(alike, pairs));
    return (
      base ? caughtUp(findings, { file: head.file, was: base.crd, now: head.crd }, leaders, lastRelease) : findings
    )
      .filter((finding) => !(needsWebhook(finding) && isConverted()) && !isOldOrIdle(finding, copies, bases))
      .map((finding) => ({ first: locate(finding, head), copies }));
  });
  return onSourceCopy(found);
}

/** Copies that name their own channel or feature set are variants even while they agree. */
export function variantOf({ document }: Copy): string {
  return entriesOf(get(document.value, "metadata", "annotations"))
    .flatMap(([key, value]) => (/\/(channel|feature-set)$/.test(key) ? [value] : []))
    .join();
}
