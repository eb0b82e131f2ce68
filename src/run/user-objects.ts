import { type Unchecked, uncheckedFrom } from "../model/comparison.ts";
import { fileTree, folderTree, isFolder } from "../tree/folder.ts";
import { isDataFile } from "../tree/paths.ts";
import { type Document, readDocuments } from "../yaml/document.ts";

/** The custom resources that `--objects` names. */
export function readUserObjects(paths: readonly string[]): { objects: Document[]; unchecked: Unchecked[] } {
  const parsed = paths.flatMap((path) => {
    const tree = isFolder(path) ? folderTree(path) : fileTree(path, path);
    return tree
      .paths()
      .filter((file) => file === path || isDataFile(file))
      .map((file) => readDocuments(tree, file));
  });
  return {
    objects: parsed.flatMap(({ documents }) => documents),
    unchecked: parsed.flatMap(({ faults }) => faults.map(({ error }) => uncheckedFrom(error))),
  };
}
