// Decides which files and documents a change makes worth reading.
import { remember } from "../data/cache.ts";
import { unique } from "../data/collections.ts";
import { equal } from "../data/json.ts";
import { CHART_FILE, chartFolderOf } from "../install/helm/layout.ts";
import { isKustomization, kustomizationsIn } from "../install/kustomize/kustomization.ts";
import type { Review } from "../model/comparison.ts";
import { nameOf } from "../tree/paths.ts";
import { readIfAble } from "../tree/tree.ts";
import { changedChunks } from "../yaml/split.ts";
import { DECLARES_CRD } from "./inventory.ts";

export interface Scope {
  readonly files: readonly string[];
  /** Whether a document may come out differently on the two sides. */
  differs(file: string, text: string): boolean;
}

const CATALOG_BLOB = /(^|[\n{,])[ \t]{0,4}"?schema"?: *["']?olm\./i;

/** Resource files of the kustomizations whose own settings or patches changed. */
function repatchedFiles({ base, head, changed, ships }: Review): string[] {
  return [base, head].flatMap((tree) => {
    const kustomizations = kustomizationsIn(tree);
    const settings = changed.filter((path) => isKustomization(path) || kustomizations.patchFiles.has(path));
    const builds = settings.length > 0 ? kustomizations.roots(ships).map((root) => kustomizations.inputsOf(root)) : [];
    return builds
      .filter((inputs) => settings.some((path) => inputs.has(path)))
      .flatMap((inputs) => [...inputs].filter(ships));
  });
}

/** Charts that use a changed chart as a `file://` dependency. */
function dependentCharts({ head, changed, ships }: Review): string[] {
  const names = unique(changed.flatMap((path) => chartFolderOf(head, path) ?? [])).map(nameOf);
  const charts = names.length > 0 ? head.paths().filter((path) => nameOf(path) === CHART_FILE && ships(path)) : [];
  return charts.length > 1
    ? head.search(charts, (text) => text.includes("file://") && names.some((name) => text.includes(name)))
    : [];
}

export function scopeOf(review: Review): Scope {
  const { base, head, changed, clusters } = review;
  // Another range of clusters asks a new question of every manifest.
  const everything = equal({ ...clusters.base }, { ...clusters.head })
    ? []
    : head.paths().filter((path) => review.isManifest(path));
  const whole = new Set([...repatchedFiles(review), ...everything]);
  const sides = new Map<string, { readonly changed: ReadonlySet<string>; readonly hadCrd: boolean }>();
  return {
    files: unique([...changed, ...whole, ...dependentCharts(review)]),
    differs(file, text) {
      const found = remember(sides, file, () => {
        const [before = "", after = ""] = [readIfAble(base, file), readIfAble(head, file)];
        return {
          changed: changedChunks(file, before, after),
          hadCrd: DECLARES_CRD.test(before) || DECLARES_CRD.test(after),
        };
      });
      return (
        (whole.has(file) || found.changed.has(text)) &&
        (found.hadCrd || (text.includes("apiVersion") && !CATALOG_BLOB.test(text)))
      );
    },
  };
}
