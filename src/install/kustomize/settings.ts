// Reads a kustomization as kustomize does: its keys in any letter case, and nothing unknown or of the wrong type.

import { perTreePath } from "../../data/cache.ts";
import { Refused } from "../../data/errors.ts";
import type { DataPath, Json } from "../../data/json.ts";
import { entriesOf, get, isList, isObject, listAt, objectAt, textAt, without } from "../../data/json.ts";
import { dotted } from "../../data/path.ts";
import { listed } from "../../data/words.ts";
import type { Objection } from "../../schema/validate.ts";
import { folderOf, inside, KUSTOMIZATION_FILES } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Document } from "../../yaml/document.ts";
import { readDocuments, topOf } from "../../yaml/document.ts";

/** A list of one form stands for a list of such values. */
type SettingForm =
  | "text"
  | "number"
  | "switch"
  | "pairs"
  | "anything"
  | readonly [SettingForm]
  | { readonly [field: string]: SettingForm };

const all = (form: SettingForm, names: string): Record<string, SettingForm> =>
  Object.fromEntries(names.split(" ").map((name) => [name, form]));

const TYPE = all("text", "group version kind");
const FIELD_SPEC = { ...TYPE, path: "text", create: "switch" } as const;
const SELECTOR = { ...TYPE, ...all("text", "name namespace annotationSelector labelSelector") };
const PATCH = { ...all("text", "path patch"), target: SELECTOR, options: "anything" } as const;
const IMAGE = all("text", "name newName tagSuffix newTag digest");
const OPTIONS = { ...all("pairs", "labels annotations"), ...all("switch", "disableNameSuffixHash immutable") };
const GENERATOR = {
  ...all("text", "namespace name behavior env"),
  ...all(["text"], "literals files envs"),
  options: OPTIONS,
};
const FIELD_OPTIONS = { ...all("text", "delimiter encoding"), index: "number", create: "switch" } as const;

const KUSTOMIZATION: SettingForm = {
  ...all("text", "apiVersion kind namePrefix nameSuffix namespace"),
  ...all("pairs", "openapi commonLabels commonAnnotations"),
  ...all(
    ["text"],
    "resources components crds bases patchesStrategicMerge configurations generators transformers validators buildMetadata",
  ),
  helmGlobals: "anything",
  sortOptions: { order: "text", legacySortOptions: "anything" },
  ...all(["anything"], "helmCharts helmChartInflationGenerator"),
  ...all([PATCH], "patches patchesJson6902"),
  ...all([IMAGE], "images imageTags"),
  metadata: { ...all("text", "name namespace"), ...all("pairs", "labels annotations") },
  labels: [
    {
      pairs: "pairs",
      ...all("switch", "includeSelectors includeTemplates"),
      fields: [FIELD_SPEC],
    },
  ],
  replicas: [{ name: "text", count: "number" }],
  vars: [
    { name: "text", objref: { ...TYPE, ...all("text", "apiVersion name namespace") }, fieldref: { fieldPath: "text" } },
  ],
  replacements: [
    {
      ...all("text", "path sourceValue"),
      source: { ...TYPE, ...all("text", "name namespace fieldPath"), options: FIELD_OPTIONS },
      targets: [{ select: SELECTOR, reject: [SELECTOR], fieldPaths: ["text"], options: FIELD_OPTIONS }],
    },
  ],
  configMapGenerator: [GENERATOR],
  secretGenerator: [{ ...GENERATOR, type: "text" }],
  generatorOptions: OPTIONS,
};

const CONFIGURATION: SettingForm = {
  ...all(
    [FIELD_SPEC],
    "namePrefix nameSuffix namespace commonLabels labels templateLabels commonAnnotations varReference images replicas",
  ),
  nameReference: [{ ...TYPE, fieldSpecs: [FIELD_SPEC] }],
};

const SCALARS = {
  text: ["string", "text"],
  number: ["number", "a number"],
  switch: ["boolean", "true or false"],
} as const;

