// A chart's CRDs, before and after, against the custom resources of the repository that installs it.

import { keyed, unique } from "../../data/collections.ts";
import { isIllustration } from "../../data/conventions.ts";
import { get, textAt } from "../../data/json.ts";
import { mentionFinder } from "../../data/mentions.ts";
import { dotted } from "../../data/path.ts";
import { chartFolderOf } from "../../install/helm/layout.ts";
import type { Installation } from "../../install/installation.ts";
import type { Manifest } from "../../install/manifest.ts";
import { isKept, manifestsOf, siteAt } from "../../install/manifest.ts";
import type { Pin } from "../../install/pins/pin.ts";
import type { Upgrade } from "../../install/upgrade.ts";
import type { Crd } from "../../kubernetes/crd.ts";
import { declaresCrd, isCrd, readCrd, sameSpec, servedNames, storageOf } from "../../kubernetes/crd.ts";
import { groupOf } from "../../kubernetes/kinds.ts";
import type { Change } from "../../model/change.ts";
import type { Finding, Site } from "../../model/finding.ts";
import { Undecided } from "../../schema/budget.ts";
import type { Document } from "../../yaml/document.ts";
import { readDocuments } from "../../yaml/document.ts";
import { addedOrRemovedCrds, reviewCrd } from "../crd/definitions.ts";
import type { ObjectHarmed } from "../crd/objects.ts";
import { harmsTo } from "../crd/objects.ts";
import type { PinStep } from "./rules.ts";
import { crdsLeftBehind, ownObjectHit } from "./rules.ts";

export interface CrdTrial {
  readonly pin: Pin;
  readonly upgrade: Upgrade;
  readonly site: Site;
  readonly step: PinStep;
  readonly change: Change;
}

const crdsOfSide = (installation: Installation | undefined): Map<string, Manifest> =>
  keyed(installation?.objects.filter(({ value }) => isCrd(value)) ?? []);

/** As the head has them: an object that the change migrates isn't hit. */
function objectsOfOwner({ head, isManifest, objects, isForOwner }: Change, groups: readonly string[]): Document[] {
  const mentions = mentionFinder(groups.map((group) => `${group}/`));
  const holdsObject = (text: string): boolean => mentions(text) && !declaresCrd(text);
  const paths = isForOwner
    ? []
    : head
        .paths()
        .filter((path) => isManifest(path) && !isIllustration(path) && chartFolderOf(head, path) === undefined);
  const found = head
    .search(paths, mentions)
    .flatMap((file) => readDocuments(head, file, { only: holdsObject }).documents);
  return [...objects, ...found].filter(({ value }) => groups.includes(groupOf(textAt(value, "apiVersion") ?? "")));
}

function harmFindings({ step }: CrdTrial, objects: readonly Document[], base: Crd, head: Crd | undefined): Finding[] {
  return manifestsOf(objects).flatMap((object) => {
    // A variable that is filled in later can't be validated.
    const isCertain = ({ path }: ObjectHarmed): boolean => !String(get(object.value, ...(path ?? []))).includes("${");
    const harms = harmsTo({ document: object, isYours: true }, base, head);
    const [harm] = harms instanceof Undecided ? [] : harms.filter(isCertain);
    if (!harm) return [];
    const [served] = harm.path
      ? []
      : servedNames(head ?? { ...base, versions: [] }).filter((name) => name === storageOf(head as Crd)?.name);
    const site = { ...siteAt(object, harm.path ?? ["apiVersion"]), path: harm.path && dotted(harm.path) };
    const line = site.place().quote;
    const remedy = served && {
      fix: `Write the object as ${base.group}/${served}.`,
      suggestion: line?.replace(object.apiVersion, `${base.group}/${served}`),
    };
    return [ownObjectHit.at(site, { ...step, reason: harm.affected.reason, ...remedy })];
  });
}

const WAYS_TO_UPGRADE: Readonly<Record<Pin["tool"], string | undefined>> = {
  Flux: "Set upgrade.crds to CreateReplace, or apply the chart's CRDs by hand.",
  "Argo CD": undefined,
  kustomize: undefined,
  Helm: "Apply the chart's CRDs before you upgrade.",
};

export interface CrdOutcome {
  readonly findings: Finding[];
  /** Refusals and deletions of the CRDs themselves. */
  readonly effects: Finding[];
  readonly objectsTried: number;
}

export function crdFindings(trial: CrdTrial): CrdOutcome {
  const { pin, upgrade, site, step, change } = trial;
  const [old, now] = [crdsOfSide(upgrade.before), crdsOfSide(upgrade.after)];
  const isChanged = (crd: Manifest): boolean =>
    !old.has(crd.name) || !sameSpec(readCrd(old.get(crd.name) as Manifest), readCrd(crd));
  const isApplied = ({ role }: Manifest): boolean => role !== "installed-once" || pin.manner.crds === "upgraded";
  const changed = upgrade.before ? [...now.values()].filter(isChanged) : [];
  const stale = changed.filter((crd) => !isApplied(crd));
  const deleted = [...old.values()].filter(
    (crd) =>
      !now.has(crd.name) &&
      crd.role === "managed" &&
      pin.manner.prunes &&
      !isKept(crd) &&
      upgrade.removed.includes(crd),
  );
  const pairs = [
    ...changed
      .filter((crd) => isApplied(crd) && old.has(crd.name))
      .map((crd) => [readCrd(old.get(crd.name) as Manifest), readCrd(crd)] as const),
    ...deleted.map((crd) => [readCrd(crd), undefined] as const),
  ];
  const objects = pairs.length > 0 ? objectsOfOwner(change, unique(pairs.map(([{ group }]) => group))) : [];
  const refusals = pairs
    .flatMap(([base, head]) => (head ? reviewCrd(base, head, change.clusters.head) : []))
    .filter(({ level }) => level === "blocker");
  const removals = addedOrRemovedCrds(deleted.map(readCrd), []).map(({ finding }) => finding);
  const warning = crdsLeftBehind.at(site, {
    ...step,
    crds: stale.map(({ name }) => name),
    tool: pin.tool,
    fix: WAYS_TO_UPGRADE[pin.tool],
  });
  return {
    findings: [
      ...pairs.flatMap(([base, head]) => harmFindings(trial, objects, base, head)),
      ...(stale.length > 0 ? [warning] : []),
    ],
    // Objects that the repository doesn't hold may still be on the cluster.
    effects: [...refusals, ...removals.map((finding): Finding => ({ ...finding, level: "warning" }))],
    objectsTried: objects.length,
  };
}
