// Turns files into the manifests that users get: plain files as they are, charts rendered, kustomizations built.
import { remember } from "../data/cache.ts";
import { unique } from "../data/collections.ts";
import { Unreadable } from "../data/errors.ts";
import { chartFolderOf, chartPackage } from "../install/helm/layout.ts";
import type { ChartDocument, RenderedChart } from "../install/helm/render.ts";
import { buildKustomization } from "../install/kustomize/build.ts";
import { isKustomization, kustomizationsIn } from "../install/kustomize/kustomization.ts";
import type { Review } from "../model/comparison.ts";
import type { Package } from "../model/rule.ts";
import { isDataFile } from "../tree/paths.ts";
import { readIfAble, type Tree } from "../tree/tree.ts";
import { type Document, type Fault, type Parsed, readDocuments } from "../yaml/document.ts";

export type Route =
  | { readonly by: "file" }
  | { readonly by: "chart"; readonly folder: string; readonly part: ChartDocument["part"] }
  | { readonly by: "kustomization"; readonly root: string };

export interface Manifest {
  readonly document: Document;
  readonly route: Route;
  readonly owner: Package | undefined;
}

export interface Inventory {
  readonly manifests: Manifest[];
  readonly faults: Fault[];
  readonly notices: string[];
}

/** What other ecosystems know about a file. */
export interface Claims {
  /** It belongs to a published version, which is only compared along upgrade edges. */
  isPublished(tree: Tree, path: string): boolean;
  ownerOf(tree: Tree, path: string): Package | undefined;
}

export type Helm = typeof import("../install/helm/render.ts");

export interface Reader {
  /** `only` says which documents of plain files are worth parsing. */
  read(files: readonly string[], only: (file: string, text: string) => boolean): Inventory;
}

export const DECLARES_CRD = /kind["']?\s*:\s*["']?CustomResourceDefinition/;

export type ReadingTerms = Pick<Review, "ships" | "isManifest" | "clusters">;

export function readerOf(review: ReadingTerms, tree: Tree, claims: Claims, helm: Helm | undefined): Reader {
  const charts = new Map<string, RenderedChart>();

  const readPlain = (file: string, only: (text: string) => boolean): Parsed => {
    const parsed = readDocuments(tree, file, { only });
    const isTemplated = parsed.faults.some(({ text }) => text.includes("{{") && DECLARES_CRD.test(text));
    return isTemplated && helm ? helm.renderLoose(file, readIfAble(tree, file) ?? "") : parsed;
  };

  const addCharts = (inventory: Inventory, folders: readonly string[]): void => {
    for (const folder of helm ? folders : []) {
      const { documents, faults, missing } = remember(charts, folder, () =>
        (helm as Helm).renderChart(tree, folder, review.clusters.head?.max),
      );
      const owner = chartPackage(tree, folder);
      for (const { document, part } of documents)
        inventory.manifests.push({ document, route: { by: "chart", folder, part }, owner });
      inventory.faults.push(...faults);
      for (const name of missing)
        inventory.notices.push(
          `The chart ${owner.name} depends on ${name}, which isn't in the repository and wasn't checked.`,
        );
    }
  };

  /** Returns the files whose documents now reach users through a kustomization. */
  const addBuilds = (
    inventory: Inventory,
    plain: ReadonlyMap<string, readonly Document[]>,
    files: readonly string[],
  ): Set<string> => {
    const kustomizations = kustomizationsIn(tree);
    const built = new Set<string>();
    for (const root of kustomizations.roots(review.ships)) {
      const inputs = kustomizations.inputsOf(root);
      if (!files.some((file) => inputs.has(file))) continue;
      try {
        const { documents, remotes } = buildKustomization(tree, root, (file) => plain.get(file) ?? []);
        for (const document of documents)
          inventory.manifests.push({
            document,
            route: { by: "kustomization", root },
            owner: claims.ownerOf(tree, document.file),
          });
        for (const input of inputs) built.add(input);
        for (const remote of remotes)
          inventory.notices.push(`${root} builds on ${remote}, which is remote and wasn't fetched.`);
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        const carriesCrds = [...inputs].some((input) =>
          DECLARES_CRD.test(plain.has(input) ? (readIfAble(tree, input) ?? "") : ""),
        );
        inventory.faults.push({
          error,
          text: carriesCrds ? "kind: CustomResourceDefinition" : "apiVersion: v1\nkind: Kustomization",
        });
      }
    }
    return built;
  };

  return {
    read(wanted, only) {
      const files = wanted.filter((file) => tree.id(file) !== undefined && !claims.isPublished(tree, file));
      const inventory: Inventory = { manifests: [], faults: [], notices: [] };
      const folders = unique(files.flatMap((file) => chartFolderOf(tree, file) ?? []));
      addCharts(inventory, folders);
      const inCharts = new Set(inventory.manifests.map(({ document }) => document.file));
      const isChartPart = (file: string): boolean =>
        inCharts.has(file) ||
        (/(^|\/)(templates\/|values[^/]*$)/.test(file) && chartFolderOf(tree, file) !== undefined);
      const { patchFiles } = kustomizationsIn(tree);
      const candidates = files.filter(
        (file) => (review.isManifest(file) || isDataFile(file)) && !isKustomization(file) && !patchFiles.has(file),
      );
      tree.preload(candidates);
      const plain = new Map<string, readonly Document[]>();
      for (const file of candidates.filter(
        (candidate) => !isChartPart(candidate) || (/(^|\/)crds\//.test(candidate) && !candidate.includes("templates/")),
      )) {
        const { documents, faults } = readPlain(file, (text) => only(file, text));
        plain.set(file, documents);
        if (!inCharts.has(file)) inventory.faults.push(...faults);
      }
      const built = addBuilds(inventory, plain, files);
      for (const [file, documents] of plain) {
        const folder = chartFolderOf(tree, file);
        const owner =
          documents.length === 0 ? undefined : folder ? chartPackage(tree, folder) : claims.ownerOf(tree, file);
        if (!built.has(file) && !inCharts.has(file))
          for (const document of documents) inventory.manifests.push({ document, route: { by: "file" }, owner });
      }
      return inventory;
    },
  };
}

/** For a text that can't be read. A header that a script puts before a CRD has no spec of its own, and is no CRD. */
export function isBrokenCrd(text: string): boolean {
  return DECLARES_CRD.test(text) && (!text.includes("{{") || /\bspec\b/.test(text));
}
