import { createHash } from "node:crypto";
import type { Json } from "../../data/json.ts";
import { get, textAt, textsAt } from "../../data/json.ts";
import { withoutMarks } from "../../data/marks.ts";
import type { ChartRequest } from "../../model/supplies.ts";
import { folderOf, isDataFile, isKustomization, nameOf } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { readIfAble } from "../../tree/tree.ts";
import type { Document, Stated } from "../../yaml/document.ts";
import { itemsIn, partOf } from "../../yaml/document.ts";
import type { Manifest } from "../manifest.ts";
import { objectKey, subjectOf } from "../manifest.ts";
import { hasMark, markOf } from "../unknown.ts";
import type { Pin, PinnedChart, PinSurroundings } from "./pin.ts";
import { chartRequestOf, folderHere, ociRequestOf } from "./pin.ts";
import { layerInFile, layerInText, layerOfSetting, withVariablesUnknown } from "./values.ts";

export const isHelmRelease = ({ kind, apiVersion }: Manifest): boolean =>
  kind === "HelmRelease" && apiVersion.startsWith("helm.toolkit.fluxcd.io/");

const VARIABLE = /(?<!\$)\$\{(\w+)[^}]*\}/g;

const LONGEST_NAME = 53;

const shortened = (name: string): string =>
  name.length > LONGEST_NAME
    ? `${name.slice(0, 40)}-${createHash("sha256").update(name).digest("hex").slice(0, 12)}`
    : name;

function referredBy(object: Manifest, reference: Json | undefined, { find }: PinSurroundings): Manifest | undefined {
  return find(
    textAt(reference, "kind") ?? "",
    textAt(reference, "name") ?? "",
    textAt(reference, "namespace") ?? object.namespace,
  );
}

/** `spec` is a HelmChart's, or a HelmRelease's template for one. */
function chartOfSpec(object: Manifest, spec: Document, around: PinSurroundings): PinnedChart | string {
  const [name = "", reference] = [textAt(spec.value, "chart"), get(spec.value, "sourceRef")];
  if (get(reference, "kind") !== "HelmRepository")
    return folderHere(around.tree, name, spec.place("chart")) ?? `its chart ${name} lies in another repository`;
  const address = textAt(referredBy(object, reference, around)?.value, "spec", "url") ?? "";
  return chartRequestOf(name, partOf(spec, "version"), address);
}

function chartOfArtifact(source: Manifest): ChartRequest {
  const reference = partOf(source, "spec", "ref");
  // In Flux's order of precedence.
  const key = ["digest", "semver", "tag"].find((field) => textAt(reference.value, field)) ?? "tag";
  const request = ociRequestOf(
    textAt(source.value, "spec", "url") ?? "",
    partOf(reference, key === "digest" ? "tag" : key),
  );
  const digest =
    key === "digest"
      ? textAt(reference.value, key)
      : request.exact || key === "semver"
        ? undefined
        : request.range || "latest";
  return { ...request, digest, place: request.exact ? request.place : reference.place(key) };
}

function chartOfRelease(release: Manifest, around: PinSurroundings): PinnedChart | string {
  const reference = get(release.value, "spec", "chartRef");
  if (!reference) return chartOfSpec(release, partOf(release, "spec", "chart", "spec"), around);
  const source = referredBy(release, reference, around);
  if (source?.kind === "OCIRepository") return chartOfArtifact(source);
  if (source?.kind === "HelmChart") return chartOfSpec(source, partOf(source, "spec"), around);
  return `its chart comes from the ${textAt(reference, "kind")} ${textAt(reference, "name")}, which ${source ? "upgate doesn't read" : "isn't in the repository"}`;
}

/** A text that a generator took from a file is that file. */
function layerInConfigMap(text: Document, key: string, tree: Tree): Document | undefined {
  const beside = text.value === null ? [] : tree.under(folderOf(text.file)).filter(isDataFile);
  const file = isKustomization(text.file)
    ? [...beside.filter((path) => nameOf(path) === key), ...beside].find(
        (path) => readIfAble(tree, path) === text.value,
      )
    : undefined;
  return text.value === null ? undefined : (layerInFile(tree, file) ?? layerInText(text));
}