/** The value with its keys spelt as the forms spell them. What doesn't fit is added to `faults`. */
function respelt(form: SettingForm, value: Json, path: DataPath, faults: Objection[]): Json {
  const whole = form === CONFIGURATION ? "a configuration" : "a kustomization";
  const refuse = (wanted: string): Json => {
    const advice = wanted === "text" && typeof value !== "object" ? ": put it in quotes" : "";
    faults.push({ path, reason: `${dotted(path) || whole} has to be ${wanted}${advice}` });
    return value;
  };
  if (form === "anything") return value;
  if (value === null) return typeof path.at(-1) === "number" && form === "text" ? "" : value;
  if (typeof form === "string" && form !== "pairs")
    return typeof value === SCALARS[form][0] ? value : refuse(SCALARS[form][1]);
  if (Array.isArray(form))
    return isList(value)
      ? value.map((item, index) => respelt(form[0], item, [...path, index], faults))
      : refuse("a list");
  if (!isObject(value)) return refuse("a mapping");
  const fields = entriesOf(value).map(([key, item]) => {
    const [name, inner] =
      form === "pairs"
        ? [key, "text" as const]
        : (Object.entries(form).find(([known]) => known.toLowerCase() === key.toLowerCase()) ?? [key]);
    if (!inner) faults.push({ path: [...path, key], reason: `${dotted(path) || whole} has no field ${key}` });
    return [name, respelt(inner ?? "anything", item, [...path, key], faults)];
  });
  return Object.fromEntries(fields);
}

const API_VERSIONS = {
  Kustomization: "kustomize.config.k8s.io/v1beta1",
  Component: "kustomize.config.k8s.io/v1alpha1",
};

function* faultsOfWhole(tree: Tree, { file, value }: Document): Iterable<Objection> {
  const [kind = "Kustomization", apiVersion] = [textAt(value, "kind") || undefined, textAt(value, "apiVersion")];
  const wanted = textAt(API_VERSIONS, kind);
  if (!wanted) yield { path: ["kind"], reason: `its kind is ${kind}, and neither Kustomization nor Component` };
  else if (apiVersion && apiVersion !== wanted)
    yield { path: ["apiVersion"], reason: `the apiVersion of a ${kind} is ${wanted}` };
  if (entriesOf(without(objectAt(value), ["kind", "apiVersion"])).every(([, item]) => item === null || item === ""))
    yield { path: [], reason: "it is empty" };
  if (get(value, "sortOptions") && !["fifo", "legacy"].includes(textAt(value, "sortOptions", "order") ?? ""))
    yield { path: ["sortOptions"], reason: "sortOptions.order has to be fifo or legacy" };
  for (const [index, patch] of listAt(value, "patchesJson6902").entries())
    if (!get(patch, "target", "name"))
      yield { path: ["patchesJson6902", index], reason: "a JSON patch needs the name of its target" };
  const twins = KUSTOMIZATION_FILES.filter((name) => tree.id(inside(folderOf(file), name)));
  if (twins.length > 1) yield { path: [], reason: `its folder has ${listed(twins)}` };
}

export interface KustomizeSettings {
  readonly settings: Document;
  /** Why kustomize refuses it, though it parses. */
  readonly refusals: readonly Refused[];
}

const refusalsIn = (written: Document, faults: readonly Objection[]): Refused[] =>
  faults.map(({ path, reason }) => new Refused(written.file, written.place(...path)().line, reason));

/** A file under `configurations`, which is read as strictly. */
export function configurationIn(written: Document): KustomizeSettings {
  const faults: Objection[] = [];
  const settings = { ...written, value: respelt(CONFIGURATION, written.value, [], faults) };
  return { settings, refusals: refusalsIn(written, faults) };
}

export const settingsIn = perTreePath((tree: Tree, file: string): KustomizeSettings => {
  const [written = { file, value: {}, place: () => topOf(file) }] = readDocuments(tree, file).documents;
  const faults: Objection[] = [];
  const settings = { ...written, value: respelt(KUSTOMIZATION, written.value, [], faults) };
  // A project may fill in placeholders before it runs kustomize.
  const certain = faults.filter(({ path }) => !/\$\{|\{\{/.test(written.place(...path)().quote ?? ""));
  return { settings, refusals: refusalsIn(written, [...certain, ...faultsOfWhole(tree, settings)]) };
});
