import { Unreadable } from "../data/errors.ts";
import { foldersAbove, inside } from "./paths.ts";
import { differingPaths, type Tree } from "./tree.ts";

interface Filter {
  ships(path: string): boolean;
  isManifest(path: string): boolean;
}

const OTHER_INPUTS = /(^|\/)(Kustomization|VERSION|Makefile|\.indexignore|\.helmignore)$|(^|\/)charts\/[^/]+\.tgz$/;

function sameText(base: Tree, head: Tree, path: string): boolean {
  try {
    return base.read(path) === head.read(path);
  } catch (error) {
    if (error instanceof Unreadable) return false;
    throw error;
  }
}

/** The shipped files that differ and could bear on a manifest or a version. */
export function changedFiles(base: Tree, head: Tree, { ships, isManifest }: Filter): string[] {
  const isInPackage = (path: string): boolean =>
    !/\.md$|NOTES\.txt$/i.test(path) &&
    foldersAbove(path).some(
      (folder) =>
        (head.id(inside(folder, "Chart.yaml")) && (folder !== "" || /^(templates|files)\//.test(path))) ||
        (path.startsWith(inside(folder, "templates/")) && head.id(inside(folder, "operator.yaml"))),
    );
  const candidates = differingPaths(base, head).filter(
    (path) => ships(path) && (isManifest(path) || OTHER_INPUTS.test(path) || isInPackage(path)),
  );
  base.preload(candidates, head);
  return candidates.filter((path) => !sameText(base, head, path));
}
