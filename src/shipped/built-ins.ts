// Rules on the Deployments, policies and other built-in objects that ship beside the CRDs.
import { groupBy, uniqueBy } from "../data/collections.ts";
import { textAt } from "../data/json.ts";
import { parseLooseVersion } from "../data/version.ts";
import { CHART_FILE } from "../install/helm/layout.ts";
import { apiGaps, configuredClaim, selectorChange, titleOf, WORKLOADS } from "../kubernetes/manifests.ts";
import { supportNarrowed } from "../kubernetes/rules.ts";
import type { Review } from "../model/comparison.ts";
import type { Finding } from "../model/rule.ts";
import { folderOf, nameOf } from "../tree/paths.ts";
import { type Document, readDocuments } from "../yaml/document.ts";
import { blamed } from "./blame.ts";
import type { Helm, Manifest } from "./inventory.ts";

/** These folders show how to use an operator; nobody upgrades from them. */
export function isIllustration(file: string): boolean {
  return /(^|\/)(examples?|samples?|demos?|docs?|hack|e2e|\.github)\//i.test(file);
}

/** Bundles have claims and upgrade paths of their own. */
function installed(manifests: readonly Manifest[]): Manifest[] {
  return manifests.filter(
    ({ document, owner, route }) =>
      owner?.kind !== "bundle" &&
      (route.by === "chart" || !isIllustration(route.by === "file" ? document.file : route.root)),
  );
}

export function selectorChanges(review: Review, bases: readonly Manifest[], heads: readonly Manifest[]): Finding[] {
  const workloads = (manifests: readonly Manifest[]): Manifest[] =>
    installed(manifests).filter(({ document }) => WORKLOADS.has(textAt(document.value, "kind") ?? ""));
  const identity = ({ document }: Manifest): string =>
    `${titleOf(document)} ${textAt(document.value, "metadata", "namespace")}`;
  const homeOf = ({ route, document, owner }: Manifest): string | undefined =>
    route.by === "chart" ? owner?.name : route.by === "file" ? document.file : route.root;
  const [before, after] = [groupBy(workloads(bases), identity), groupBy(workloads(heads), identity)];
  const findings = workloads(heads).flatMap((head) => {
    const candidates = before.get(identity(head)) ?? [];
    const hasMoved =
      candidates.length === 1 &&
      after.get(identity(head))?.length === 1 &&
      !review.head.id(candidates[0]?.document.file ?? "");
    const base =
      candidates.find((candidate) => homeOf(candidate) === homeOf(head)) ?? (hasMoved ? candidates[0] : undefined);
    const found = base ? selectorChange(titleOf(head.document), base.document, head.document) : [];
    return found.map((finding) => blamed(review, { ...finding, owners: head.owner && [head.owner] }, head));
  });
  return uniqueBy(findings, ({ message }) => message);
}

export function unavailableApis(
  review: Review,
  bases: readonly Manifest[],
  heads: readonly Manifest[],
  helm: Helm | undefined,
): Finding[] {
  const { clusters } = review;
  const documentsOf = (manifests: readonly Manifest[]): Document[] =>
    installed(manifests).map(({ document }) => document);
  const [baseClaim, claim] = [configuredClaim(clusters.base), configuredClaim(clusters.head)];
  // A chart can choose its APIs by the cluster's version, so each end of the range judges its own rendering.
  const atOldest = (manifests: readonly Manifest[], tree: Review["head"]): Document[] => {
    const folders = new Set(manifests.flatMap(({ route }) => (route.by === "chart" ? [route.folder] : [])));
    const rendered = [...folders].flatMap((folder) => helm?.renderChart(tree, folder, claim?.min).documents ?? []);
    return [
      ...documentsOf(manifests.filter(({ route }) => route.by !== "chart")),
      ...rendered.map(({ document }) => document),
    ];
  };
  const removed = apiGaps(
    { documents: documentsOf(bases), claim: baseClaim && { ...baseClaim, min: undefined } },
    { documents: documentsOf(heads), claim: claim && { ...claim, min: undefined } },
  );
  if (claim?.min === undefined) return removed;
  return [
    ...removed,
    ...apiGaps(
      { documents: atOldest(bases, review.base), claim: baseClaim && { ...baseClaim, max: 0 } },
      { documents: atOldest(heads, review.head), claim: { ...claim, max: 0 } },
    ),
  ];
}

const MINORS = Array.from({ length: 60 }, (_, minor) => minor);

export function* narrowedCharts({ base, head, changed }: Review, helm: Helm | undefined): Iterable<Finding> {
  for (const file of changed.filter((path) => nameOf(path) === CHART_FILE)) {
    const [before, after] = [base, head].map((tree) => readDocuments(tree, file, { asTyped: true }).documents[0]);
    const [old = "", now] = [before, after].map((document) => textAt(document?.value, "kubeVersion"));
    if (!before || !after || !now || old === now || !helm) continue;
    const edges = [...`${old} ${now}`.matchAll(/\d+\.\d+(\.\d+)?/g)].flatMap(
      ([text]) => parseLooseVersion(text)?.version ?? [],
    );
    const versions = [...MINORS.flatMap((minor) => [`1.${minor}.0`, `1.${minor}.99`]), ...edges];
    if (
      !versions.some(
        (version) => (old === "" || helm.versionSatisfies(old, version)) && !helm.versionSatisfies(now, version),
      )
    )
      continue;
    const site = {
      subject: textAt(after.value, "name") ?? folderOf(file),
      place: after.place("kubeVersion"),
      was: before.place("kubeVersion"),
    };
    yield supportNarrowed.at(site, `The chart now needs Kubernetes ${now}; it ${old ? `needed ${old}` : "took any"}.`, {
      step: { from: undefined, to: undefined },
    });
  }
}
