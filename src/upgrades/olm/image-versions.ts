// Catalog templates name bundles by image. No registry is contacted, so versions come from tags and from rendered catalogs.

import { once } from "../../data/cache.ts";
import { textAt } from "../../data/json.ts";
import { parseVersion } from "../../data/version.ts";
import { folderOf, inside, isDataFile, isUnder, nameOf } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Place } from "../../yaml/document.ts";
import { readDocuments } from "../../yaml/document.ts";
import { HOLDS_BLOBS, versionOfBlob } from "./blob-fields.ts";

export interface ImageReference {
  readonly image: string;
  readonly version: string | undefined;
  readonly place: Place;
}

/** Finds the version of an image in a rendered catalog. */
export type VersionOfImage = (image: string) => string | undefined;

export function imageReference(image: string, place: Place, rendered: VersionOfImage): ImageReference {
  const tag = /:v?([^:/@]+)(@.*)?$/.exec(image.replace(/@sha\d+:.*/, ""))?.[1];
  return { image, place, version: parseVersion(tag) ? tag : rendered(image) };
}

/** A repository may hold the catalogs of hundreds of operators, each in folders of its name. */
export function renderedVersions(tree: Tree, template: string): VersionOfImage {
  const isRendered = (text: string): boolean => text.includes("olm.package") && HOLDS_BLOBS.test(text);
  const versions = once(() => {
    const all = tree.paths().filter((path) => isDataFile(path) && /catalog|index|fbc/i.test(path));
    const operator = nameOf(folderOf(folderOf(template)));
    const own = all.filter(
      (path) => nameOf(folderOf(path)) === operator && !isUnder(folderOf(folderOf(template)), path),
    );
    const isAmongMany = tree.id(inside(folderOf(folderOf(template)), "ci.yaml")) !== undefined && operator !== "";
    const blobs = tree
      .search(isAmongMany ? own : all, isRendered)
      .flatMap((file) => readDocuments(tree, file).documents);
    return new Map(
      blobs.flatMap((blob) =>
        versionOfBlob(blob) ? [[textAt(blob.value, "image"), versionOfBlob(blob)] as const] : [],
      ),
    );
  });
  return (image) => versions().get(image);
}
