import picomatch from "picomatch";
import { get, listAt, textAt, textsAt } from "../../data/json.ts";
import { resolveIn } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Document } from "../../yaml/document.ts";
import { itemsIn, partOf } from "../../yaml/document.ts";
import type { Manifest } from "../manifest.ts";
import { objectKey, subjectOf } from "../manifest.ts";
import type { Pin, PinnedChart, PinSurroundings } from "./pin.ts";
import { chartRequestOf, folderHere, ociRequestOf } from "./pin.ts";
import { layerInFile, layerInText, layerOfSetting, withVariablesUnknown } from "./values.ts";

export const isApplication = ({ kind, apiVersion }: Manifest): boolean =>
  kind === "Application" && apiVersion.startsWith("argoproj.io/");

const VARIABLE = /\$\{?(ARGOCD_\w+|KUBE_\w+)\}?/g;

function chartOfSource(source: Document, tree: Tree): PinnedChart | string | undefined {
  const [address = "", name, path] = ["repoURL", "chart", "path"].map((key) => textAt(source.value, key));
  const version = partOf(source, "targetRevision");
  // An address with no scheme is a registry's.
  if (name !== undefined) return chartRequestOf(name, version, address.includes("://") ? address : `oci://${address}`);
  if (address.startsWith("oci://")) return ociRequestOf(address, version);
  const here = path === undefined ? undefined : folderHere(tree, path, source.place("path"));
  return here ?? (get(source.value, "helm") ? `its chart ${path} lies in another repository` : undefined);
}

function valuesOfSource(
  source: Document,
  chart: PinnedChart | string,
  tree: Tree,
): Pick<Pin, "layers" | "chartValues" | "unknownValues"> {
  const helm = partOf(source, "helm");
  const folder = typeof chart === "object" && "folder" in chart ? chart.folder : undefined;
  const [layers, chartValues, unknownValues]: [Document[], string[], string[]] = [[], [], []];
  for (const written of textsAt(helm.value, "valueFiles")) {
    const [, fromTop] = /^(?:\$[\w-]+)?\/(.*)/.exec(written) ?? [];
    const path =
      fromTop === undefined ? (folder === undefined ? undefined : resolveIn(folder, written)) : resolveIn("", fromTop);
    const files = path?.includes("*")
      ? tree.paths().filter((file) => picomatch.isMatch(file, path, { noextglob: true }))
      : [path];
    const found = files.flatMap((file) => layerInFile(tree, file) ?? []);
    layers.push(...found);
    if (fromTop === undefined && folder === undefined && !written.includes("://")) chartValues.push(written);
    else if (found.length === 0 && get(helm.value, "ignoreMissingValueFiles") !== true)
      unknownValues.push(`the file ${written}`);
  }
  const inline = get(helm.value, "valuesObject") ? partOf(helm, "valuesObject") : layerInText(partOf(helm, "values"));
  if (inline) layers.push(inline);
  else unknownValues.push("its values, which don't parse");
  for (const parameter of itemsIn(helm, "parameters")) {
    const setting = layerOfSetting(
      textAt(parameter.value, "name") ?? "",
      partOf(parameter, "value"),
      layers,
      get(parameter.value, "forceString") === true,
    );
    layers.push(withVariablesUnknown(setting, VARIABLE));
  }
  unknownValues.push(
    ...listAt(helm.value, "fileParameters").map((parameter) => `the file ${textAt(parameter, "path")}`),
  );
  return { layers, chartValues, unknownValues };
}

/** One for each of its sources that is a chart. */
export function argoPins(application: Manifest, { tree }: PinSurroundings): Pin[] {
  const several = itemsIn(application, "spec", "sources");
  return (several.length > 0 ? several : [partOf(application, "spec", "source")]).flatMap((source): Pin[] => {
    const chart = chartOfSource(source, tree);
    if (chart === undefined) return [];
    const isOn = (key: string): boolean => get(source.value, "helm", key) === true;
    const which = several.length > 1 ? (textAt(source.value, "chart") ?? textAt(source.value, "path")) : "";
    return [
      {
        tool: "Argo CD",
        subject: subjectOf(application),
        key: `${objectKey(application)} ${which}`,
        document: source,
        chart,
        release: {
          name: textAt(source.value, "helm", "releaseName") ?? application.name,
          namespace: textAt(application.value, "spec", "destination", "namespace") ?? "default",
        },
        ...valuesOfSource(source, chart, tree),
        manner: {
          hasRelease: false,
          crds: isOn("skipCrds") ? "left out" : "upgraded",
          prunes: get(application.value, "spec", "syncPolicy", "automated", "prune") === true,
          takesOwnership: true,
          skipsSchema: isOn("skipSchemaValidation"),
          skipsHooks: false,
        },
        patches: [],
      },
    ];
  });
}
