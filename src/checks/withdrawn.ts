// A whole way of installing that is no longer offered.

import { uniqueBy } from "../data/collections.ts";
import { isIllustration, snapshotVersionOf } from "../data/conventions.ts";
import { manifestsOf, siteAt, subjectOf } from "../install/manifest.ts";
import type { Upgrade } from "../install/upgrade.ts";
import { WORKLOADS } from "../kubernetes/kinds.ts";
import type { Finding } from "../model/finding.ts";
import { defineRule } from "../model/finding.ts";
import type { Located } from "../model/stages.ts";
import { located } from "../model/stages.ts";
import { isDataFile, nameOf } from "../tree/paths.ts";
import { readDocuments, topOf } from "../yaml/document.ts";
import type { Touched } from "./check.ts";
import { defineCheck } from "./check.ts";
import { chartExample, filesExample } from "./examples.ts";

export const chartRemoved = defineRule({
  id: "helm/chart-removed",
  level: "warning",
  title: "A chart is no longer shipped",
  why: "Those who installed the chart get no more upgrades.",
  fix: "Say in the release notes how they move to another way of installing.",
  example: chartExample("templates/a.yaml: {$deployment: {}}", "Chart.yaml: null, templates/a.yaml: null"),
  nearMiss: ["null}", "null, chart/Chart.yaml: {$chart: {}}, chart/templates/a.yaml: {$deployment: {}}}"],
  task: "check-reliance",
  spans: "objects",
  words: ({ isBuiltIn }: { isBuiltIn: boolean }, at) =>
    isBuiltIn
      ? `The chart ${at.name} is now built into the operator, so only that renders it.`
      : `The chart ${at.name} is no longer shipped.`,
});

export const workloadSetAside = defineRule({
  id: "kubernetes/workload-no-longer-shipped",
  level: "warning",
  title: "A workload moves to a folder that isn't shipped",
  why: "Tests, examples and docs aren't upgraded, so whatever else changed in the moved file isn't compared.",
  fix: "Move the file in a change of its own. If users still apply it, keep it in a folder that is shipped.",
  example: filesExample("deploy/a.yaml: {$deployment: {}}", "deploy/a.yaml: null, docs/a.yaml: {$deployment: {}}"),
  nearMiss: ["docs/", "install/"],
  task: "check-reliance",
  words: ({ from, to }: { from: string; to: string }, at) =>
    `${at.subject} moves from ${from} to ${to}, which isn't shipped, so it counts as removed.`,
});

function* removedChart({ before, after }: Upgrade): Iterable<Located> {
  // Old versions that lie side by side are pruned as a matter of course.
  if (before?.kind !== "chart" || before.owner?.versionFolder || before.isRenderedByOperator) return;
  if (after && !after.isRenderedByOperator) return;
  const site = { subject: { name: before.name }, place: topOf((after ?? before).file), gone: !after };
  yield located(chartRemoved.at(site, { isBuiltIn: after !== undefined }), { foundIn: before.file });
}

const isCurrent = (file: string): boolean => !isIllustration(file) && snapshotVersionOf(file) === undefined;

function* workloadsSetAside({ change, upgrades }: Touched): Iterable<Finding> {
  const { base, head, changed, changedUnshipped } = change;
  const gone = upgrades
    .filter(({ before }) => before?.upgradedBy === "kubectl")
    .flatMap(({ removed }) =>
      removed.filter(({ kind, file }) => WORKLOADS.includes(kind) && !head.id(file) && isCurrent(file)),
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
        { from: workload.file, to: moved.file },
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