function valuesOfRelease(release: Manifest, around: PinSurroundings): Pick<Pin, "layers" | "unknownValues"> {
  const [layers, settings, unknownValues]: [Document[], [string, Document][], string[]] = [[], [], []];
  for (const entry of itemsIn(release, "spec", "valuesFrom")) {
    const [kind, name, path, key = "values.yaml"] = ["kind", "name", "targetPath", "valuesKey"].map((field) =>
      textAt(entry.value, field),
    );
    const source = kind === "ConfigMap" ? around.find(kind, name ?? "", release.namespace) : undefined;
    const text = source && partOf(source, "data", key);
    const layer = text && path === undefined ? layerInConfigMap(text, key, around.tree) : undefined;
    const unknown = {
      construct: `the ${kind} ${name}`,
      file: entry.file,
      line: 1,
      truth: "likely",
      draws: [],
    } as const;
    if (path !== undefined)
      settings.push([
        path,
        text && text.value !== null ? text : { ...entry, value: markOf(`${kind} ${name} ${key}`, unknown) },
      ]);
    else if (layer) layers.push(layer);
    else unknownValues.push(unknown.construct);
  }
  layers.push(partOf(release, "spec", "values"));
  for (const [path, text] of settings) layers.push(layerOfSetting(path, text, layers));
  return { layers, unknownValues };
}

/** `variables` are those that a Flux Kustomization spells out. */
export function fluxPin(object: Manifest, around: PinSurroundings, variables: Json = {}): Pin {
  const release = { ...object, ...withVariablesUnknown(object, VARIABLE, variables) };
  const spec = partOf(release, "spec");
  const isOn = (section: string, key: string): boolean => get(spec.value, section, key) === true;
  const target = textAt(spec.value, "targetNamespace");
  const name = shortened(textAt(spec.value, "releaseName") ?? (target ? `${target}-${release.name}` : release.name));
  const namespace = target ?? release.namespace ?? "default";
  const chart = chartOfRelease(release, around);
  const stated = (text: string | undefined, ...keys: string[]): Stated => ({
    text: withoutMarks(text ?? ""),
    place: spec.place(keys.find((key) => get(spec.value, key) !== undefined) ?? "chart"),
  });
  const isNamedChart =
    typeof chart === "object" &&
    "name" in chart &&
    get(spec.value, "upgrade", "chartNameChangeStrategy") !== "InPlaceUpdate";
  const { layers, unknownValues } = valuesOfRelease(release, around);
  const skipsCrds = get(spec.value, "install", "crds") === "Skip" || isOn("install", "skipCRDs");
  return {
    tool: "Flux",
    subject: subjectOf(object),
    key: objectKey(object),
    document: object,
    chart: typeof chart === "object" && "range" in chart && hasMark(chart.range) ? "its version is a variable" : chart,
    release: { name, namespace },
    identity: {
      releaseName: stated(name, "releaseName", "targetNamespace"),
      targetNamespace: stated(namespace, "targetNamespace"),
      storageNamespace: stated(textAt(spec.value, "storageNamespace") ?? release.namespace, "storageNamespace"),
      ...(isNamedChart && { chart: { text: chart.name, place: chart.place } }),
    },
    layers: layers.map((layer) => withVariablesUnknown(layer, VARIABLE, variables)),
    chartValues: textsAt(spec.value, "chart", "spec", "valuesFiles"),
    unknownValues,
    manner: {
      hasRelease: true,
      crds:
        get(spec.value, "upgrade", "crds") === "CreateReplace" ? "upgraded" : skipsCrds ? "left out" : "installed once",
      prunes: true,
      takesOwnership: !isOn("upgrade", "disableTakeOwnership"),
      skipsSchema: isOn("upgrade", "disableSchemaValidation"),
      skipsHooks: isOn("upgrade", "disableHooks"),
    },
    patches: itemsIn(spec, "postRenderers").flatMap((renderer) => itemsIn(renderer, "kustomize", "patches")),
  };
}
