// The three kinds of catalog template, each as the packages that it renders to.

import { groupBy } from "../../data/collections.ts";
import { get, isEmpty, textAt } from "../../data/json.ts";
import { nameOf } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Document } from "../../yaml/document.ts";
import { itemsIn } from "../../yaml/document.ts";
import type { PlacedObjection } from "../objection.ts";
import { packageNameOf, schemaOfBlob } from "./blob-fields.ts";
import { readBlobs } from "./blobs.ts";
import type { ImageReference } from "./image-versions.ts";
import { renderedVersions } from "./image-versions.ts";
import type { PackageSource } from "./package-graph.ts";
import { keyLike, readSemverTemplate } from "./semver-template.ts";
import { substituted } from "./substitutes.ts";
import { refusalsFor } from "./validate-blobs.ts";

export interface TemplatePackage {
  readonly source: PackageSource;
  /** Empty where only the images know. */
  readonly packageName: string;
  /** Images whose version is hidden behind a digest. */
  readonly hidden: readonly ImageReference[];
  /** Without those versions, the graph itself is unknown. */
  readonly isPartial: boolean;
}

export const SEMVER_TEMPLATE = "olm.semver";
export const BASIC_TEMPLATE = "olm.template.basic";
const SUBSTITUTES_TEMPLATE = "olm.template.substitutes";
export const NAMES_TEMPLATE = /olm\.(semver|template\.(basic|substitutes))/;

export const schemaInAnyCase = ({ value }: Document): string | undefined => textAt(value, keyLike(value, "schema"));

export const isTemplate = (document: Document): boolean =>
  [SEMVER_TEMPLATE, BASIC_TEMPLATE, SUBSTITUTES_TEMPLATE].includes(schemaInAnyCase(document) ?? "");

/** The OpenShift version that a catalog is for, by its folder or file. */
export function platformOf(path: string): string | undefined {
  return /(?:^|[/-])(v?\d+\.\d+)(?=$|\/|\.[a-z])/.exec(path)?.[1];
}

export const graphNameOf = (name: string, home: string): string =>
  platformOf(home) ? `${name}@${platformOf(home)}` : name;

/** opm takes a basic template's bundles from their images, and refuses one that says more. */
function* spelledOutBundles(blobs: readonly Document[]): Iterable<PlacedObjection> {
  for (const blob of blobs.filter((one) => schemaOfBlob(one) === "olm.bundle")) {
    const extra = ["package", "properties", "relatedImages"].find((key) => !isEmpty(get(blob.value, key) || undefined));
    if (extra)
      yield [
        blob.place(extra),
        `the template's bundle ${textAt(blob.value, "image")} has ${extra}`,
        "In a basic template, a bundle has only a schema, an image and a name.",
      ];
  }
}

export function readTemplate(tree: Tree, document: Document): TemplatePackage[] {
  const [home, schema] = [document.file, schemaInAnyCase(document)];
  const rendered = renderedVersions(tree, home);
  if (schema === SEMVER_TEMPLATE) {
    const image = /image"?: *"?(\S+)/i.exec(JSON.stringify(document.value))?.[1]?.split('"')[0];
    const name = /([\w.-]+?)(-bundle)?[:@]/.exec(nameOf(image ?? ""))?.[1] ?? nameOf(home);
    const { source, hidden } = readSemverTemplate(document, graphNameOf(name, home), rendered);
    return [{ source, packageName: "", hidden, isPartial: hidden.length > 0 }];
  }
  const blobs = itemsIn(document, "entries");
  const first = blobs.map(packageNameOf).find(Boolean) ?? nameOf(home);
  return [...groupBy(blobs, (blob) => packageNameOf(blob) ?? first)].map(([packageName, own]) => {
    const isBasic = schema === BASIC_TEMPLATE;
    const { source, hidden } = readBlobs(graphNameOf(packageName, home), own, isBasic ? rendered : undefined);
    const whole = isBasic
      ? { ...source, faults: [...source.faults, ...refusalsFor(source.name, spelledOutBundles(own))] }
      : substituted(source, packageName, document, rendered);
    return { source: whole, packageName, hidden, isPartial: false };
  });
}
