// The files that a kustomization's entries name.

import ignore from "ignore";
import { OverLimit, Refused, Unreadable } from "../../data/errors.ts";
import { textAt } from "../../data/json.ts";
import type { Supplies } from "../../model/supplies.ts";
import { folderOf, foldersAbove, inside, relativeTo, resolveIn } from "../../tree/paths.ts";
import { readIfAble, type Tree } from "../../tree/tree.ts";
import type { Fault, Place } from "../../yaml/document.ts";
import { type Document, type Location, type Parsed, parseDocuments, readDocuments } from "../../yaml/document.ts";
import type { Excuses, Gap } from "../gap.ts";
import { isRemote, resolveReference } from "./kustomization.ts";
import { refuseAt } from "./resource.ts";

/** An entry whose content upgate doesn't have, although the real build may. */
export class LeftOut extends Unreadable {}

export class Inflated extends LeftOut {}

/** What all the kustomizations of one build share. */
export interface BuildLog {
  /** The files that have had their effect, in order. */
  readonly read: string[];
  /** Documents that were passed over, in files of which the rest was read. */
  readonly gaps: Gap[];
  readonly excused: Map<string, Unreadable>;
  readonly excuses: Excuses | undefined;
  readonly supplies: Supplies;
  /** The addresses whose content was had. */
  readonly fetched: Set<string>;
  entered: number;
}

/** The kustomization that relative paths start from. */
export interface Home {
  readonly tree: Tree;
  readonly file: string;
  readonly log: BuildLog;
  /** Inside a download: the repository's own line that leads to it. */
  readonly standIn?: Place;
}

/** Returns if the fault is one to go on past, and throws it otherwise. */
export function passOver({ excuses, excused }: BuildLog, fault: unknown): asserts fault is Unreadable {
  if (!(fault instanceof Unreadable) || fault instanceof OverLimit) throw fault;
  const key = `${fault.file} ${fault.message}`;
  if (!excuses?.(key)) throw fault;
  excused.set(key, fault);
}

export function leaveOut(entry: Document, reason: string): never {
  const { file, line } = entry.place()();
  throw new LeftOut(file, line, reason);
}

/** The last word of a recipe's line, where that copies, makes a folder or redirects. */
function destinationOf(line: string): string | undefined {
  const words = line.replaceAll(">", " > ").trim().split(/\s+/);
  return words.at(-2) === ">" || words.some((word) => /^[@-]?(cp|mkdir)$/.test(word)) ? words.at(-1) : undefined;
}

function isWrittenByMake(tree: Tree, path: string): boolean {
  const recipes = (readIfAble(tree, "Makefile") ?? "").split("\n").filter((line) => line.startsWith("\t"));
  return recipes.flatMap((line) => destinationOf(line) ?? []).some((written) => resolveIn("", written) === path);
}

/** What git ignores, what the Makefile writes and what lies in a submodule are there once the project's build has run. */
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
    foldersAbove(path).some(isIgnoredIn) ||
    isWrittenByMake(tree, path)
  );
}

/** Throws `LeftOut` or `Refused`. */
export function fileNamedBy({ tree, file: from, log }: Home, written: string, entry: Document): string {
  const file = resolveReference(tree, from, written);
  if (file !== undefined) {
    log.read.push(file);
    return file;
  }
  if (isRemote(written)) leaveOut(entry, `it builds on ${written}, which is remote and wasn't fetched`);
  const path = resolveIn(folderOf(from), written);
  const isPlaceholder = /[$<{]/.test(written);
  if (!written.startsWith("/") && (path === undefined || isPlaceholder || isMadeElsewhere(tree, path)))
    leaveOut(entry, `it reads ${written}, which isn't in the repository`);
  return refuseAt(
    entry,
    path !== undefined && tree.under(path).length > 0
      ? `the folder ${written} has no kustomization`
      : `${written} doesn't exist`,
  );
}

export function errorOf({ error, text, isPastLimit }: Fault): Unreadable {
  // A project may fill in placeholders before it runs kustomize.
  const isOurs = text === undefined || isPastLimit || /\{\{|\$\{/.test(text);
  return isOurs ? error : new Refused(error.file, error.line, error.message);
}

export function parsedOrRefused({ documents, faults: [fault] }: Parsed): Document[] {
  if (fault) throw errorOf(fault);
  return documents;
}

/** The documents that an entry holds as text, or that the file which it names holds. */
export function documentsGivenBy(home: Home, entry: Document): Document[] {
  const written = textAt(entry.value) ?? textAt(entry.value, "path") ?? "";
  const inline =
    (textAt(entry.value, "patch") || undefined) ??
    textAt(entry.value, "jsonOp") ??
    (/\n|: /.test(written) ? written : undefined);
  if (inline === undefined) return parsedOrRefused(readDocuments(home.tree, fileNamedBy(home, written, entry)));
  const origin = (offset: number): Location => ({
    file: entry.file,
    line: entry.place("patch")().line + (inline.includes("\n") ? inline.slice(0, offset).split("\n").length : 0),
  });
  return parsedOrRefused(parseDocuments("inline.yaml", inline, { origin })).map((document) => ({
    ...document,
    file: entry.file,
  }));
}
