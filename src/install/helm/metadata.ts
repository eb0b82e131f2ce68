// What Helm refuses in a Chart.yaml as it loads it.

import { repeated } from "../../data/collections.ts";
import { isFilledInLater } from "../../data/conventions.ts";
import { Refused } from "../../data/errors.ts";
import type { DataPath, Json } from "../../data/json.ts";
import { entriesOf, get, isList, isObject, listAt, textAt } from "../../data/json.ts";
import { dotted } from "../../data/path.ts";
import type { Objection } from "../../schema/validate.ts";
import { nameOf } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Document } from "../../yaml/document.ts";
import { readDocuments } from "../../yaml/document.ts";
import { hasMark } from "../unknown.ts";
import { parseHelmVersion, satisfiesConstraint } from "./constraints.ts";
import { CHART_FILE } from "./layout.ts";

type MetadataForm =
  "text" | "texts" | "switch" | "list" | "mapping of texts" | { readonly [field: string]: MetadataForm };

const texts = (names: string): Record<string, MetadataForm> =>
  Object.fromEntries(names.split(" ").map((name) => [name, "text"]));

/** An object stands for a list of such objects. */
const FIELDS: Readonly<Record<string, MetadataForm>> = {
  ...texts("name home version description icon apiVersion condition tags appVersion kubeVersion type"),
  sources: "texts",
  keywords: "texts",
  deprecated: "switch",
  annotations: "mapping of texts",
  maintainers: texts("name email url"),
  dependencies: {
    ...texts("name version repository condition alias"),
    tags: "texts",
    enabled: "switch",
    "import-values": "list",
  },
};

/** Helm reads its fields in any letter case. */
function respelt(fields: Readonly<Record<string, MetadataForm>>, value: Json): Json {
  if (!isObject(value)) return value;
  const entries = entriesOf(value).map(([key, item]) => {
    const [name = key, form] =
      Object.entries(fields).find(([known]) => known.toLowerCase() === key.toLowerCase()) ?? [];
    return [name, typeof form === "object" && isList(item) ? item.map((inner) => respelt(form, inner)) : item];
  });
  return Object.fromEntries(entries);
}

export const asMetadata = (document: Document): Document => ({ ...document, value: respelt(FIELDS, document.value) });

const isText = (value: Json): boolean => value === null || typeof value !== "object";

function* formObjections(
  fields: Readonly<Record<string, MetadataForm>>,
  value: Json,
  path: DataPath,
): Iterable<Objection> {
  for (const [key, form] of Object.entries(fields)) {
    const [field, at] = [get(value, key) ?? null, [...path, key]];
    const refuse = (where: DataPath, wanted: string): Objection => ({
      path: where,
      reason: `${dotted(where)} has to be ${wanted}`,
    });
    if (field === null) continue;
    if (form === "text") yield* isText(field) ? [] : [refuse(at, "text")];
    else if (form === "switch") yield* typeof field === "boolean" ? [] : [refuse(at, "true or false")];
    else if (form === "mapping of texts") {
      if (!isObject(field)) yield refuse(at, "a mapping");
      for (const [name, text] of entriesOf(field)) if (!isText(text)) yield refuse([...at, name], "text");
    } else if (!isList(field)) yield refuse(at, "a list");
    else
      for (const [index, item] of field.entries()) {
        if (form === "texts" && !isText(item)) yield refuse([...at, index], "text");
        if (typeof form === "object")
          yield* isObject(item) ? formObjections(form, item, [...at, index]) : [refuse([...at, index], "a mapping")];
      }
  }
}

function* dependencyObjections(metadata: Json): Iterable<Objection> {
  const entries = [...listAt(metadata, "dependencies").entries()];
  for (const [index, entry] of entries)
    if (!/^[\w-]*$/.test(textAt(entry, "alias") ?? ""))
      yield {
        path: ["dependencies", index, "alias"],
        reason: "an alias may only have letters, digits, dashes and underscores",
      };
  const nameIn = ([, entry]: [number, Json]): string | undefined => textAt(entry, "alias") || textAt(entry, "name");
  for (const [, second] of repeated(entries, nameIn))
    yield { path: ["dependencies", second[0]], reason: `the dependency ${nameIn(second)} is listed twice` };
}

function takesNoCluster(range: string): boolean {
  try {
    satisfiesConstraint(range, "1.0.0");
    return false;
  } catch {
    return true;
  }
}

function* identityObjections(metadata: Json, isSubchart: boolean): Iterable<Objection> {
  const [name, version, type, range] = ["name", "version", "type", "kubeVersion"].map((key) => textAt(metadata, key));
  const isOpen = (text: string): boolean => hasMark(text) || isFilledInLater(text);
  if (!name) yield { path: ["name"], reason: "the chart has no name" };
  else if (/\/|^\.\.?$/.test(name) && !isOpen(name)) yield { path: ["name"], reason: `the name ${name} is a path` };
  if (!version) yield { path: ["version"], reason: "the chart has no version" };
  else if (!parseHelmVersion(version) && !isOpen(version))
    yield { path: ["version"], reason: `the version ${version} isn't SemVer` };
  // Helm picks its loader by the top chart alone.
  if (!isSubchart && !/^(v[123])?$/.test(textAt(metadata, "apiVersion") ?? ""))
    yield { path: ["apiVersion"], reason: "its apiVersion is neither v1 nor v2" };
  if (type && type !== "application" && type !== "library" && !hasMark(type) && !/[${]/.test(type))
    yield { path: ["type"], reason: `the type ${type} is neither application nor library` };
  if (range && !isOpen(range) && takesNoCluster(range))
    yield { path: ["kubeVersion"], reason: `the kubeVersion ${range} is no range, so no cluster meets it` };
}

/** Helm hands a subchart what lies under its name, which has to be a mapping. */
export function subchartValueRefusals(values: Document, names: readonly string[]): Refused[] {
  return names
    .filter(
      (name) =>
        get(values.value, name) !== undefined &&
        !isObject(get(values.value, name)) &&
        !hasMark(get(values.value, name)),
    )
    .map(
      (name) =>
        new Refused(values.file, values.place(name)().line, `the values of the subchart ${name} have to be a mapping`),
    );
}

/** `metadata` has its numbers as they were typed. A file that doesn't parse has been refused for that already. */
export function metadataRefusals(tree: Tree, metadata: Document, isSubchart: boolean): Refused[] {
  const {
    documents: [parsed],
    faults,
  } = readDocuments(tree, metadata.file);
  if (faults.length > 0 || nameOf(metadata.file) !== CHART_FILE) return [];
  const objections = [
    ...formObjections(FIELDS, respelt(FIELDS, parsed?.value ?? {}), []),
    ...identityObjections(metadata.value, isSubchart),
    ...dependencyObjections(metadata.value),
  ];
  return objections.map(({ path, reason }) => new Refused(metadata.file, metadata.place(...path)().line, reason));
}
