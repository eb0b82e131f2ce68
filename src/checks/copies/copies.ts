import { classesOf, compareText, groupBy, unique, uniqueBy } from "../../data/collections.ts";
import type { Installation } from "../../install/installation.ts";
import { annotationOf, type Manifest } from "../../install/manifest.ts";
import { type Crd, isCrd, readCrd, sameSpec } from "../../kubernetes/crd.ts";
import { type Finding, identityOf } from "../../model/finding.ts";
import { type Package, packageKey, repositoryAt } from "../../model/package.ts";
import { nameOf } from "../../tree/paths.ts";
import { reviewNewFields } from "../crd/api-review.ts";
import { reviewCrd } from "../crd/definitions.ts";
import { installFaults } from "../crd/installable/installability.ts";

/** One of the places where a repository ships a CRD. */
export interface Copy {
  readonly crd: Crd;
  readonly document: Manifest;
  readonly file: string;
  readonly installation: Installation;
  readonly owner: Package | undefined;
}

export interface Pair {
  readonly base: Copy | undefined;
  readonly head: Copy;
}

/** Lower for the copy that the others are generated from. */
function distanceFromSource({ file, owner, installation }: Copy): number {
  const signs = [
    !/(^|\/)config\/crds?\//.test(file),
    owner !== undefined,
    installation.kind === "chart",
    /\.json$/i.test(file),
    !/crd/i.test(file),
    /(^|\/)(dist|releases?)\//.test(file),
  ];
  return signs.filter(Boolean).length;
}

/** By CRD name, the source copy first. */
export function copiesIn(installations: readonly Installation[]): Map<string, Copy[]> {
  const copies = installations.flatMap((installation) =>
    installation.objects
      .filter(({ value }) => isCrd(value))
      .map((document) => ({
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
    base.crd.isLegacy === head.crd.isLegacy,
  (base, head) => base.file === head.file,
  (base, head) => sameSpec(base.crd, head.crd),
  (base, head) => base.owner?.name === head.owner?.name && nameOf(base.file) === nameOf(head.file),
  (base, head) => base.owner?.name === head.owner?.name,
  () => true,
];

/** Matches each copy of the head with what it was, so that variants are each compared with themselves. */
export function pairUp(bases: readonly Copy[], heads: readonly Copy[]): Pair[] {
  const partners = new Map<Copy, Copy>();
  const left = new Set(bases);
  for (const alike of LIKENESSES) {
    for (const head of heads.filter((copy) => !partners.has(copy))) {
      const base = [...left].find((candidate) => alike(candidate, head));
      if (base && left.delete(base)) partners.set(head, base);
    }
  }
  return heads.map((head) => ({ base: partners.get(head), head }));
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
  found: readonly { readonly finding: Finding; readonly copies: readonly Copy[] }[],
): Finding[] {
  return [...groupBy(found, ({ finding }) => identityOf(finding)).values()].map((alike) => {
    const copies = alike.flatMap((entry) => entry.copies);
    return { ...alike[0].finding, copies: unique(copies.map(({ file }) => file)).slice(1), owners: ownersOf(copies) };
  });
}

/** Compares each distinct pair once. `relocate` may move a finding to the file that caused it. */
export function compareCopies(
  pairs: readonly Pair[],
  bases: readonly Copy[],
  reviewsApi: boolean,
  relocate: (finding: Finding, copy: Copy) => Finding,
): Finding[] {
  const sameChange = (a: Pair, b: Pair): boolean =>
    isSameCopy(a.head, b.head) && (a.base && b.base ? isSameCopy(a.base, b.base) : a.base === b.base);
  const found = classesOf(pairs, sameChange).flatMap((alike) => {
    const [{ base, head }] = alike;
    if (base?.document.value === head.document.value) return [];
    const known = base ?? bases.find((other) => sameSpec(other.crd, head.crd)) ?? bases[0];
    const findings = [
      ...(base ? reviewCrd(base.crd, head.crd) : installFaults(head.crd, known?.crd)),
      ...(reviewsApi ? reviewNewFields(known?.crd, head.crd) : []),
    ];
    return findings.map((finding) => ({ finding: relocate(finding, head), copies: alike.map((pair) => pair.head) }));
  });
  return onSourceCopy(found);
}
