import { get, objectAt, textAt, textsAt } from "../../data/json.ts";
import { folderOf, inside, resolveIn } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { readIfAble } from "../../tree/tree.ts";
import type { Document } from "../../yaml/document.ts";
import { itemsIn, partOf } from "../../yaml/document.ts";
import { USUAL_RELEASE } from "../helm/context.ts";
import { settingsIn } from "../kustomize/settings.ts";
import type { Pin } from "./pin.ts";
import { chartRequestOf, folderHere } from "./pin.ts";
import { layerInFile } from "./values.ts";

function valuesOfEntry(tree: Tree, entry: Document): Pick<Pin, "layers" | "unknownValues"> {
  const inFile = (written: string): Document | string =>
    layerInFile(tree, resolveIn(folderOf(entry.file), written)) ?? `the file ${written}`;
  const [main, inline] = [[textAt(entry.value, "valuesFile") ?? []].flat().map(inFile), partOf(entry, "valuesInline")];
  const merge = textAt(entry.value, "valuesMerge");
  const own =
    merge === "merge" ? [inline, ...main] : merge === "replace" && inline.value ? [inline] : [...main, inline];
  const all = [...own, ...textsAt(entry.value, "additionalValuesFiles").map(inFile)];
  return {
    layers: all.filter((layer) => typeof layer !== "string"),
    unknownValues: all.filter((layer) => typeof layer === "string"),
  };
}

/** The entries of a kustomization's `helmCharts`. */
export function inflatedPins(tree: Tree, file: string): Pin[] {
  const { settings } = settingsIn(tree, file);
  const home = resolveIn(folderOf(file), textAt(settings.value, "helmGlobals", "chartHome") ?? "charts") ?? "";
  return itemsIn(settings, "helmCharts").map((entry) => {
    const [name = "", repository, version, releaseName] = ["name", "repo", "version", "releaseName"].map((key) =>
      textAt(entry.value, key),
    );
    const local = [`${name}-${version}/${name}`, name]
      .map((path) => folderHere(tree, inside(home, path), entry.place("name")))
      .find(Boolean);
    const isOn = (key: string): boolean => get(entry.value, key) === true;
    return {
      tool: "kustomize",
      subject: { name: releaseName ?? name },
      key: `${file} ${releaseName ?? name}`,
      document: entry,
      chart: local ?? chartRequestOf(name, partOf(entry, "version"), repository ?? ""),
      release: {
        name: releaseName ?? USUAL_RELEASE.name,
        namespace: textAt(entry.value, "namespace") ?? textAt(settings.value, "namespace") ?? USUAL_RELEASE.namespace,
      },
      ...valuesOfEntry(tree, entry),
      chartValues: [],
      manner: {
        hasRelease: false,
        crds: isOn("includeCRDs") ? "upgraded" : "left out",
        prunes: false,
        takesOwnership: true,
        skipsSchema: false,
        skipsHooks: isOn("skipHooks"),
      },
      patches: itemsIn(settings, "patches").map((patch) => {
        const path = resolveIn(folderOf(file), textAt(patch.value, "path") ?? "");
        return get(patch.value, "path") && path
          ? { ...patch, value: { ...objectAt(patch.value), patch: readIfAble(tree, path) ?? "" } }
          : patch;
      }),
    };
  });
}
