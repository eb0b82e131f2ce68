// Decides, before any rule is loaded, which differing files could bear on what is installed.

import { type Config, shipsUnder } from "../config/config.ts";
import { once } from "../data/cache.ts";
import { unique } from "../data/collections.ts";
import { orUnreadable } from "../data/errors.ts";
import { bearingOnDeclarations, isGoSource } from "../go/files.ts";
import type { Change, FileFilter } from "../model/change.ts";
import { foldersAbove, inside, isDataFile, nameOf } from "../tree/paths.ts";
import { differingPaths, isContentId, readIfAble, type Tree } from "../tree/tree.ts";

export interface ChangedFiles extends Pick<Change, "changed" | "changedUnshipped" | "changedGo"> {
  readonly submodules: readonly string[];
}

const OTHER_INPUTS = /(^|\/)(Kustomization|VERSION|Makefile|\.indexignore|\.helmignore)$|(^|\/)charts\/[^/]+\.tgz$/;

export function fileFilter(config: Config, isExplicit = false): FileFilter {
  const ships = isExplicit ? () => true : shipsUnder(config);
  return { ships, isManifest: (path) => isExplicit || (isDataFile(path) && ships(path)) };
}

function isInPackage(tree: Tree, path: string): boolean {
  const has = (folder: string, name: string): boolean => tree.id(inside(folder, name)) !== undefined;
  // A chart at the top of a repository shares its folder with everything else.
  const isOfChart = (folder: string): boolean =>
    (has(folder, "Chart.yaml") || has(folder, "Chart.template.yaml")) &&
    (folder !== "" || /^(templates|files)\//.test(path));
  const isOfKudo = (folder: string): boolean =>
    path.startsWith(inside(folder, "templates/")) && has(folder, "operator.yaml");
  return !/\.md$|NOTES\.txt$/i.test(path) && foldersAbove(path).some((folder) => isOfChart(folder) || isOfKudo(folder));
}

/** A patch or a generator's input may have any name, but it lies at or below the kustomization that names it. */
function isNamedByKustomization(tree: Tree, path: string): boolean {
  const candidates = foldersAbove(path).flatMap((folder) =>
    ["kustomization.yaml", "kustomization.yml", "Kustomization"].map((name) => inside(folder, name)),
  );
  return candidates.some((file) => tree.id(file) !== undefined && readIfAble(tree, file)?.includes(nameOf(path)));
}

function hasSameText(base: Tree, head: Tree, path: string): boolean {
  return orUnreadable(() => base.read(path) === head.read(path)) === true;
}

export function changedFiles(base: Tree, head: Tree, { ships, isManifest }: FileFilter): ChangedFiles {
  const couldMatter = (path: string): boolean =>
    isManifest(path) ||
    isDataFile(path) ||
    OTHER_INPUTS.test(path) ||
    isInPackage(head, path) ||
    isNamedByKustomization(head, path);
  const differing = differingPaths(base, head);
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
      bearingOnDeclarations(
        base,
        head,
        differing.filter((path) => isGoSource(path) && ships(path)),
      ),
    ),
    submodules: unique([...before.keys(), ...after.keys()]).filter((path) => before.get(path) !== after.get(path)),
  };
}

export const hasShippedChange = ({ changed, changedGo }: ChangedFiles): boolean =>
  changed.length > 0 || changedGo().length > 0;
