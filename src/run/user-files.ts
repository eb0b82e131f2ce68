import { UsageError } from "../data/errors.ts";
import { type DataPath, get, isObject, type JsonObject, objectAt } from "../data/json.ts";
import { overlaid } from "../install/helm/coalesce.ts";
import { type Unchecked, uncheckedFrom } from "../model/comparison.ts";
import { fileTree, folderTree, isFolder } from "../tree/folder.ts";
import { isDataFile } from "../tree/paths.ts";
import { type Document, type Place, readDocuments } from "../yaml/document.ts";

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

/** The files that `--values` names, as one: like Helm, it lays each over those before it. Throws `UsageError`. */
export function readUserValues(paths: readonly string[]): Document[] {
  const documents = paths.flatMap((path) => {
    if (isFolder(path)) throw new UsageError(`${path} is a folder, not a values file.`);
    const {
      documents: read,
      faults: [fault],
    } = readDocuments(fileTree(path, path), path);
    if (fault) throw new UsageError(`${path}:${fault.error.line}: ${fault.error.message}.`);
    const odd = read.find(({ value }) => value !== null && !isObject(value));
    if (odd) throw new UsageError(`${path}:${odd.place()().line}: a values file must be a map of keys and values.`);
    return read;
  });
  const [first] = documents;
  const value = documents.reduce<JsonObject>((below, document) => overlaid(objectAt(document.value), below), {});
  const place = (...path: DataPath): Place =>
    (documents.findLast((document) => get(document.value, ...path) !== undefined) ?? (first as Document)).place(
      ...path,
    );
  return first ? [{ file: paths.join(", "), value, place }] : [];
}
