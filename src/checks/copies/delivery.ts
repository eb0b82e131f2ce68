// Rules on how a CRD that still exists reaches the cluster.

import { missingFrom } from "../../data/collections.ts";
import { isHiddenBy } from "../../install/gap.ts";
import { staysAfterInstall } from "../../install/helm/hooks.ts";
import { chartPackage } from "../../install/helm/layout.ts";
import type { Installation } from "../../install/installation.ts";
import { isKept, type Manifest } from "../../install/manifest.ts";
import type { Change } from "../../model/change.ts";
import type { Finding } from "../../model/finding.ts";
import { distinctFindings } from "../../model/identity.ts";
import type { Located } from "../../model/stages.ts";
import { located } from "../../model/stages.ts";
import { folderOf } from "../../tree/paths.ts";
import { readDocuments, topOf } from "../../yaml/document.ts";
import { blamed } from "../blame.ts";
import { type Copy, ownersOf } from "./copies.ts";
import * as rules from "./rules.ts";

function* chartMoves(change: Change, old: Copy, heads: readonly Copy[]): Iterable<Located> {
  const { installation, crd, owner, document } = old;
  if (installation.kind !== "chart" || document.role === "optional") return;
  const inChart = heads.filter(
    (copy) =>
      copy.installation.kind === "chart" &&
      (copy.installation.file === installation.file || copy.owner?.name === owner?.name),
  );
  const now = inChart.find((copy) => copy.document.role === "managed") ?? inChart[0];
  const isChartGone = !now && !change.head.id(installation.file);
  // A hook that leaves the chart stays on the cluster.
  if (document.role === "hook" && (now?.document.role !== "managed" || !staysAfterInstall(document))) return;
  if (isChartGone || inChart.some((copy) => copy.document.role === document.role)) return;

  const site = {
    subject: { name: crd.name },
    place: (now ?? old).document.place("metadata", "name"),
    gone: !now && !change.head.id(old.file),
  };
  const details = {
    owners: now ? ownersOf([now]) : [chartPackage(change.head, folderOf(installation.file))],
    foundIn: installation.file,
  };
  const wasInCrds = document.role === "installed-once";

  const isManaged = ({ name, role }: Manifest): boolean => name === crd.name && role === "managed";
  const isGuarded = now?.installation.fresh?.objects.some(isManaged);
  // Where an upgrade of the base to itself drops it too, the change isn't to blame.

  if (isGuarded && document.role === "managed" && installation.over?.(installation).objects.some(isManaged) === false)
    return;
  const named = { crd: crd.name, chart: owner?.name };
  const verdict = (): Finding => {
    if (now?.document.role === "managed")
      return rules.enteredTemplates.at(site, { ...named, from: wasInCrds ? "crds/" : "a hook" });
    if (wasInCrds || isKept(document)) return rules.keptButUnmanaged.at(site, { ...named, wasInCrds });
    return rules.leftTemplates.at(site, {
      ...named,
      how: now?.document.role === "hook" ? "hook" : isGuarded ? "install only" : "gone",
    });
  };
  yield blamed(change, located(verdict(), details), (now ?? old).installation);
}

function* kustomizationMoves(
  change: Change,
  old: Copy,
  heads: readonly Copy[],
  after: readonly Installation[],
): Iterable<Located> {
  const root = old.installation.file;
  const now =
    old.installation.kind === "kustomization" && old.document.role === "managed"
      ? after.find(({ file }) => file === root)
      : undefined;
  if (
    !now ||
    isHiddenBy(now.gaps, old.document) ||
    heads.some(({ installation, document }) => installation.file === root && document.role === "managed")
  )
    return;
  const { name } = old.crd;
  const place = readDocuments(change.head, root).documents[0]?.place("resources") ?? topOf(root);
  const [supplier] = missingFrom(
    old.installation.absent?.map(({ name }) => name) ?? [],
    now.absent?.map(({ name }) => name) ?? [],
  );
  const finding = rules.leftKustomization.at({ subject: { name }, place }, { crd: name, root, supplier });
  yield blamed(change, located(finding, { foundIn: root }), old.installation);
}

/** `after` are the head's installations. */
export function deliveryChanges(
  change: Change,
  bases: readonly Copy[],
  heads: readonly Copy[],
  after: readonly Installation[],
): Located[] {
  const inCharts = bases.flatMap((old) => [...chartMoves(change, old, heads)]);
  // Overlays of one base lose a CRD together, for one cause.
  const inBuilds = bases.flatMap((old) => [...kustomizationMoves(change, old, heads, after)]).slice(0, 1);
  return [...distinctFindings(inCharts), ...inBuilds];
}
