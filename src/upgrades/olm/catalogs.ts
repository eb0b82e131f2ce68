// Finds the packages of file-based catalogs and templates that some files belong to, reading no other package.

import ignore from "ignore";
import { unique } from "../../data/collections.ts";
import { get, listAt, textAt } from "../../data/json.ts";
import { folderOf, foldersAbove, inside, isDataFile, isUnder, nameOf, relativeTo } from "../../tree/paths.ts";
import { readIfAble, type Tree } from "../../tree/tree.ts";
import { type Document, type Fault, readDocuments } from "../../yaml/document.ts";
import { HOLDS_BLOBS, packageNameOf, schemaOfBlob } from "./blob-fields.ts";
import { readBlobs } from "./blobs.ts";
import { renderedVersions } from "./image-versions.ts";
import { buildPackage, type OlmPackage } from "./package-graph.ts";
import type { TemplatePackage } from "./templates.ts";
import { graphNameOf, isTemplate, NAMES_TEMPLATE, platformOf, readTemplate, schemaInAnyCase } from "./templates.ts";
import { isKnownBlob } from "./validate-blobs.ts";

export interface CatalogPackage extends OlmPackage, Omit<TemplatePackage, "source"> {
  /** The folder of its blobs, or its template. */
  readonly home: string;
  /** Only channels: a build step adds the package and its bundles. */
  readonly isFragment?: boolean;
  /** It has no bundle at all. Where it stays so, a build appends them. */
  readonly lacksBundles?: boolean;
}

export interface Catalogs {
  readonly packages: CatalogPackage[];
  /** Templates and blobs of a schema that upgate doesn't know. */
  readonly unknown: Document[];
  readonly faults: Fault[];
}

export function isIndexed(tree: Tree, file: string): boolean {
  return !foldersAbove(file).some((folder) => {
    const patterns = readIfAble(tree, inside(folder, ".indexignore"));
    return (
      patterns !== undefined &&
      ignore.isPathValid(relativeTo(folder, file)) &&
      ignore().add(patterns).ignores(relativeTo(folder, file))
    );
  });
}

/** A folder with more data files than this holds many operators, each under its own name. */
const MOST_OF_ONE_OPERATOR = 2000;

function filesThatMayHold(tree: Tree, folder: string, packageName: string): string[] {
  const files = tree.under(folder).filter(isDataFile);
  return files.length > MOST_OF_ONE_OPERATOR ? files.filter((path) => path.includes(packageName)) : files;
}

function blobsUnder(tree: Tree, folder: string, name: string): Document[] {
  const mentions = (text: string): boolean => text.includes(name) && HOLDS_BLOBS.test(text);
  const files = tree.search(filesThatMayHold(tree, folder, name), mentions).filter((file) => isIndexed(tree, file));
  return files
    .flatMap((file) => readDocuments(tree, file, { only: mentions }).documents)
    .filter((blob) => packageNameOf(blob) === name);
}

function isComplete(blobs: readonly Document[]): boolean {
  const bundles = new Set(
    blobs.filter((blob) => schemaOfBlob(blob) === "olm.bundle").map(({ value }) => get(value, "name")),
  );
  const entries = blobs
    .filter((blob) => schemaOfBlob(blob) === "olm.channel")
    .flatMap(({ value }) => listAt(value, "entries").map((entry) => get(entry, "name")));
  return (
    blobs.some((blob) => schemaOfBlob(blob) === "olm.package") &&
    entries.length > 0 &&
    new Set(entries).size >= bundles.size &&
    entries.every((entry) => bundles.has(entry))
  );
}

const hasRepeats = (blobs: readonly Document[]): boolean =>
  unique(blobs.map((blob) => `${schemaOfBlob(blob)} ${textAt(blob.value, "name")}`)).length < blobs.length;

/** A package's blobs may be spread over folders: widen until they are complete, but not into another catalog's copy. */
function gather(tree: Tree, file: string, name: string): { home: string; blobs: Document[] } {
  const near = blobsUnder(tree, folderOf(file), name);
  const own = near.filter((blob) => blob.file === file);
  // Whole catalogs side by side in one folder, one a file.
  if (isComplete(own) && isComplete(near.filter((blob) => blob.file !== file))) return { home: file, blobs: own };
  let best = { home: folderOf(file), blobs: near };
  // The package's own folder is empty: the package is new, or gone.
  if (near.length === 0 && nameOf(folderOf(file)) === name) return best;
  for (const home of foldersAbove(folderOf(file)).slice(0, 3)) {
    if (isComplete(best.blobs) && nameOf(home) !== name) break;
    const blobs = blobsUnder(tree, home, name);
    const isAnotherCatalog =
      hasRepeats(blobs) ||
      blobs.some(
        (blob) =>
          platformOf(blob.file) !== platformOf(file) &&
          !isUnder(name, relativeTo(home, blob.file)) &&
          !isUnder(best.home, blob.file),
      );
    if (isAnotherCatalog && nameOf(home) !== name) break;
    if (blobs.length > best.blobs.length) best = { home, blobs };
  }
  return best;
}

