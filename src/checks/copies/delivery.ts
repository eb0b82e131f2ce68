// Rules on how a CRD that still exists reaches the cluster.
import { uniqueBy } from "../../data/collections.ts";
import { get } from "../../data/json.ts";
import { CHART_FILE, chartPackage } from "../../install/helm/layout.ts";
import { kustomizationsIn } from "../../install/kustomize/kustomization.ts";
import type { Review } from "../../model/comparison.ts";
import type { Finding } from "../../model/rule.ts";
import { inside } from "../../tree/paths.ts";
import { readDocuments, topOf } from "../../yaml/document.ts";
import { type Copy, ownersOf } from "./copies.ts";
import * as rules from "./rules.ts";

export type Relocate = (finding: Finding, copy: Copy) => Finding;

function* chartMoves({ head: tree }: Review, old: Copy, heads: readonly Copy[], relocate: Relocate): Iterable<Finding> {
  const { route, crd, owner, document } = old;
  if (route.by !== "chart" || route.part === "optional") return;
  const inChart = heads.filter(
    (copy) => copy.route.by === "chart" && (copy.route.folder === route.folder || copy.owner?.name === owner?.name),
  );
  const partOf = (copy: Copy): string | undefined => (copy.route.by === "chart" ? copy.route.part : undefined);
  const [now] = [...inChart.filter((copy) => partOf(copy) === "templates"), ...inChart];
  if (inChart.some((copy) => partOf(copy) === route.part) || (!now && !tree.id(inside(route.folder, CHART_FILE))))
    return;
  const site = {
    subject: crd.name,
    place: (now ?? old).document.place("metadata", "name"),
    gone: !now && !tree.id(old.file),
  };
  const details = { owners: now ? ownersOf([now]) : [chartPackage(tree, route.folder)] };
  const isKept =
    route.part === "crds" || get(document.value, "metadata", "annotations", "helm.sh/resource-policy") === "keep";
  const left = `${crd.name} is no longer ${route.part === "crds" ? "in the crds/ folder of" : "rendered by default by"} the chart ${owner?.name}`;
  const finding =
    now && partOf(now) === "templates"
      ? rules.enteredTemplates.at(
          site,
          `${crd.name} moves from crds/ to the templates of the chart ${owner?.name}, so helm upgrade refuses to adopt it.`,
          details,
        )
      : isKept
        ? rules.keptButUnmanaged.at(site, `${left}; installed clusters keep it as it is.`, details)
        : rules.leftTemplates.at(site, `${left}, so helm upgrade deletes it with all its objects.`, details);
  yield relocate(finding, now ?? old);
}

function* kustomizationMoves(
  { head: tree, ships }: Review,
  old: Copy,
  heads: readonly Copy[],
  relocate: Relocate,
): Iterable<Finding> {
  const { route, crd } = old;
  const kustomizations = kustomizationsIn(tree);
  if (route.by !== "kustomization" || !kustomizations.all.has(route.root)) return;
  const builds = ({ route: other, file }: Copy): boolean =>
    other.by === "kustomization" &&
    (other.root === route.root ||
      (!kustomizations.roots(ships).includes(route.root) && kustomizations.inputsOf(route.root).has(file)));
  // It may now come from a remote base, which isn't fetched.
  const fetches = [...kustomizations.inputsOf(route.root)].some((file) =>
    kustomizations.all
      .get(file)
      ?.resources.some(({ file: found, written }) => !found && /crd/i.test(written) && /:\/\//.test(written)),
  );
  if (heads.some(builds) || fetches) return;
  const place = readDocuments(tree, route.root).documents[0]?.place("resources") ?? topOf(route.root);
  yield relocate(
    rules.leftKustomization.at(
      { subject: crd.name, place },
      `${crd.name} is no longer built by ${route.root}, so a deploy tool that prunes deletes it with all its objects.`,
    ),
    old,
  );
}

export function deliveryChanges(
  review: Review,
  bases: readonly Copy[],
  heads: readonly Copy[],
  relocate: Relocate,
): Finding[] {
  const inCharts = bases.flatMap((old) => [...chartMoves(review, old, heads, relocate)]);
  // Overlays of one base lose a CRD together, for one cause.
  const [inBuild] = bases.flatMap((old) => [...kustomizationMoves(review, old, heads, relocate)]);
  return [...uniqueBy(inCharts, ({ message }) => message), ...(inBuild ? [inBuild] : [])];
}
