// The contents of bundles that a catalog only names by their images.

import { once, perObject } from "../../data/cache.ts";
import { unique } from "../../data/collections.ts";
import { Unreadable } from "../../data/errors.ts";
import type { BundleContents } from "../../install/bundle/bundle.ts";
import { readBundle } from "../../install/bundle/bundle.ts";
import type { Change } from "../../model/change.ts";
import type { Outcome } from "../../model/comparison.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Document, Place } from "../../yaml/document.ts";
import type { PackageNode } from "./package-graph.ts";

/** The bundle in an image, with all its lines on the catalog's line that names it. */
function contentsIn(tree: Tree, { place }: PackageNode): BundleContents | undefined {
  const bundle = readBundle(tree, "");
  if (!bundle || bundle instanceof Unreadable || bundle.faults().length > 0) return undefined;
  const { file } = place();
  const pinned = perObject((document: Document): Document => ({ file, value: document.value, place: () => place }));
  const placed = <Item extends { readonly place: Place }>(items: ReadonlyMap<string, Item>): Map<string, Item> =>
    new Map([...items].map(([key, item]) => [key, { ...item, place }]));
  return {
    version: bundle.version,
    release: bundle.release,
    csv: pinned(bundle.csv),
    documents: once(() => bundle.documents().map(pinned)),
    provides: placed(bundle.provides),
    requires: placed(bundle.requires),
    maxOpenShift: bundle.maxOpenShift && { ...bundle.maxOpenShift, place },
    openShift: bundle.openShift && { ...bundle.openShift, place },
    place,
  };
}

export const isOnlyAnImage = (node: PackageNode): boolean => !node.contents()?.documents().length;

export interface FromImages {
  readonly contents: ReadonlyMap<PackageNode, BundleContents>;
  readonly outcome: Outcome;
}

/** `ends` are the two ends of each comparison that a change asks for. */
export function readImages({ supplies }: Change, name: string, ends: readonly (readonly PackageNode[])[]): FromImages {
  const lacking = unique(ends.flat()).filter(isOnlyAnImage);
  const named = lacking.filter(({ content }) => content);
  const trees = supplies.bundles(named.map(({ content = "", place }) => ({ image: content, place })));
  const read = named.map((node, index) => ({
    node,
    tree: trees[index],
    contents: trees[index] && contentsIn(trees[index], node),
  }));
  const unchecked = read
    .filter(({ tree, contents }) => tree && !contents)
    .map(({ node }) => ({ ...node.place(), reason: `the image ${node.content} holds no bundle that can be read` }));
  const isSilent = lacking.length === 0 || (supplies.fetches && named.length === lacking.length);
  const way = supplies.fetches ? "" : " --fetch downloads them.";
  const notice = `${name.replace(/@.*/, "")} only names the images of its bundles, so their CRDs weren't compared along its new edges.${way}`;
  return {
    contents: new Map(read.flatMap(({ node, contents }) => (contents ? [[node, contents] as const] : []))),
    outcome: { unchecked, notices: isSilent ? [] : [notice] },
  };
}