/** Which package to look for, starting from which file. */
export type Lead = readonly [file: string, packageName: string];

/** The templates among some files, the packages that their other blobs belong to, and what doesn't parse. */
export function leadsIn(
  tree: Tree,
  files: readonly string[],
  only?: (file: string, text: string) => boolean,
): Catalogs & { readonly leads: Lead[] } {
  const parsed = files.map((file) => readDocuments(tree, file, only && { only: (text) => only(file, text) }));
  const documents = parsed.flatMap((result) => result.documents);
  return {
    packages: documents.filter(isTemplate).flatMap((template) =>
      readTemplate(tree, template).map(({ source, ...rest }) => ({
        ...buildPackage(source),
        ...rest,
        home: template.file,
      })),
    ),
    unknown: documents.filter(
      (document) => schemaInAnyCase(document) && !isTemplate(document) && !isKnownBlob(document),
    ),
    faults: parsed.flatMap(({ faults }) => faults).filter(({ error }) => isIndexed(tree, error.file)),
    leads: documents.flatMap((blob): Lead[] =>
      isKnownBlob(blob) && packageNameOf(blob) ? [[blob.file, packageNameOf(blob) as string]] : [],
    ),
  };
}

export function packagesFor(tree: Tree, leads: readonly Lead[]): CatalogPackage[] {
  const found = new Map<string, CatalogPackage>();
  const seen = new Set<string>();
  for (const [file, name] of leads) {
    if (seen.has(`${file} ${name}`)) continue;
    const { home, blobs } = gather(tree, file, name);
    for (const source of [file, ...blobs.map((blob) => blob.file)]) seen.add(`${source} ${name}`);
    // The older form of the basic template is a catalog whose bundles are bare images.
    const bare = unique(blobs.map((blob) => blob.file))
      .filter(() => !blobs.some((blob) => schemaOfBlob(blob) === "olm.bundle"))
      .flatMap((source) => readDocuments(tree, source).documents)
      .filter((blob) => schemaOfBlob(blob) === "olm.bundle" && !packageNameOf(blob));
    if (blobs.length === 0 || found.has(`${home} ${name}`)) continue;
    const { source, hidden } = readBlobs(
      graphNameOf(name, home),
      [...blobs, ...bare],
      bare.length > 0 ? renderedVersions(tree, file) : undefined,
    );
    const isFragment = blobs.every((blob) => schemaOfBlob(blob) === "olm.channel");
    found.set(`${home} ${name}`, {
      ...buildPackage(source),
      packageName: name,
      home,
      hidden,
      isPartial: false,
      isFragment,
      lacksBundles: bare.length === 0 && !blobs.some((blob) => schemaOfBlob(blob) === "olm.bundle"),
    });
  }
  return [...found.values()];
}

/** Whether a template nearby still generates a catalog that is no longer committed. */
export function isStillGenerated(tree: Tree, { home, graph, packageName }: CatalogPackage): boolean {
  const nearby = filesThatMayHold(tree, foldersAbove(home).slice(0, 3).at(-1) ?? "", packageName);
  const templates = tree.search(nearby, (text) => NAMES_TEMPLATE.test(text));
  return leadsIn(tree, templates).packages.some((found) => found.graph.name === graph.name);
}

/** The same package in the catalog for the newest other OpenShift version, which a new catalog is copied from. */
export function siblingOf(tree: Tree, { home, packageName }: CatalogPackage): CatalogPackage | undefined {
  const platform = platformOf(home);
  if (!platform) return undefined;
  const prefix = home.slice(0, home.indexOf(platform));
  const homeFor = (path: string): string => home.replace(platform, platformOf(path) ?? platform);
  const files = tree
    .paths()
    .filter((path) => path.startsWith(prefix) && isDataFile(path))
    .filter((path) => path === homeFor(path) || isUnder(homeFor(path), path));
  const newest = unique(files.map(homeFor))
    .sort((one, other) => one.localeCompare(other, "en", { numeric: true }))
    .at(-1);
  const { packages, leads } = leadsIn(
    tree,
    files.filter((path) => homeFor(path) === newest),
  );
  return [...packages, ...packagesFor(tree, leads)].find((found) => found.packageName === packageName);
}
