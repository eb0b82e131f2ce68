// A project may carry CRDs that aren't its API: another's, which follow their owner, and dummies for its tests.

import { once, perObject, remember } from "../../data/cache.ts";
import { unique } from "../../data/collections.ts";
import {
  isAmongBorrowedCrds,
  isAmongSources,
  isExampleGroup,
  isFixture,
  isIllustration,
} from "../../data/conventions.ts";
import { packageMarkerIn } from "../../go/follow.ts";
import type { GoCode } from "../../go/module.ts";
import { groupOfCrd } from "../../kubernetes/crd.ts";
import type { Change } from "../../model/change.ts";
import { withCause } from "../../model/finding.ts";
import type { Located } from "../../model/stages.ts";
import { folderOf, nameOf } from "../../tree/paths.ts";
import { differingPaths, readIfAble } from "../../tree/tree.ts";

const apiTextsIn = perObject((code: GoCode): string[] => {
  const files = [...code.packages()].flatMap(([folder, own]) => (/(^|\/)(apis?|v\d\w*)(\/|$)/.test(folder) ? own : []));
  code.tree.preload(files);
  return files.map(code.textOf);
});

const groupsDeclaredIn = perObject((code: GoCode): string[] =>
  unique(apiTextsIn(code).flatMap((text) => packageMarkerIn(text, "groupName") || [])),
);

/** Whose a group is, by its domain. Kubernetes' projects share theirs, so there one more label counts. */
const domainOf = (group: string): string =>
  group
    .split(".")
    .slice(group.endsWith("k8s.io") ? -3 : -2)
    .join(".");

const knownLacks = perObject((_code: GoCode) => new Map<string, boolean>());

/** The project has Go types for its CRDs, and none for this kind. */
export function lacksType(code: GoCode, kind: string): boolean {
  return remember(knownLacks(code), kind, () => {
    // A part of another kind may have the same name.
    const hasType = (text: string): boolean => /^[^}]*TypeMeta/.test(text.split(`type ${kind} struct`)[1] ?? "");
    return groupsDeclaredIn(code).length > 0 && !apiTextsIn(code).some(hasType);
  });
}

/** Nor has it a group of that domain. */
const isForeign = (code: GoCode, crd: string, kind: string): boolean =>
  lacksType(code, kind) &&
  !groupsDeclaredIn(code)
    .map(domainOf)
    .includes(domainOf(groupOfCrd(crd)));

/** Whether a CRD is only there to try or test the project, going by where it lies and whose it is. */
function isForTrying(code: GoCode, { finding: { site }, place, copies }: Located): boolean {
  const files = [place().file, ...copies];
  if (files.every((file) => isIllustration(file) || isFixture(file) || isAmongBorrowedCrds(file)))
    return site.kind === undefined ? isForeign(code, site.subject.name, "") : lacksType(code, site.kind);
  return (
    isExampleGroup(groupOfCrd(site.subject.name)) &&
    files.every((file) => isAmongSources(folderOf(file))) &&
    !groupsDeclaredIn(code).every(isExampleGroup)
  );
}

/** A new copy from the owner brings new API, or comes with a module's new version. Trimming or tightening it by hand does neither. */
export function withForeignCauses(findings: readonly Located[], change: Change): Located[] {
  const { base, head, goCodeOf } = change;
  if (!goCodeOf) return [...findings];
  const movesModule = once(() =>
    differingPaths(base, head).some(
      (path) => nameOf(path) === "go.mod" && readIfAble(base, path) !== readIfAble(head, path),
    ),
  );
  const growing = new Set(findings.flatMap(({ finding, crds }) => (finding.rule.adds ? crds : [])));
  return findings.map((found) => {
    const { level, rule, site } = found.finding;
    const { name, version } = site.subject;
    if (level !== "note" && found.crds.length > 0 && isForTrying(goCodeOf(head), found))
      return { ...found, finding: { ...found.finding, level: "note" } };
    const isInSchema = level === "breaking" || (level === "warning" && site.inSchema !== undefined);
    const isOfApi = version !== undefined && !rule.absolute && isInSchema;
    const isInherited =
      isOfApi &&
      site.kind !== undefined &&
      (growing.has(name) || movesModule()) &&
      isForeign(goCodeOf(head), name, site.kind);
    return isInherited ? { ...found, finding: withCause(found.finding, "upstream-type") } : found;
  });
}
