import { chartFileIn, chartFolderOf, chartPackage, isChartFile } from "../install/helm/layout.ts";
import type { FileFilter } from "../model/change.ts";
import { isRepository, type Package, packageKey } from "../model/package.ts";
import { repositoryPackage } from "../release/repository-version.ts";
import { folderOf, nameOf } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";
import { ECOSYSTEMS } from "../upgrades/list.ts";

/** The packages whose version one of the files gives. */
export function packagesIn(tree: Tree, files: readonly string[]): Package[] {
  const charts = files.filter(
    (file) =>
      isChartFile(file) && chartFileIn(tree, folderOf(file)) === file && chartFolderOf(tree, file) === folderOf(file),
  );
  tree.preload(charts);
  const versioned = files.filter((file) => /clusterserviceversion|\.csv\.|operator\.yaml$/i.test(file));
  return [
    ...charts.map((file) => chartPackage(tree, folderOf(file))),
    ...ECOSYSTEMS.flatMap((ecosystem) => ecosystem.packagesIn?.(tree, versioned) ?? []),
  ];
}

/** The same package in another tree: in the same place, or else under the same name. */
export function counterpartOf(owner: Package, tree: Tree, { ships }: FileFilter): Package | undefined {
  if (isRepository(owner)) return repositoryPackage(tree);
  const { file } = owner.place();
  const inPlace = tree.id(file) ? packagesIn(tree, [file])[0] : undefined;
  // KUDO packages in separate folders are separate lines.
  if (inPlace || owner.kind === "kudo" || owner.versionFolder) return inPlace;
  const namesakes = tree.paths().filter((path) => nameOf(path) === nameOf(file) && path !== file && ships(path));
  return packagesIn(tree, namesakes).find((other) => packageKey(other) === packageKey(owner));
}
