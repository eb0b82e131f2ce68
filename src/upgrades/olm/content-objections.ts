// What the Operator Framework's validators refuse in a bundle's other files, and between them and its CSV.

import { gzipSync } from "node:zlib";
import { repeated, unique } from "../../data/collections.ts";
import { get, listAt, textAt } from "../../data/json.ts";
import { listed } from "../../data/words.ts";
import type { Bundle } from "../../install/bundle/bundle.ts";
import { crdsOf, metadataWith } from "../../install/bundle/bundle.ts";
import { CSV_KIND } from "../../install/bundle/layout.ts";
import { manifestsOf, titleOf } from "../../install/manifest.ts";
import { versionNamed } from "../../kubernetes/crd.ts";
import { inside, nameOf } from "../../tree/paths.ts";
import { readIfAble } from "../../tree/tree.ts";
import { itemsIn, readSettings } from "../../yaml/document.ts";
import type { PlacedObjection } from "../objection.ts";
import { openShiftClaim } from "./platforms.ts";
import { parseRange, RANGE_HELP } from "./range.ts";

const LARGEST_BUNDLE = 2 ** 20;
const SUPPORTED_KINDS = new Set(
  `ClusterServiceVersion CustomResourceDefinition Secret ConfigMap Service ServiceAccount Role RoleBinding ClusterRole ClusterRoleBinding
  PrometheusRule ServiceMonitor PodMonitor PodDisruptionBudget PriorityClass VerticalPodAutoscaler NetworkPolicy
  ConsoleYAMLSample ConsoleQuickStart ConsoleCLIDownload ConsoleLink ConsolePlugin`.split(/\s+/),
);
const DEPENDENCY_FIELDS = new Map([
  ["olm.gvk", ["group", "version", "kind"]],
  ["olm.package", ["packageName", "version"]],
  ["olm.label", ["label"]],
  ["olm.constraint", []],
]);

function* ownershipObjections(bundle: Bundle): Iterable<PlacedObjection> {
  const crds = crdsOf(bundle);
  const owned = itemsIn(bundle.csv, "spec", "customresourcedefinitions", "owned");
  for (const { value, place } of owned) {
    const [name, version, kind] = ["name", "version", "kind"].map((key) => textAt(value, key));
    const crd = crds.find((one) => one.name === name && versionNamed(one, version));
    if (!crd)
      yield [
        place(),
        `the CSV owns ${name} ${version}, which isn't in the bundle`,
        "Add the CRD at that version, or stop listing it as owned.",
      ];
    else if (crd.kind !== kind) yield [place("kind"), `the CSV owns ${name} as ${kind}, and its kind is ${crd.kind}`];
  }
  for (const { name, document } of crds.filter((crd) => !owned.some(({ value }) => get(value, "name") === crd.name)))
    yield [
      document.place("metadata", "name"),
      `the CRD ${name} is in the bundle, and the CSV doesn't own it`,
      "List it under customresourcedefinitions.owned, or take it out of the bundle.",
    ];
  for (const [, { name, document }] of repeated(crds, (crd) => crd.name))
    yield [document.place("metadata", "name"), `the CRD ${name} is in the bundle twice`];
}

function* objectObjections({ csv, documents }: Bundle): Iterable<PlacedObjection> {
  const accounts = listAt(csv.value, "spec", "install", "spec", "deployments").map((deployment) =>
    textAt(deployment, "spec", "template", "spec", "serviceAccountName"),
  );
  for (const object of manifestsOf(documents()).filter(({ isDerived }) => !isDerived)) {
    if (!SUPPORTED_KINDS.has(object.kind))
      yield [
        object.place("kind"),
        `OLM doesn't install ${titleOf(object)}: bundles can't hold that kind`,
        "Have the operator create the object.",
      ];
    if (object.kind === "ServiceAccount" && accounts.includes(object.name))
      yield [
        object.place("metadata", "name"),
        `it holds ${titleOf(object)}, which OLM also makes from the CSV`,
        "Take the ServiceAccount out of the bundle.",
      ];
    if (object.kind === CSV_KIND && object.value !== csv.value)
      yield [object.place("kind"), `it holds a second CSV, in ${nameOf(object.file)}`];
  }
}

function* dependencyObjections({ tree, folder }: Bundle): Iterable<PlacedObjection> {
  const dependencies = metadataWith(tree, folder, "dependencies");
  for (const { value, place } of dependencies ? itemsIn(dependencies, "dependencies") : []) {
    const type = textAt(value, "type") ?? "";
    const lacking = DEPENDENCY_FIELDS.get(type)?.filter((field) => !textAt(value, "value", field));
    const range = type === "olm.package" ? textAt(value, "value", "version") : undefined;
    if (!lacking) yield [place("type"), `a dependency has the unknown type ${type}`];
    else if (lacking.length > 0) yield [place("value"), `a dependency of the type ${type} has no ${listed(lacking)}`];
    else if (range && !parseRange(range))
      yield [place("value", "version"), `the range ${range} of a dependency doesn't parse`, RANGE_HELP];
  }
}

export function* contentObjections(bundle: Bundle): Iterable<PlacedObjection> {
  const { tree, openShift } = bundle;
  if (openShift && !openShiftClaim(bundle))
    yield [openShift.place, `${openShift.text} isn't an OpenShift range`, "Write v4.12, =v4.12 or v4.12-v4.16."];
  if (bundle.faults().length === 0) yield* ownershipObjections(bundle);
  yield* objectObjections(bundle);
  yield* dependencyObjections(bundle);
  const text = unique(bundle.documents().map(({ file }) => file))
    .map((file) => readIfAble(tree, file))
    .join("");
  if (text.length > LARGEST_BUNDLE && gzipSync(text).length > LARGEST_BUNDLE)
    yield [bundle.place, "it is larger than 1 MiB when compressed", "Shorten the CRDs' descriptions."];
}

const ANNOTATIONS = ["mediatype", "manifests", "metadata", "package", "channels"].map(
  (name) => `operators.operatorframework.io.bundle.${name}.v1`,
);
const CSV_FIELDS = [["apiVersion"], ["spec", "displayName"], ["spec", "install", "strategy"]];

/** Fields that every bundle needs. A build may fill them in, so they only count if the bundle before had them. */
export function* omissionsOf({ tree, folder, csv }: Bundle): Iterable<PlacedObjection> {
  const file = inside(folder.root, "metadata/annotations.yaml");
  const annotations = readSettings(tree, file, { asTyped: true });
  for (const key of ANNOTATIONS)
    if (!textAt(annotations?.value, "annotations", key))
      yield [annotations?.place("annotations") ?? csv.place(), `it lacks the annotation ${key}`];
  for (const path of CSV_FIELDS)
    if (!textAt(csv.value, ...path)) yield [csv.place(...path), `the CSV has no ${path.join(".")}`];
}
