import { once, perTreePath } from "../../data/cache.ts";
import { unique, uniqueBy } from "../../data/collections.ts";
import { orUnreadable, Unreadable } from "../../data/errors.ts";
import { get, type Json, listAt, textAt, textsAt } from "../../data/json.ts";
import { type Crd, crdsAmong, declaresCrd, versionNamed } from "../../kubernetes/crd.ts";
import { isBuiltIn } from "../../kubernetes/kinds.ts";
import type { Package } from "../../model/package.ts";
import { inside } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Stated } from "../../yaml/document.ts";
import {
  type Document,
  type Fault,
  itemsIn,
  type Place,
  parseDocuments,
  readDocuments,
  readSettings,
} from "../../yaml/document.ts";
import { type BundleFolder, bundleAt, CSV_KIND, declaresCsv, filesIn } from "./layout.ts";

/** What one version installs, whether it is read from a folder or from a catalog. */
export interface BundleContents {
  readonly version: string | undefined;
  readonly release?: string | undefined;
  readonly csv: Document | undefined;
  /** Its manifests; none where a catalog doesn't embed them. */
  readonly documents: () => readonly Document[];
  /** Each by the words that a message uses for it. */
  readonly provides: ReadonlyMap<string, Capability>;
  readonly requires: ReadonlyMap<string, Capability>;
  readonly maxOpenShift?: Stated | undefined;
  readonly openShift?: Stated | undefined;
  readonly place: Place;
}

/** An API or a package that a bundle provides or needs. */
export interface Capability {
  readonly place: Place;
  /** Where it is named as a CRD. */
  readonly crd?: string | undefined;
  readonly package?: { readonly name: string; readonly range: string } | undefined;
  /** Where it is named as an API. */
  readonly api?: { readonly group: string | undefined; readonly kind: string | undefined };
}

/** A version's edges, as its CSV or its channel gives them. */
export interface ChannelEntry {
  readonly name: string;
  readonly replaces?: string | undefined;
  readonly skips: readonly string[];
  readonly skipRange?: string | undefined;
  place(key?: "replaces" | "skips" | "skipRange"): Place;
}

export interface Bundle extends BundleContents {
  readonly tree: Tree;
  readonly folder: BundleFolder;
  readonly csv: Document;
  readonly entry: ChannelEntry;
  readonly packageName: Stated;
  readonly channels: Stated | undefined;
  readonly defaultChannel: string | undefined;
  readonly faults: () => readonly Fault[];
}

export function crdsOf(contents: BundleContents): Crd[] {
  return crdsAmong(contents.documents());
}

export function channelsOf({ channels }: Bundle): string[] {
  return (channels?.text ?? "")
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
}

export function packageOf({ packageName, version, csv }: Bundle): Package {
  return {
    kind: "bundle",
    name: packageName.text,
    version,
    place: csv.place("spec", "version"),
    checksVersionSyntax: true,
  };
}

function apiWords(value: Json | undefined): string {
  return `${textAt(value, "kind")} (${textAt(value, "group")}/${textAt(value, "version")})`;
}

/** A dependency, from dependencies.yaml or from a catalog's properties. */
export function dependencyOf(dependency: Json, place: Place): [words: string, Capability] {
  const [type, value] = [textAt(dependency, "type"), get(dependency, "value")];
  if (type?.startsWith("olm.gvk")) return [`the API ${apiWords(value)}`, { place }];
  if (!type?.startsWith("olm.package")) return [`the ${type} ${JSON.stringify(value)}`, { place }];
  const [name = "", range = ""] = [
    textAt(value, "packageName"),
    textAt(value, "versionRange") ?? textAt(value, "version"),
  ];
  return [`the package ${name} ${range}`, { place, package: { name, range } }];
}

export function apiCapability(value: Json | undefined, place: Place): [words: string, Capability] {
  return [`the API ${apiWords(value)}`, { place, api: { group: textAt(value, "group"), kind: textAt(value, "kind") } }];
}

function apisOf(csv: Document, role: "owned" | "required"): [string, Capability][] {
  const entriesIn = (section: string): Document[] => itemsIn(csv, "spec", section, role);
  const crds = entriesIn("customresourcedefinitions").map(({ value, place }): [string, Capability] => {
    const crd = textAt(value, "name");
    return [`the CRD ${crd}`, { place: place(), crd }];
  });
  return [...crds, ...entriesIn("apiservicedefinitions").map(({ value, place }) => apiCapability(value, place()))];
}

export function crdNamesIn(capabilities: ReadonlyMap<string, Capability>): string[] {
  return [...capabilities.values()].flatMap(({ crd }) => crd ?? []);
}

/** From the CSV's annotation, and from the bundle's metadata. */
function propertiesOf(csv: Document, metadata: Document | undefined): Document[] {
  const at = ["metadata", "annotations", "olm.properties"];
  const [inCsv] = parseDocuments("properties.yaml", textAt(csv.value, ...at) ?? "", { asTyped: true }).documents;
  return [
    ...listAt(inCsv?.value).map((value) => ({ file: csv.file, value, place: () => csv.place(...at) })),
    ...(metadata ? itemsIn(metadata, "properties") : []),
  ];
}

function maxOpenShiftIn(properties: readonly Document[]): Stated | undefined {
  const property = properties.find(({ value }) => get(value, "type") === "olm.maxOpenShiftVersion");
  return property && { text: textAt(property.value, "value") ?? "", place: property.place() };
}

