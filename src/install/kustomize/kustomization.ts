import { perObject, remember } from "../../data/cache.ts";
import { type DataPath, get, listAt, textAt } from "../../data/json.ts";
import { folderOf, inside, nameOf, resolveIn } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { type Document, readDocuments } from "../../yaml/document.ts";

const FILE_NAMES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

export interface Reference {
  readonly written: string;
  readonly at: DataPath;
  /** The file or kustomization that it names; undefined if it is remote, missing or outside the repository. */
  readonly file: string | undefined;
}

export interface Kustomization {
  readonly file: string;
  /** Undefined if the file doesn't parse. */
  readonly document: Document | undefined;
  readonly resources: readonly Reference[];
  readonly components: readonly Reference[];
  /** Files that hold its patches. */
  readonly patchFiles: readonly string[];
}

export function isKustomization(path: string): boolean {
  return FILE_NAMES.includes(nameOf(path));
}

export function isRemote(reference: string): boolean {
  return /^([a-z+]+:\/\/|git@|git::|github\.com\/)|\?ref=/.test(reference);
}

export const PATCH_FIELDS = ["patchesStrategicMerge", "patches", "patchesJson6902"] as const;

function read(tree: Tree, file: string): Kustomization {
  const [document] = readDocuments(tree, file).documents;
  const references = (...fields: string[]): Reference[] =>
    fields.flatMap((field) =>
      listAt(document?.value, field).map((entry, index) => {
        const written = textAt(entry) ?? textAt(entry, "path") ?? "";
        const path = written === "" || isRemote(written) ? undefined : resolveIn(folderOf(file), written);
        const candidates = path === undefined ? [] : [path, ...FILE_NAMES.map((name) => inside(path, name))];
        return { written, at: [field, index], file: candidates.find((candidate) => tree.id(candidate) !== undefined) };
      }),
    );
  return {
    file,
    document,
    resources: references("resources", "bases"),
    components: references("components"),
    patchFiles: references(...PATCH_FIELDS).flatMap((patch) => patch.file ?? []),
  };
}

export interface Kustomizations {
  readonly all: ReadonlyMap<string, Kustomization>;
  /** Those that no other one builds on. */
  roots(ships: (path: string) => boolean): string[];
  /** Every file that a build reads, itself included. */
  inputsOf(file: string): ReadonlySet<string>;
  readonly patchFiles: ReadonlySet<string>;
}

export const kustomizationsIn: (tree: Tree) => Kustomizations = perObject((tree: Tree) => {
  const files = tree.paths().filter(isKustomization);
  tree.preload(files);
  const all = new Map(files.map((file) => [file, read(tree, file)]));
  const below = (kustomization: Kustomization | undefined): string[] =>
    [...(kustomization?.resources ?? []), ...(kustomization?.components ?? [])].flatMap(({ file }) => file ?? []);
  const known = new Map<string, Set<string>>();
  const inputsOf = (file: string): Set<string> =>
    remember(known, file, () => {
      const inputs = new Set([file]);
      for (const input of inputs)
        for (const next of [...below(all.get(input)), ...(all.get(input)?.patchFiles ?? [])]) inputs.add(next);
      return inputs;
    });
  return {
    all,
    inputsOf,
    patchFiles: new Set([...all.values()].flatMap(({ patchFiles }) => patchFiles)),
    roots(ships) {
      const shipped = files.filter(
        (file) => ships(file) && get(all.get(file)?.document?.value, "kind") !== "Component",
      );
      const used = new Set(shipped.flatMap((file) => below(all.get(file))));
      const roots = shipped.filter((file) => !used.has(file));
      // Those in a cycle have no root above them, and still have to be reported.
      const reached = new Set(roots.flatMap((root) => [...inputsOf(root)]));
      return [...roots, ...shipped.filter((file) => !reached.has(file))];
    },
  };
});
