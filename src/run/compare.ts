// Two trees to findings: installations go through the checks, and upgrade graphs through their ecosystems.

import { withHits } from "../checks/crd/hits.ts";
import { inLightOfRepository } from "../checks/crd/repository.ts";
import { withForeignCauses } from "../checks/go/foreign-crds.ts";
import { judgeForOwner } from "../checks/pins/check.ts";
import { checkUpgrade, runChecks } from "../checks/run.ts";
import { once } from "../data/cache.ts";
import { groupBy, unique } from "../data/collections.ts";
import type { Inventory } from "../install/inventory.ts";
import { inventoryOf } from "../install/inventory.ts";
import { changedDocuments } from "../install/selection.ts";
import { upgradesOf } from "../install/upgrade.ts";
import { mayDefineOneOf } from "../kubernetes/crd.ts";
import type { Change, CompareOptions } from "../model/change.ts";
import { type Comparison, combined, type Outcome } from "../model/comparison.ts";
import { distinctFindings, identityOf } from "../model/identity.ts";
import type { Located } from "../model/stages.ts";
import { located } from "../model/stages.ts";
import { folderOf, isKustomization } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";
import { ECOSYSTEMS } from "../upgrades/list.ts";
import type { Place } from "../yaml/document.ts";
import { accountFor } from "./accounting.ts";
import type { ChangedFiles } from "./changed-files.ts";
import { coverageOf } from "./coverage.ts";

/** Whether an installation bears on what is in focus. One that the head lacks may be the same under another path. */
function focusFilter({ base, head, changed, focus }: Change): (home: string) => boolean {
  if (!focus) return () => true;
  const names = [...(focus.crds ?? [])];
  const mentioning = [base, head].flatMap((tree) =>
    names.length > 0 ? tree.search(changed, mayDefineOneOf(names)) : [],
  );
  const folders = new Set(mentioning.map((file) => folderOf(file) || "."));
  const isGone = (home: string): boolean => head.id(home) === undefined && head.under(home).length === 0;
  // A new overlay builds what another kustomization used to install.
  const hasNewOverlay = [...focus.installations].some((home) => isKustomization(home) && base.id(home) === undefined);
  return (home) =>
    focus.installations.has(home) || folders.has(home) || isGone(home) || (hasNewOverlay && isKustomization(home));
}

export function compareInstallations(change: Change, inventory: Inventory): Outcome[] {
  if (change.isForOwner) return [judgeForOwner({ change, upgrades: [], inventory, checkUpgrade })];
  const selection = changedDocuments(change);
  const upgrades = upgradesOf(inventory.load(selection, focusFilter(change)), change.head);
  return [
    ...runChecks({ change, upgrades, inventory, checkUpgrade }),
    coverageOf(upgrades),
    accountFor(change, upgrades),
  ];
}

/** A finding lies in the file that the author edits, never in a symbolic link to it. */
function pastLinks(found: Located, { base, head }: Change): Located {
  const { place, was, gone, copies } = found;
  const within =
    (tree: Tree, linked: Place): Place =>
    () => ({ ...linked(), file: tree.realPath(linked().file) });
  return located(found, {
    place: within(gone ? base : head, once(place)),
    was: was && within(base, once(was)),
    copies: unique(copies.map(head.realPath)),
  });
}

/** A break that a change makes in the source and ships in a new bundle is one finding, on the source. */
function withoutEchoes(findings: readonly Located[]): Located[] {
  const bareIdentity = ({ finding }: Located): string => identityOf({ ...finding, context: {} });
  const isEcho = ({ finding }: Located): boolean => finding.context.edge !== undefined;
  const echoes = groupBy(findings.filter(isEcho), bareIdentity);
  if (echoes.size === 0) return [...findings];
  const sources = new Set(findings.filter(({ crds }) => crds.length > 0).map(bareIdentity));
  return findings.flatMap((found) => {
    if (isEcho(found)) return sources.has(bareIdentity(found)) ? [] : [found];
    const files = echoes.get(bareIdentity(found))?.map(({ place }) => place().file) ?? [];
    return [located(found, { copies: [...found.copies, ...files] })];
  });
}

export function compareTrees(base: Tree, head: Tree, files: ChangedFiles, options: CompareOptions): Comparison {
  const change: Change = { ...options, ...files, base, head };
  const submodules = files.submodules.filter((path) => options.ships(`${path}/`));
  // These run first, since they may have to start again with the Go parser.
  const ofInstallations = compareInstallations(change, inventoryOf(change));
  const comparison = combined([
    ...ECOSYSTEMS.flatMap((ecosystem) => [...ecosystem.compare(change)]),
    ...ofInstallations,
    { skipped: submodules.map((file) => ({ file, reason: "it is a submodule, whose content isn't fetched" })) },
  ]);
  return {
    ...comparison,
    findings: withForeignCauses(withoutEchoes(distinctFindings(comparison.findings)), change).map((found) =>
      withHits(inLightOfRepository(pastLinks(found, change), change)),
    ),
  };
}
