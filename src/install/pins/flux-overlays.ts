// A Flux Kustomization changes what lies under its path: its patches, its namespace and its variables.

import { orUnreadable, Unreadable } from "../../data/errors.ts";
import type { Json } from "../../data/json.ts";
import { objectAt, textAt } from "../../data/json.ts";
import { foldersAbove, resolveIn } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Document } from "../../yaml/document.ts";
import { itemsIn, partOf, readDocuments } from "../../yaml/document.ts";
import { withPatch } from "../kustomize/patch.ts";
import { resourceOf } from "../kustomize/resource.ts";
import type { Manifest } from "../manifest.ts";
import { manifestsOf } from "../manifest.ts";
import { layerInText } from "./values.ts";

export const isFluxKustomization = ({ kind, apiVersion }: Manifest): boolean =>
  kind === "Kustomization" && apiVersion.startsWith("kustomize.toolkit.fluxcd.io/");

export const pathOfOverlay = ({ value }: Manifest): string | undefined =>
  resolveIn("", (textAt(value, "spec", "path") ?? "").replace(/^\//, ""));

/** Applies entries with an inline `patch`. One that doesn't apply changes nothing. */
export function withPatches(objects: readonly Manifest[], entries: readonly Document[]): Manifest[] {
  const patchesOf = (entry: Document): Document[] => {
    const inner = layerInText(partOf(entry, "patch"));
    return inner ? [inner] : [];
  };
  return objects.flatMap((object) => {
    const patched = entries.reduce(
      (resources, entry) => {
        const result = orUnreadable(() =>
          patchesOf(entry).reduce((soFar, patch) => withPatch(soFar, patch, entry, true), resources),
        );
        return result instanceof Unreadable ? resources : result;
      },
      [resourceOf(object)],
    );
    return patched.map(({ value, place }) => ({ ...object, value, place }));
  });
}

const DEEPEST = 5;

/** The nearest one whose path holds a file, as those above it leave it. */
function overlayOf(tree: Tree, candidates: readonly string[], file: string, depth = 0): Manifest | undefined {
  for (const folder of depth < DEEPEST ? foldersAbove(file).filter(Boolean) : []) {
    const names = (text: string): boolean => text.includes("kustomize.toolkit.fluxcd.io") && text.includes(folder);
    const overlay = tree
      .search(candidates, names)
      .flatMap((path) => manifestsOf(readDocuments(tree, path).documents))
      .find((object) => isFluxKustomization(object) && pathOfOverlay(object) === folder && object.file !== file);
    if (overlay) return overlaidBy(overlay, overlayOf(tree, candidates, overlay.file, depth + 1));
  }
  return undefined;
}

function overlaidBy(object: Manifest, overlay: Manifest | undefined): Manifest {
  const [patched = object] = overlay ? withPatches([object], itemsIn(overlay, "spec", "patches")) : [];
  return { ...patched, namespace: textAt(overlay?.value, "spec", "targetNamespace") ?? patched.namespace };
}

/** `home` is the file of the kustomization that builds the object, or its own. */
export function underOverlays(
  tree: Tree,
  candidates: readonly string[],
  object: Manifest,
  home: string,
): { object: Manifest; variables: Json } {
  const overlay = overlayOf(tree, candidates, home) ?? overlayOf(tree, candidates, object.file);
  return {
    object: overlaidBy(object, overlay),
    variables: objectAt(overlay?.value, "spec", "postBuild", "substitute"),
  };
}
