import { perTreePath } from "../../data/cache.ts";
import { unique } from "../../data/collections.ts";
import { textAt } from "../../data/json.ts";
import { NEWEST_KUBERNETES } from "../../kubernetes/apis.ts";
import { CRD_KIND, declaresCrd } from "../../kubernetes/crd.ts";
import type { FileFilter } from "../../model/change.ts";
import { folderOf, inside, isUnder, nameOf, relativeTo } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { readDocuments, topOf } from "../../yaml/document.ts";
import { byKind, type Installation, type Loader } from "../installation.ts";
import { type Manifest, manifestsOf } from "../manifest.ts";
import { CHART_FILE, chartFolderOf, chartPackage } from "./layout.ts";
import { type RenderedChart, renderChart } from "./render.ts";

/** Charts that use one of the given charts as a `file://` dependency. */
function dependentCharts(tree: Tree, folders: readonly string[], { ships }: FileFilter): string[] {
  const names = folders.map(nameOf);
  const charts = names.length > 0 ? tree.paths().filter((path) => nameOf(path) === CHART_FILE && ships(path)) : [];
  return tree.search(charts, (text) => text.includes("file://") && names.some((name) => text.includes(name)));
}

const ROLES = { templates: "managed", optional: "optional", crds: "installed-once" } as const;

const loadChart = perTreePath((tree: Tree, key: string): Installation => {
  const [file, minor] = JSON.parse(key) as [string, number];
  const folder = folderOf(file);
  const objectsOf = ({ documents }: RenderedChart): Manifest[] =>
    documents.flatMap(({ document, part }) => manifestsOf([document], ROLES[part]));
  const rendered = renderChart(tree, folder, minor);
  const objects = objectsOf(rendered);
  const owner = chartPackage(tree, folder);
  const [metadata] = readDocuments(tree, file, { asTyped: true }).documents;
  return {
    kind: "chart",
    name: owner.name,
    file,
    upgradedBy: "helm",
    owner,
    isIllustration: false,
    objects,
    allOf: byKind(objects),
    gaps: rendered.faults
      .filter(({ text }) => declaresCrd(text ?? ""))
      .map(({ error }) => ({
        error,
        kinds: [CRD_KIND],
        hides: /templates\/.*\.ya?ml$|crds\//.test(error.file) ? error.file : undefined,
      })),
    notices: rendered.missing.map(
      (name) => `The chart ${owner.name} depends on ${name}, which isn't in the repository and wasn't checked.`,
    ),
    reads: (path) =>
      isUnder(folder, path) &&
      (/(^|\/)(templates\/|values[^/]*$)/.test(relativeTo(folder, path)) ||
        objects.some((object) => object.file === path)),
    settings: tree.under(folder).filter((path) => /^(values\.yaml|_.*)$/.test(nameOf(path))),
    kubeVersion: {
      text: textAt(metadata?.value, "kubeVersion") ?? "",
      place: metadata?.place("kubeVersion") ?? topOf(file),
    },
    objectsOn: (other) => objectsOf(renderChart(tree, folder, other)),
  };
});

export const chartLoader: Loader = {
  homesOf(tree, files, change) {
    const folders = unique(files.flatMap((file) => chartFolderOf(tree, file) ?? []));
    return [
      ...folders.map((folder) => inside(folder, CHART_FILE)).filter(change.ships),
      ...dependentCharts(tree, folders, change),
    ];
  },
  load: (tree, file, { clusters }) =>
    tree.id(file) ? loadChart(tree, JSON.stringify([file, clusters.head?.max ?? NEWEST_KUBERNETES])) : undefined,
};
