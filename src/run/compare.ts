// Two trees to findings: installations go through the checks, and upgrade graphs through their ecosystems.

import { comparePrograms } from "../checks/go/compare.ts";
import { goSourceOf } from "../checks/go/source.ts";
import { runChecks } from "../checks/run.ts";
import { once } from "../data/cache.ts";
import { unique, uniqueBy } from "../data/collections.ts";
import type { Inventory } from "../install/inventory.ts";
import { inventoryOf } from "../install/inventory.ts";
import { changedDocuments } from "../install/selection.ts";
import { upgradesOf } from "../install/upgrade.ts";
import { mayDefineOneOf } from "../kubernetes/crd.ts";
import type { Change, CompareOptions } from "../model/change.ts";
import { type Comparison, combined, type Outcome } from "../model/comparison.ts";
import { type Finding, identityOf } from "../model/finding.ts";
import { folderOf } from "../tree/paths.ts";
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
  return (home) => focus.installations.has(home) || folders.has(home) || isGone(home);
}

export function compareInstallations(change: Change, inventory: Inventory): Outcome[] {
  const selection = changedDocuments(change);
  const upgrades = upgradesOf(inventory.load(selection, focusFilter(change)), change.head);
  return [{ findings: runChecks({ change, upgrades, inventory }) }, coverageOf(upgrades), accountFor(change, upgrades)];
}

/** A finding lies in the file that the author edits, never in a symbolic link to it. */
function pastLinks(finding: Finding, { base, head }: Change): Finding {
  const { place, was, gone, copies } = finding;
  const within =
    (tree: Tree, linked: Place): Place =>
    () => ({ ...linked(), file: tree.realPath(linked().file) });
  return {
    ...finding,
    place: within(gone ? base : head, once(place)),
    was: was && within(base, once(was)),
    ...(copies && { copies: unique(copies.map(head.realPath)) }),
  };
}

function withSource(finding: Finding, { base, head, goCodeOf }: Change): Finding {
  if (!goCodeOf || !finding.crds) return finding;
  return { ...finding, source: once(() => goSourceOf({ base: goCodeOf(base), head: goCodeOf(head) }, finding)) };
}

export function compareTrees(base: Tree, head: Tree, files: ChangedFiles, options: CompareOptions): Comparison {
  const change: Change = { ...options, ...files, base, head };
  const submodules = files.submodules.filter((path) => options.ships(`${path}/`));
  const inventory = inventoryOf(change);
  // These come first, since they may have to start again with the Go parser.
  const ofPrograms = comparePrograms(change, inventory);
  const comparison = combined([
    ...ECOSYSTEMS.flatMap((ecosystem) => [...ecosystem.compare(change)]),
    ...compareInstallations(change, inventory),
    ...ofPrograms,
    { skipped: submodules.map((file) => ({ file, reason: "it is a submodule, whose content isn't fetched" })) },
  ]);
  return {
    ...comparison,
    findings: uniqueBy(comparison.findings, identityOf).map((finding) =>
      withSource(pastLinks(finding, change), change),
    ),
  };
}
