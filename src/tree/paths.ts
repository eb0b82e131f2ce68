import { posix } from "node:path";

/** The folder of a path; the top of the tree is "". */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function inside(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

export function isUnder(folder: string, path: string): boolean {
  return folder === "" || path.startsWith(`${folder}/`);
}

export function relativeTo(folder: string, path: string): string {
  return folder === "" ? path : path.slice(folder.length + 1);
}

/** The folders above a path, nearest first, ending with the top. */
export function foldersAbove(path: string): string[] {
  return path === "" ? [] : [folderOf(path), ...foldersAbove(folderOf(path))];
}

/** Where a relative reference leads, or undefined if it leaves the tree. */
export function resolveIn(folder: string, reference: string): string | undefined {
  if (reference.startsWith("/")) return undefined;
  const path = posix.join(folder, reference).replace(/\/$/, "");
  return path === ".." || path.startsWith("../") ? undefined : path === "." ? "" : path;
}

export function filesUnder(sorted: readonly string[], folder: string): readonly string[] {
  if (folder === "") return sorted;
  const firstFrom = (bound: string): number => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((sorted[middle] as string) < bound) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  // "0" is the character after "/".
  return sorted.slice(firstFrom(`${folder}/`), firstFrom(`${folder}0`));
}

export function isDataFile(path: string): boolean {
  return /\.(ya?ml|json)$/i.test(path);
}

export const KUSTOMIZATION_FILES: readonly string[] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

export function isKustomization(path: string): boolean {
  return KUSTOMIZATION_FILES.includes(nameOf(path));
}
