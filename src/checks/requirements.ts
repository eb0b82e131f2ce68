// What an install newly needs, of the cluster or of other charts.

import { groupBy, keyed } from "../data/collections.ts";
import { isIllustration } from "../data/conventions.ts";
import { textAt } from "../data/json.ts";
import type { Dependency } from "../install/helm/chart.ts";
import { isApplied } from "../install/helm/hooks.ts";
import { type Manifest, titleOf } from "../install/manifest.ts";
import { CRD_KIND } from "../kubernetes/crd.ts";
import { groupOf, isBuiltIn, WORKLOADS } from "../kubernetes/kinds.ts";
import { defineRule } from "../model/finding.ts";
import { defineCheck } from "./check.ts";
import { chartExample, filesExample, objectExample } from "./examples.ts";
import { versionUnread } from "./unread-versions.ts";

const dependingOn = (version: string): string =>
  `Chart.yaml: {$chart: {dependencies: [{name: queue, version: ${version}}]}}`;

export const apiNeeded = defineRule({
  id: "kubernetes/api-group-needed",
  level: "warning",
  title: "The install needs another API group",
  why: "The install fails on a cluster that lacks the CRD, which neither Kubernetes nor this installation brings.",
  fix: "Put the object behind a flag or a test of .Capabilities.APIVersions, or name the prerequisite in the release notes.",
  example: chartExample(
    "templates/a.yaml: {$deployment: {}}",
    `templates/issuer.yaml: ${objectExample("cert-manager.io/v1", "Issuer")}`,
  ),
  nearMiss:
    "{templates/issuer.yaml: '{{ if .Capabilities.APIVersions.Has `cert-manager.io/v1` }}{apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: widget}}{{ end }}'}",
  task: "check-reliance",
  spans: "objects",
  words: ({ group, object }: { group: string; object: string }) =>
    `The install now needs the API group ${group}, for ${object}.`,
  incidental: ["object"],
});
export const dependencyUpgraded = defineRule({
  id: "helm/dependency-major-upgrade",
  level: "warning",
  title: "A dependency goes up a major version",
  supersedes: [versionUnread],
  why: "A new major version of a dependency may break the values that users give it.",
  fix: "Link to the dependency's upgrade notes from your own.",
  example: filesExample(dependingOn("1.4.0"), dependingOn("2.0.0")),
  nearMiss: ["2.0.0", "1.9.0"],
  task: "check-reliance",
  words: ({ was, now }: { was: string; now: string }, at) => `The dependency ${at.path} goes from ${was} to ${now}.`,
});

const isCustom = ({ apiVersion, file, role }: Manifest): boolean =>
  groupOf(apiVersion).includes(".") &&
  !isBuiltIn(apiVersion) &&
  !apiVersion.includes(".config.k8s.io/") &&
  !isIllustration(file) &&
  role !== "optional";

export const neededApis = defineCheck({
  kinds: "all",
  isAboutDefaults: true,
  *upgrade({ before, after, added }) {
    const fresh = added.filter(
      (object) => isCustom(object) && isApplied(object) && object.kind !== "ClusterServiceVersion",
    );
    if (!before || !after || fresh.length === 0 || !WORKLOADS.some((kind) => after.allOf(kind).length > 0)) return;
    const shipped = after.allOf(CRD_KIND).map(({ value }) => textAt(value, "spec", "group"));
    const used = [...before.objects, ...fresh.flatMap(({ kind }) => before.allOf(kind))].map(({ apiVersion }) =>
      groupOf(apiVersion),
    );
    for (const [group, [object]] of groupBy(fresh, ({ apiVersion }) => groupOf(apiVersion))) {
      // In a folder, a file of its own may be an option that users apply if they want it.
      const isOptional =
        after.kind === "manifests" && !after.allOf("Deployment").some(({ file }) => file === object.file);
      if (!shipped.includes(group) && !used.includes(group) && !isOptional)
        yield apiNeeded.at(
          { subject: { name: after.name }, path: group, place: object.place("apiVersion") },
          { group, object: titleOf(object) },
        );
    }
  },
});

const versionOf = ({ entry, chart }: Dependency): string =>
  textAt(entry?.value, "version") ?? textAt(chart?.metadata.value, "version") ?? "";
const leastMajor = (dependency: Dependency): number => Number(/^[\s=>~^v]*(\d+)/.exec(versionOf(dependency))?.[1]);

export const chartDependencies = defineCheck({
  kinds: [],
  isAboutDefaults: true,
  *upgrade({ before, after }) {
    const former = keyed(before?.rendering?.chart.dependencies ?? []);
    for (const dependency of after?.rendering?.chart.dependencies ?? []) {
      const [old, source] = [former.get(dependency.name), dependency.entry ?? dependency.chart?.metadata];
      if (!after || !old || !source || !(leastMajor(dependency) > leastMajor(old))) continue;
      const site = {
        subject: { name: after.name },
        path: dependency.name,
        place: source.place("version"),
        was: old.entry?.place("version"),
      };
      yield dependencyUpgraded.at(site, { was: versionOf(old), now: versionOf(dependency) });
    }
  },
});
