// Finds a tree's kustomizations, and the files that each one names.

import { perObject, remember } from "../../data/cache.ts";
import { isIllustration } from "../../data/conventions.ts";
import { get, textAt } from "../../data/json.ts";
import { folderOf, inside, isKustomization, KUSTOMIZATION_FILES, resolveIn } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { type Document, itemsIn, parseDocuments, partOf, readDocuments } from "../../yaml/document.ts";
import { settingsIn } from "./settings.ts";

export interface Reference {
  readonly written: string;
  /** The entry that names it. */
  readonly entry: Document;
  readonly isResource: boolean;
  /** The file or kustomization that it names; undefined if it is remote, missing or outside the repository. */
  readonly file: string | undefined;
}

export interface Kustomization {
  readonly file: string;
  readonly isComponent: boolean;
  readonly references: readonly Reference[];
  /** Its entries under `helmCharts`. */
  readonly charts: readonly Document[];
}

export function isRemote(reference: string): boolean {
  return /^([a-z+]+:\/\/|git@|git::|github\.com[/:])|\?ref=/.test(reference);
}

/** The file that a path in a kustomization stands for: itself, or the kustomization in it. */
export function resolveReference(tree: Tree, from: string, written: string): string | undefined {
  const path = written === "" || isRemote(written) ? undefined : resolveIn(folderOf(from), written);
  const candidates = path === undefined ? [] : [path, ...KUSTOMIZATION_FILES.map((name) => inside(path, name))];
  return candidates.find((candidate) => tree.id(candidate) !== undefined);
}

const RESOURCE_FIELDS = ["resources", "bases", "components"];
const OTHER_FIELDS = [
  "patches",
  "patchesStrategicMerge",
  "patchesJson6902",
  "replacements",
  "configurations",
  "transformers",
  "generators",
  "crds",
];

const sourcesOf = (generator: Document): Document[] => [
  ...itemsIn(generator, "files"),
  ...itemsIn(generator, "envs"),
  partOf(generator, "env"),
];

/** The entries of a built-in plugin's configuration that name files. */
const filesOfPlugin = (plugin: Document): Document[] => [
  partOf(plugin, "path"),
  ...itemsIn(plugin, "paths"),
  ...itemsIn(plugin, "replacements"),
  ...sourcesOf(plugin),
];

/** The configurations that an entry under `transformers` or `generators` holds, or leads to. */
function pluginsIn(tree: Tree, from: string, entry: Document, seen = new Set<string>()): Document[] {
  const written = textAt(entry.value) ?? "";
  if (written.includes("\n")) return parseDocuments(from, written).documents;
  const file = resolveReference(tree, from, written);
  if (file === undefined || seen.has(file)) return [];
  seen.add(file);
  const { documents } = readDocuments(tree, file);
  return isKustomization(file)
    ? documents
        .flatMap((settings) => itemsIn(settings, "resources"))
        .flatMap((inner) => pluginsIn(tree, file, inner, seen))
    : documents;
}

function read(tree: Tree, file: string): Kustomization {
  const document = settingsIn(tree, file).settings;
  const itemsOf = (field: string): Document[] => itemsIn(document, field);
  const sources = [
    ...["configMapGenerator", "secretGenerator"].flatMap(itemsOf).flatMap(sourcesOf),
    ...["transformers", "generators"]
      .flatMap(itemsOf)
      .flatMap((entry) => pluginsIn(tree, file, entry))
      .flatMap(filesOfPlugin),
    partOf(document, "openapi"),
  ];
  const referenceIn = (entry: Document, isResource: boolean): Reference[] => {
    const written = (textAt(entry.value) ?? textAt(entry.value, "path") ?? "").replace(/^[\w.-]+=/, "");
    return written === "" || written.includes("\n")
      ? []
      : [{ written, entry, isResource, file: resolveReference(tree, file, written) }];
  };
  return {
    file,
    isComponent: get(document.value, "kind") === "Component",
    charts: itemsOf("helmCharts"),
    references: [
      ...RESOURCE_FIELDS.flatMap(itemsOf).flatMap((entry) => referenceIn(entry, true)),
      ...[...OTHER_FIELDS.flatMap(itemsOf), ...sources].flatMap((entry) => referenceIn(entry, false)),
    ],
  };
}

export interface Kustomizations {
  readonly all: ReadonlyMap<string, Kustomization>;
  /** Those that no other one builds on. */
  roots(ships: (path: string) => boolean): string[];
  /** Every file that a build reads, itself included. */
  inputsOf(file: string): ReadonlySet<string>;
  /** Files that some kustomization reads as something other than resources, such as patches. */
  readonly patchFiles: ReadonlySet<string>;
}

export const kustomizationsIn: (tree: Tree) => Kustomizations = perObject((tree: Tree) => {
  const files = tree.paths().filter(isKustomization);
  tree.preload(files);
  const all = new Map(files.map((file) => [file, read(tree, file)]));
  const below = (file: string): string[] =>
    all.get(file)?.references.flatMap((reference) => reference.file ?? []) ?? [];
  const known = new Map<string, Set<string>>();
  const inputsOf = (file: string): Set<string> =>
    remember(known, file, () => {
      const inputs = new Set([file]);
      for (const input of inputs) for (const next of below(input)) inputs.add(next);
      return inputs;
    });
  const references = [...all.values()].flatMap((kustomization) => kustomization.references);
  return {
    all,
    inputsOf,
    patchFiles: new Set(references.flatMap(({ file, isResource }) => (isResource ? [] : (file ?? [])))),
    roots: perObject((ships: (path: string) => boolean) => {
      const shipped = files.filter((file) => ships(file) && !all.get(file)?.isComponent);
      // An example that builds on a kustomization doesn't take its place: users apply that one too.
      const usesOf = (file: string): string[] =>
        below(file).filter((other) => !isIllustration(file) || isIllustration(other));
      const used = new Set(shipped.flatMap(usesOf));
      const roots = shipped.filter((file) => !used.has(file));
      // Those in a cycle have no root above them, and still have to be reported.
      const reached = new Set(roots.flatMap((root) => [...inputsOf(root)]));
      return [...roots, ...shipped.filter((file) => !reached.has(file))];
    }),
  };
});