/** All that a CSV and its properties ask of the cluster. */
function needsOf(csv: Document, properties: readonly Document[]): [string, Capability][] {
  const required = properties.filter(({ value }) =>
    /^olm\.(\w+\.required|constraint)$/.test(textAt(value, "type") ?? ""),
  );
  // Kubernetes' own APIs are there, or another rule says that they aren't.
  const native = itemsIn(csv, "spec", "nativeAPIs").filter(
    ({ value }) => !isBuiltIn(`${textAt(value, "group") ?? ""}/`),
  );
  return [
    ...apisOf(csv, "required"),
    ...native.map(({ value, place }) => apiCapability(value, place())),
    ...required.map(({ value, place }) => dependencyOf(value, place())),
  ];
}

/** opm knows the files of metadata/ by what they hold, whatever they are called. */
export function metadataWith(
  tree: Tree,
  { root }: BundleFolder,
  key: "dependencies" | "properties",
): Document | undefined {
  const folder = inside(root, "metadata");
  const named = tree.search(filesIn(tree, folder), (text) => text.includes(key));
  return unique([inside(folder, `${key}.yaml`), ...named])
    .map((file) => readSettings(tree, file, { asTyped: true }))
    .find((document) => listAt(document?.value, key).length > 0);
}

export const packageInName = (csvName: string): string => csvName.replace(/\.v?\d.*|\.vX\.Y.*|-v\d+\.\d.*/, "");

/** What a CSV says by itself, with no bundle around it. */
export function offeringOfCsv(csv: Document): BundleContents {
  return {
    csv,
    version: textAt(csv.value, "spec", "version"),
    release: textAt(csv.value, "spec", "release") || undefined,
    place: csv.place("spec", "version"),
    maxOpenShift: maxOpenShiftIn(propertiesOf(csv, undefined)),
    provides: new Map(apisOf(csv, "owned")),
    requires: new Map(needsOf(csv, propertiesOf(csv, undefined))),
    documents: () => [],
  };
}

/** Where all versions share a folder, each CSV goes with the CRDs that have a version which it owns. */
function belongingTo(csv: Document, documents: readonly Document[]): Document[] {
  const crds = crdsAmong(documents);
  const owned = listAt(csv.value, "spec", "customresourcedefinitions", "owned").flatMap(
    (entry) => crds.find((crd) => crd.name === get(entry, "name") && versionNamed(crd, textAt(entry, "version"))) ?? [],
  );
  return [csv, ...uniqueBy(owned, ({ name }) => name).map(({ document }) => document)];
}

function read(tree: Tree, folder: BundleFolder): Bundle {
  const parsed = readDocuments(tree, folder.csvFile);
  const csv = parsed.documents.find(({ value }) => get(value, "kind") === CSV_KIND);
  if (!csv) throw parsed.faults[0]?.error ?? new Unreadable(folder.csvFile, 1, `the file holds no ${CSV_KIND}`);
  const annotations = readSettings(tree, inside(folder.root, "metadata/annotations.yaml"), { asTyped: true });
  const dependencies = metadataWith(tree, folder, "dependencies");
  const properties = propertiesOf(csv, metadataWith(tree, folder, "properties"));
  const annotation = (key: string): Stated | undefined => {
    const text = textAt(annotations?.value, "annotations", key);
    return annotations && text !== undefined ? { text, place: annotations.place("annotations", key) } : undefined;
  };
  const name = textAt(csv.value, "metadata", "name") ?? "";
  const skipRangeAt = ["metadata", "annotations", "olm.skipRange"];
  const isShared = folder.root === folder.csvFile;
  const contents = once(() => {
    const files = filesIn(tree, folder.manifests);
    tree.preload(files);
    return (isShared ? tree.search(files, (text) => declaresCrd(text) && !declaresCsv(text)) : files).map((file) =>
      readDocuments(tree, file),
    );
  });
  const declared = listAt(dependencies?.value, "dependencies").map((dependency, index) =>
    dependencyOf(dependency, (dependencies as Document).place("dependencies", index)),
  );
  return {
    ...offeringOfCsv(csv),
    tree,
    folder,
    csv,
    entry: {
      name,
      replaces: textAt(csv.value, "spec", "replaces") || undefined,
      skips: textsAt(csv.value, "spec", "skips"),
      skipRange: textAt(csv.value, ...skipRangeAt) || undefined,
      place: (key) =>
        key === "skipRange" ? csv.place(...skipRangeAt) : key ? csv.place("spec", key) : csv.place("metadata", "name"),
    },
    packageName: annotation("operators.operatorframework.io.bundle.package.v1") ?? {
      text: packageInName(name),
      place: csv.place("metadata", "name"),
    },
    channels: annotation("operators.operatorframework.io.bundle.channels.v1"),
    defaultChannel: annotation("operators.operatorframework.io.bundle.channel.default.v1")?.text,
    openShift: annotation("com.redhat.openshift.versions"),
    maxOpenShift: maxOpenShiftIn(properties),
    requires: new Map([...needsOf(csv, properties), ...declared]),
    documents: once(() => {
      const all = contents().flatMap(({ documents }) => documents);
      return isShared ? belongingTo(csv, all) : all;
    }),
    faults: () => contents().flatMap(({ faults }) => faults),
  };
}

/** Undefined if the folder holds no bundle. */
export const readBundle = perTreePath((tree: Tree, root: string): Bundle | Unreadable | undefined => {
  const folder = bundleAt(tree, root);
  return folder && orUnreadable(() => read(tree, folder));
});

export const operatorImageOf = ({ csv }: Bundle): string =>
  textAt(csv.value, "metadata", "annotations", "containerImage") ?? "";
