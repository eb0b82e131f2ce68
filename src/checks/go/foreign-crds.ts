// A project may carry another's CRDs whole. They follow their owner, as an embedded type does.

import { once, perObject } from "../../data/cache.ts";
import { unique } from "../../data/collections.ts";
import { isIllustration } from "../../data/conventions.ts";
import type { GoCode } from "../../go/module.ts";
import type { Change } from "../../model/change.ts";
import { withCause } from "../../model/finding.ts";
import type { Located } from "../../model/stages.ts";
import { nameOf } from "../../tree/paths.ts";

const GROUP = /^\/\/\s*\+groupName="?([\w.-]+)/gm;

const apiTextsIn = perObject((code: GoCode): string[] => {
  const files = [...code.packages()].flatMap(([folder, own]) => (/(^|\/)(apis?|v\d\w*)(\/|$)/.test(folder) ? own : []));
  code.tree.preload(files);
  return files.map(code.textOf);
});

const groupsDeclaredIn = perObject((code: GoCode): string[] =>
  unique(apiTextsIn(code).flatMap((text) => [...text.matchAll(GROUP)].map(([, group = ""]) => group))),
);

/** Whose a group is, by its domain. Kubernetes' projects share theirs, so there one more label counts. */
const domainOf = (group: string): string =>
  group
    .split(".")
    .slice(group.endsWith("k8s.io") ? -3 : -2)
    .join(".");

/** The project has Go types for its CRDs, and neither for this kind nor for any group of its domain. */
function isForeign(code: GoCode, crd: string, kind: string): boolean {
  const own = groupsDeclaredIn(code).map(domainOf);
  const hasType = (text: string): boolean => text.includes(`type ${kind} struct`);
  return own.length > 0 && !own.includes(domainOf(crd.slice(crd.indexOf(".") + 1))) && !apiTextsIn(code).some(hasType);
}

/** A new copy from the owner brings new API, or comes with a module's new version. An edit by hand does neither. */
export function withForeignCauses(findings: readonly Located[], change: Change): Located[] {
  const { base, head, goCodeOf } = change;
  if (!goCodeOf) return [...findings];
  const movesModule = once(() =>
    head.paths().some((path) => nameOf(path) === "go.mod" && head.id(path) !== base.id(path)),
  );
  const growing = new Set(findings.flatMap(({ finding, crds }) => (finding.rule.adds ? crds : [])));
  return findings.map((found) => {
    const { level, rule, site } = found.finding;
    const { name, version } = site.subject;
    // Beside examples and tools, it is only there to try the project out.
    const isForTrying =
      level !== "note" && found.crds.length > 0 && [found.place().file, ...found.copies].every(isIllustration);
    if (isForTrying && isForeign(goCodeOf(head), name, site.kind ?? ""))
      return { ...found, finding: { ...found.finding, level: "note" } };
    const isOfApi = version !== undefined && !rule.absolute && level === "breaking";
    const isInherited =
      isOfApi &&
      site.kind !== undefined &&
      (growing.has(name) || movesModule()) &&
      isForeign(goCodeOf(head), name, site.kind);
    return isInherited ? { ...found, finding: withCause(found.finding, "upstream-type") } : found;
  });
}
