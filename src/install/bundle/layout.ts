import { perTreePath } from "../../data/cache.ts";
import { folderOf, inside, isDataFile, nameOf } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";

export const CSV_KIND = "ClusterServiceVersion";
export const declaresCsv = (text: string): boolean =>
  text.includes(CSV_KIND) && /kind["']?\s*:\s*["']?ClusterServiceVersion\b/.test(text);

export interface BundleFolder {
  /** Its folder or, where a package keeps all its CSVs in one, its CSV. */
  readonly root: string;
  readonly manifests: string;
  readonly csvFile: string;
  /** One of a package's version folders, as against the single bundle of a source repository. */
  readonly isPublished: boolean;
}

const isVersionName = (folder: string): boolean => /(^|[.-])v?\d+\.\d+/.test(nameOf(folder));

export function filesIn(tree: Tree, folder: string): string[] {
  return tree.under(folder).filter((path) => folderOf(path) === folder && isDataFile(path));
}

export function packageFileIn(tree: Tree, folder: string): string | undefined {
  return filesIn(tree, folder).find((path) => /(^|[./])package\.ya?ml$/.test(path));
}

/** The CSVs of a package manifest that has no folder for each version. */
const csvsSideBySide = perTreePath((tree: Tree, folder: string): string[] =>
  isVersionName(folder) || tree.id(inside(folder, "metadata/annotations.yaml")) || !packageFileIn(tree, folder)
    ? []
    : tree.search(filesIn(tree, folder), declaresCsv),
);

function find(tree: Tree, root: string): BundleFolder | undefined {
  if (tree.id(root))
    return csvsSideBySide(tree, folderOf(root)).includes(root)
      ? { root, manifests: folderOf(root), csvFile: root, isPublished: true }
      : undefined;
  const nested = inside(root, "manifests");
  const manifests = tree.under(nested).length > 0 ? nested : root;
  const hasMetadata = tree.id(inside(root, "metadata/annotations.yaml")) !== undefined;
  // config/manifests holds the template that a bundle is generated from.
  if (!hasMetadata && !isVersionName(root) && root !== "" && !/bundle/i.test(nameOf(root))) return undefined;
  if (csvsSideBySide(tree, root).length > 0) return undefined;
  const files = filesIn(tree, manifests);
  const csvFile =
    files.find((path) => /clusterserviceversion\.|\.csv\./i.test(nameOf(path))) ??
    tree.search(files, (text) => declaresCsv(text) && text.includes("installModes"))[0];
  const isPublished = root !== "" && (isVersionName(root) || tree.id(inside(folderOf(root), "ci.yaml")) !== undefined);
  return csvFile === undefined ? undefined : { root, manifests, csvFile, isPublished };
}

export const bundleAt = perTreePath(find);

/** The bundle that a file is part of. */
export function bundleFolderOf(tree: Tree, path: string): BundleFolder | undefined {
  const folder = folderOf(path);
  if (csvsSideBySide(tree, folder).includes(path)) return bundleAt(tree, path);
  const isNested = nameOf(folder) === "manifests" || nameOf(folder) === "metadata";
  const bundle = bundleAt(tree, isNested ? folderOf(folder) : folder);
  return isNested || bundle?.manifests === folder ? bundle : undefined;
}

/** Published versions are only compared along upgrade edges. */
export function isInPublishedBundle(tree: Tree, path: string): boolean {
  return /\d\.\d|manifests\/|metadata\//.test(path) && bundleFolderOf(tree, path)?.isPublished === true;
}
