// Decides, before any rule is loaded, which differing files could bear on what is installed.

import { type Config, shipsUnder } from "../config/config.ts";
import { once } from "../data/cache.ts";
import { unique } from "../data/collections.ts";
import { orUnreadable } from "../data/errors.ts";
import { changedGoAmong, isGoSource } from "../go/files.ts";
import type { Change, FileFilter } from "../model/change.ts";
import { folderOf, foldersAbove, inside, isDataFile, isKustomization, nameOf } from "../tree/paths.ts";
import { differingPaths, isContentId, isSchemaVersionOfGraph, readIfAble, type Tree } from "../tree/tree.ts";

export interface ChangedFiles extends Pick<Change, "changed" | "changedUnshipped" | "changedGo"> {
  readonly submodules: readonly string[];
}

/** They give a version, or say which files a catalog has. */
export const SETTINGS_OF_RELEASES: readonly string[] = ["VERSION", "Makefile", ".indexignore"];

export function fileFilter(config: Config, isExplicit = false): FileFilter {
  const ships = isExplicit ? () => true : shipsUnder(config);
  return {
    ships,
    isExplicit,
    isExcluded: config.excludes,
    isManifest: (path) => isExplicit || (isDataFile(path) && ships(path)),
  };
}

/** Any file of a chart can reach its output, and so can any template of a KUDO package. */
function isInPackage(tree: Tree, path: string): boolean {
  const has = (folder: string, name: string): boolean => tree.id(inside(folder, name)) !== undefined;
  const isOfKudo = (folder: string): boolean =>
    path.startsWith(inside(folder, "templates/")) && has(folder, "operator.yaml");
  return foldersAbove(path).some(
    (folder) => has(folder, "Chart.yaml") || has(folder, "Chart.template.yaml") || isOfKudo(folder),
  );
}

/** A patch or a generator's input may have any name and lie anywhere, but some kustomization spells that name. */
function kustomizationSearch(tree: Tree): (path: string) => boolean {
  const text = once(() => {
    const files = tree.paths().filter(isKustomization);
    const textsOf = (some: readonly string[]): string => {
      tree.preload(some);
      return some.map((file) => readIfAble(tree, file)).join("\n");
    };
    // A plugin's configuration names files too.
    tree.preload(files);
    const withPlugins = tree.search(files, (settings) => /^\W*(transformers|generators)\b/m.test(settings));
    return textsOf([...files, ...withPlugins.flatMap((file) => tree.under(folderOf(file)).filter(isDataFile))]);
  });
  return (path) => text().includes(nameOf(path));
}

/** Helm refuses some encodings, so a file that is only saved in another has changed. */
function hasSameText(base: Tree, head: Tree, path: string): boolean {
  return orUnreadable(() => base.read(path) === head.read(path) && base.isUtf8(path) === head.isUtf8(path)) === true;
}

export function changedFiles(base: Tree, head: Tree, { ships, isManifest }: FileFilter): ChangedFiles {
  const differing = differingPaths(base, head);
  const isNamedByKustomization = kustomizationSearch(head);
  // Errs on the side of reading: what the files then turn out to be is for the loaders to say.
  const couldMatter = (path: string): boolean =>
    isManifest(path) ||
    isDataFile(path) ||
    isKustomization(path) ||
    SETTINGS_OF_RELEASES.includes(nameOf(path)) ||
    isSchemaVersionOfGraph(head, path) ||
    [head, base].some((tree) => isInPackage(tree, path)) ||
    (!isGoSource(path) && isNamedByKustomization(path));
  const candidates = differing.filter(couldMatter);
  // Files that aren't shipped are only read if something needs them, and vendored ones can be many.
  const shipped = candidates.filter(ships);
  base.preload(shipped, head);
  const areIdsExact = (path: string): boolean => [base, head].every((tree) => isContentId(tree.id(path)));
  const [before, after] = [base.submodules(), head.submodules()];
  return {
    changed: shipped.filter((path) => !hasSameText(base, head, path)),
    changedUnshipped: candidates.filter(
      (path) => !ships(path) && (areIdsExact(path) || !hasSameText(base, head, path)),
    ),
    changedGo: once(() =>
      changedGoAmong(
        base,
        head,
        differing.filter((path) => (isGoSource(path) || nameOf(path) === "go.mod") && ships(path)),
      ),
    ),
    submodules: unique([...before.keys(), ...after.keys()]).filter((path) => before.get(path) !== after.get(path)),
  };
}

export const hasShippedChange = ({ changed, changedGo }: ChangedFiles): boolean =>
  changed.length > 0 || Object.values(changedGo()).some(({ length }) => length > 0);
