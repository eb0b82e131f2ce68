// The files that a kustomization's entries name.

import ignore from "ignore";
import { Refused, Unreadable } from "../../data/errors.ts";
import { textAt } from "../../data/json.ts";
import { folderOf, foldersAbove, inside, relativeTo, resolveIn } from "../../tree/paths.ts";
import { readIfAble, type Tree } from "../../tree/tree.ts";
import { type Document, type Location, type Parsed, parseDocuments, readDocuments } from "../../yaml/document.ts";
import { isRemote, resolveReference } from "./kustomization.ts";
import { refuseAt } from "./resource.ts";

/** An entry whose content upgate doesn't have, although the real build may. */
export class LeftOut extends Unreadable {}

function leaveOut(entry: Document, reason: string): never {
  const { file, line } = entry.place()();
  throw new LeftOut(file, line, reason);
}

/** What git ignores, or what lies in a submodule, is there once the project's own build has run. */
function isMadeElsewhere(tree: Tree, path: string): boolean {
  const isIgnoredIn = (folder: string): boolean => {
    const [patterns, relative] = [readIfAble(tree, inside(folder, ".gitignore")), relativeTo(folder, path)];
    return (
      patterns !== undefined &&
      ignore.isPathValid(relative) &&
      [relative, `${relative}/`].some((name) => ignore().add(patterns).ignores(name))
    );
  };
  return (
    [path, ...foldersAbove(path)].some((folder) => tree.submodules().has(folder)) ||
    foldersAbove(path).some(isIgnoredIn)
  );
}

/** Throws `LeftOut` or `Refused`. */
export function fileNamedBy(tree: Tree, from: string, written: string, entry: Document): string {
  const file = resolveReference(tree, from, written);
  if (file !== undefined) return file;
  if (isRemote(written)) leaveOut(entry, `it builds on ${written}, which is remote and wasn't fetched`);
  const path = resolveIn(folderOf(from), written);
  const isPlaceholder = /[$<{]/.test(written);
  if (path === undefined || isPlaceholder || isMadeElsewhere(tree, path))
    leaveOut(entry, `it reads ${written}, which isn't in the repository`);
  return refuseAt(
    entry,
    tree.under(path).length > 0 ? `the folder ${written} has no kustomization` : `${written} doesn't exist`,
  );
}

export function parsedOrRefused({ documents, faults: [fault] }: Parsed): Document[] {
  if (!fault) return documents;
  const { error, text, isPastLimit } = fault;
  // A project may fill in placeholders before it runs kustomize.
  throw text === undefined || isPastLimit || /\{\{|\$\{/.test(text)
    ? error
    : new Refused(error.file, error.line, error.message);
}

/** The documents that an entry holds as text, or that the file which it names holds. */
export function documentsGivenBy(tree: Tree, from: string, entry: Document): Document[] {
  const written = textAt(entry.value) ?? textAt(entry.value, "path") ?? "";
  const inline =
    textAt(entry.value, "patch") ?? textAt(entry.value, "jsonOp") ?? (/\n|: /.test(written) ? written : undefined);
  if (inline === undefined) return parsedOrRefused(readDocuments(tree, fileNamedBy(tree, from, written, entry)));
  const origin = (offset: number): Location => ({
    file: entry.file,
    line: entry.place("patch")().line + (inline.includes("\n") ? inline.slice(0, offset).split("\n").length : 0),
  });
  return parsedOrRefused(parseDocuments("inline.yaml", inline, { origin })).map((document) => ({
    ...document,
    file: entry.file,
  }));
}
