// A whole way of installing that is no longer offered.

import { uniqueBy } from "../data/collections.ts";
import { isBuiltIntoOperator } from "../install/helm/layout.ts";
import { isIllustration } from "../install/installation.ts";
import { manifestsOf, siteAt, subjectOf, titleOf } from "../install/manifest.ts";
import type { Upgrade } from "../install/upgrade.ts";
import { WORKLOADS } from "../kubernetes/kinds.ts";
import type { Finding } from "../model/finding.ts";
import { defineRule } from "../model/rule.ts";
import { isDataFile, nameOf } from "../tree/paths.ts";
import { readDocuments, topOf } from "../yaml/document.ts";
import type { Touched } from "./check.ts";
import { defineCheck } from "./check.ts";
import { chartExample, filesExample } from "./examples.ts";

export const chartRemoved = defineRule({
  id: "helm/chart-removed",
  level: "warning",
  why: "Those who installed the chart get no more upgrades.",
  fix: "Say in the release notes how they move to another way of installing.",
  example: chartExample("templates/a.yaml: {$deployment: {}}", "Chart.yaml: null, templates/a.yaml: null"),
});

export const workloadSetAside = defineRule({
  id: "kubernetes/workload-no-longer-shipped",
  level: "warning",
  why: "Tests, examples and docs aren't upgraded, so whatever else changed in the moved file isn't compared.",
  fix: "Move the file in a change of its own. If users still apply it, keep it in a folder that is shipped.",
  example: filesExample("deploy/a.yaml: {$deployment: {}}", "deploy/a.yaml: null, docs/a.yaml: {$deployment: {}}"),
});

function* removedChart({ before, after }: Upgrade): Iterable<Finding> {
  // Old versions that lie side by side are pruned as a matter of course.
  if (before?.kind !== "chart" || before.owner?.versionFolder || isBuiltIntoOperator(before.file)) return;
  const details = { foundIn: before.file };
  if (!after)
    yield chartRemoved.at(
      { subject: { name: before.name }, place: topOf(before.file), gone: true },
      `The chart ${before.name} is no longer shipped.`,
      details,
    );
  else if (isBuiltIntoOperator(after.file))
    yield chartRemoved.at(
      { subject: { name: before.name }, place: topOf(after.file) },
      `The chart ${before.name} moves under bindata, where only the operator renders it.`,
      details,
    );
}

function* workloadsSetAside({ change, upgrades }: Touched): Iterable<Finding> {
  const { base, head, changed, changedUnshipped } = change;
  const gone = upgrades
    .filter(({ before }) => before?.upgradedBy === "kubectl")
    .flatMap(({ removed }) =>
      removed.filter(({ kind, file }) => WORKLOADS.includes(kind) && !head.id(file) && !isIllustration(file)),
    );
  if (gone.length === 0) return;
  const newFiles = [...changed.filter(isIllustration), ...changedUnshipped].filter(
    (file) => isDataFile(file) && !base.id(file),
  );
  head.preload(newFiles);
  const setAside = manifestsOf(newFiles.flatMap((file) => readDocuments(head, file).documents));
  for (const workload of uniqueBy(gone, ({ file, kind }) => `${file} ${kind}`)) {
    const moved = setAside.find(
      ({ kind, name, file }) =>
        kind === workload.kind && (name === workload.name || nameOf(file) === nameOf(workload.file)),
    );
    if (moved)
      yield workloadSetAside.at(
        { ...siteAt(moved), subject: subjectOf(workload) },
        `${titleOf(workload)} moves from ${workload.file} to ${moved.file}, which isn't shipped, so it counts as removed.`,
      );
  }
}

export const withdrawn = defineCheck({
  kinds: WORKLOADS,
  repository: (touched) => [
    ...touched.upgrades.flatMap((upgrade) => [...removedChart(upgrade)]),
    ...workloadsSetAside(touched),
  ],
});
