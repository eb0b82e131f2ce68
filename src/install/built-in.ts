// Charts and manifests that are a program's input: it renders or applies them itself, and no user does.

import { perObject, perTreePath } from "../data/cache.ts";
import { isDockerfile, isUnderBindata, mayHoldBuiltInChart, mayHoldOperands } from "../data/conventions.ts";
import { folderOf, foldersAbove, inside, resolveIn } from "../tree/paths.ts";
import { readIfAble, type Tree } from "../tree/tree.ts";

/** The folder that a pattern such as `./assets/*.yaml` takes files from. */
function folderOfPattern(from: string, pattern: string): string {
  const fixed = pattern.includes("*") ? folderOf(pattern.slice(0, pattern.indexOf("*"))) : pattern;
  return resolveIn(from, fixed.replace(/^\//, "")) ?? "";
}

/** What a line of a Dockerfile takes from the repository, as against from another stage. */
function sourcesCopiedBy(line: string): string[] {
  const [instruction = "", ...words] = line.trim().split(/\s+/);
  const isFromRepository = /^(COPY|ADD)$/.test(instruction) && !words.some((word) => word.startsWith("--from"));
  return isFromRepository ? words.slice(0, -1) : [];
}

/** A build's context is the repository, or the Dockerfile's own folder. */
const copiedIntoImages = perObject((tree: Tree): ReadonlySet<string> => {
  const files = tree.paths().filter(isDockerfile);
  tree.preload(files);
  return new Set(
    files.flatMap((file) =>
      (readIfAble(tree, file) ?? "")
        .split("\n")
        .flatMap(sourcesCopiedBy)
        .flatMap((source) => ["", folderOf(file)].map((context) => folderOfPattern(context, source))),
    ),
  );
});

const embeddedByGoIn = perTreePath((tree: Tree, folder: string): string[] =>
  tree
    .under(folder)
    .filter((file) => folderOf(file) === folder && file.endsWith(".go") && !file.endsWith("_test.go"))
    .flatMap((file) => [...(readIfAble(tree, file) ?? "").matchAll(/^\/\/go:embed (.+)/gm)])
    .flatMap(([, patterns = ""]) => patterns.split(/ +/))
    .map((pattern) => folderOfPattern(folder, pattern.replace(/^all:/, ""))),
);

/** Whether an image or a Go binary holds the folder. Many also hold what users install, so this alone shows nothing. */
function isCarried(tree: Tree, folder: string): boolean {
  const isEmbedded = [folder, folderOf(folder)].some((from) => embeddedByGoIn(tree, from).includes(folder));
  return isEmbedded || copiedIntoImages(tree).has(folder);
}

/** The operator renders such a chart itself, so no user installs it or gives it values. */
export const isBuiltInChart = perTreePath(
  (tree: Tree, file: string): boolean =>
    isUnderBindata(file) || foldersAbove(file).some((folder) => mayHoldBuiltInChart(folder) && isCarried(tree, folder)),
);

/** The same for a folder of manifests, or a kustomization. */
export const isAmongOperands = (tree: Tree, path: string): boolean =>
  foldersAbove(inside(path, ".")).some((folder) => mayHoldOperands(folder) && isCarried(tree, folder));
