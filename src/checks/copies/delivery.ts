// Rules on how a CRD that still exists reaches the cluster.

import { missingFrom, uniqueBy } from "../../data/collections.ts";
import { staysAfterInstall } from "../../install/helm/hooks.ts";
import { chartPackage } from "../../install/helm/layout.ts";
import type { Installation } from "../../install/installation.ts";
import { isHiddenBy } from "../../install/installation.ts";
import { isKept, type Manifest } from "../../install/manifest.ts";
import type { Change } from "../../model/change.ts";
import { type Finding, identityOf } from "../../model/finding.ts";
import type { Rule } from "../../model/rule.ts";
import { folderOf } from "../../tree/paths.ts";
import { readDocuments, topOf } from "../../yaml/document.ts";
import { blamed } from "../blame.ts";
import { type Copy, ownersOf } from "./copies.ts";
import * as rules from "./rules.ts";

function* chartMoves(change: Change, old: Copy, heads: readonly Copy[]): Iterable<Finding> {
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
  const left = `${crd.name} is no longer ${wasInCrds ? "in the crds/ folder of" : "rendered by default by"} the chart ${owner?.name}`;

  const isManaged = ({ name, role }: Manifest): boolean => name === crd.name && role === "managed";
  const isGuarded = now?.installation.fresh?.objects.some(isManaged);
  // Where an upgrade of the base to itself drops it too, the change isn't to blame.

  if (isGuarded && document.role === "managed" && installation.over?.(installation).objects.some(isManaged) === false)
    return;
  const cause =
    now?.document.role === "hook"
      ? `${crd.name} is now a hook of the chart ${owner?.name}`
      : isGuarded
        ? `${left} once it is installed`
        : left;
  const verdict = (): [Rule, string] => {
    if (now?.document.role === "managed")
      return [
        rules.enteredTemplates,
        `${crd.name} moves from ${wasInCrds ? "crds/" : "a hook"} to the templates of the chart ${owner?.name}, so helm upgrade refuses to adopt it.`,
      ];
    if (wasInCrds || isKept(document)) return [rules.keptButUnmanaged, `${left}; installed clusters keep it as it is.`];
    return [rules.leftTemplates, `${cause}, so helm upgrade deletes it with all its objects.`];
  };
  const [rule, message] = verdict();
  yield blamed(change, rule.at(site, message, details), (now ?? old).installation);
}

function* kustomizationMoves(
  change: Change,
  old: Copy,
  heads: readonly Copy[],
  after: readonly Installation[],
): Iterable<Finding> {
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
  const unless = supplier === undefined ? "" : `, unless ${supplier}, which wasn't read, has it`;
  const message = `${name} is no longer built by ${root}, so a deploy tool that prunes deletes it with all its objects${unless}.`;
  yield blamed(
    change,
    rules.leftKustomization.at({ subject: { name }, place }, message, { foundIn: root }),
    old.installation,
  );
}

/** `after` are the head's installations. */
export function deliveryChanges(
  change: Change,
  bases: readonly Copy[],
  heads: readonly Copy[],
  after: readonly Installation[],
): Finding[] {
  const inCharts = bases.flatMap((old) => [...chartMoves(change, old, heads)]);
  // Overlays of one base lose a CRD together, for one cause.
  const inBuilds = bases.flatMap((old) => [...kustomizationMoves(change, old, heads, after)]).slice(0, 1);
  return [...uniqueBy(inCharts, identityOf), ...inBuilds];
}
