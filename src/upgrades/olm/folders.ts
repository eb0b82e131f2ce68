// Packages with one folder a version: community-operators' layout, and package manifests.

import { groupBy, keyed, unique } from "../../data/collections.ts";
import { isFolderOfOperators } from "../../data/conventions.ts";
import { Unreadable } from "../../data/errors.ts";
import { get, listAt, textAt } from "../../data/json.ts";
import { byVersion, minorLine } from "../../data/version.ts";
import { type Bundle, type ChannelEntry, channelsOf, readBundle } from "../../install/bundle/bundle.ts";
import { bundleAt, packageFileIn } from "../../install/bundle/layout.ts";
import { folderOf, inside, relativeTo } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { type Document, readSettings } from "../../yaml/document.ts";
import type { ChannelSource } from "./channel.ts";
import { OLM } from "./channel.ts";
import type { PackageNode } from "./package-graph.ts";
import { buildPackage, clashesAmong, type OlmPackage, refusal } from "./package-graph.ts";

export interface FolderPackage extends OlmPackage {
  readonly folder: string;
  readonly bundles: readonly Bundle[];
  /** Its ci.yaml. */
  readonly settings: Document | undefined;
  /** Its edges are in catalog templates, so its own graph has none. */
  readonly isFileBased: boolean;
}

/** As against a project's own folder of its versions. */
export const liesInCatalog = ({ settings, folder }: FolderPackage): boolean =>
  settings !== undefined || isFolderOfOperators(folderOf(folder));

export function nodeOf(bundle: Bundle): PackageNode {
  const { entry, version, release, place } = bundle;
  return { name: entry.name, version, release, place, contents: () => bundle };
}

/** The package as bundles alone, each of which is compared with the next lower one. */
export function withoutEdges(operator: FolderPackage, bundles = operator.bundles): FolderPackage {
  const { name, place } = operator.graph;
  const nodes = keyed(bundles.map(nodeOf));
  const graph = { name, place, nodes, channels: new Map(), resolver: OLM };
  return { ...operator, graph, nodes, faults: clashesAmong(name, operator.bundles.map(nodeOf)) };
}

/** `starts`, and every bundle that they replace or skip, however indirectly. */
function reachedFrom(starts: readonly ChannelEntry[], entries: ReadonlyMap<string, ChannelEntry>): ChannelEntry[] {
  const reached = new Set(starts);
  for (const { replaces, skips } of reached)
    for (const entry of [replaces ?? "", ...skips].map((name) => entries.get(name))) if (entry) reached.add(entry);
  return [...reached];
}

/** In the SemVer modes, edges come from the order of the versions. */
function chained(bundles: readonly Bundle[], skipsPatches: boolean): ChannelEntry[] {
  const lineOf = ({ version, release }: Bundle): string =>
    (skipsPatches ? minorLine(version) : undefined) ?? `${version} ${release}`;
  const lines = [...groupBy(bundles, lineOf).values()];
  return lines.flatMap((line, index) =>
    line.map(({ entry }, patch) => ({
      ...entry,
      replaces: lines[index - 1]?.at(-1)?.entry.name,
      skips: line.slice(0, patch).map((lower) => lower.entry.name),
    })),
  );
}

function annotatedChannels(bundles: readonly Bundle[], mode: string | undefined): ChannelSource[] {
  const entries = keyed(bundles.map(({ entry }) => entry));
  const declaresEdges = bundles.some(({ entry }) => entry.replaces || entry.skips.length > 0);
  const isChained = mode ? mode.startsWith("semver") : !declaresEdges;
  const namesOf = (bundle: Bundle): string[] => (bundle.channels ? channelsOf(bundle) : ["default"]);
  return unique(bundles.flatMap(namesOf)).map((name) => {
    const members = bundles.filter((bundle) => namesOf(bundle).includes(name));
    const listed = isChained
      ? chained(members, mode?.includes("skippatch") === true)
      : reachedFrom(
          members.map(({ entry }) => entry),
          entries,
        );
    return { name, place: (members.at(-1) as Bundle).entry.place("replaces"), entries: listed };
  });
}

function manifestChannels(
  manifest: Document,
  bundles: readonly Bundle[],
  graphName: string,
): { channels: ChannelSource[]; faults: ReturnType<typeof refusal>[] } {
  const entries = keyed(bundles.map(({ entry }) => entry));
  const declared = listAt(manifest.value, "channels").map((channel, index) => {
    const [name = "", current = ""] = [textAt(channel, "name"), textAt(channel, "currentCSV")];
    return { name, current, place: manifest.place("channels", index, "currentCSV"), head: entries.get(current) };
  });
  return {
    channels: declared.map(({ name, place, head }) => ({
      name,
      place,
      entries: head ? reachedFrom([head], entries) : [],
    })),
    faults: declared
      .filter(({ head }) => !head)
      .map(({ name, current, place }) =>
        refusal(graphName, place, `The channel ${name} names ${current}, and no bundle has that CSV`),
      ),
  };
}

/** Throws `Unreadable`: a graph with a bundle missing would look broken. */
export function readFolderPackage(tree: Tree, folder: string): FolderPackage | undefined {
  const roots = unique(
    tree.under(folder).map((path) => inside(folder, relativeTo(folder, path).split("/")[0] as string)),
  );
  const folders = roots.flatMap((root) => bundleAt(tree, root) ?? []).filter(({ isPublished }) => isPublished);
  tree.preload(folders.flatMap(({ csvFile, root }) => [csvFile, ...tree.under(inside(root, "metadata"))]));
  const read = folders.map((found) => readBundle(tree, found.root));
  const broken = read.find((bundle) => bundle instanceof Unreadable);
  if (broken) throw broken;
  const bundles = byVersion(read as Bundle[]);
  const newest = bundles.at(-1);
  if (!newest) return undefined;

  const manifest = readSettings(tree, packageFileIn(tree, folder) ?? "", { asTyped: true });
  const name = textAt(manifest?.value, "packageName") ?? newest.packageName.text;
  const settings = readSettings(tree, inside(folder, "ci.yaml"));
  const mode = textAt(settings?.value, "updateGraph");
  const { channels, faults } = manifest
    ? manifestChannels(manifest, bundles, name)
    : { channels: annotatedChannels(bundles, mode), faults: [] };
  const members = new Set(channels.flatMap(({ entries }) => entries.map((entry) => entry.name)));
  const declaring = bundles.findLast(({ defaultChannel }) => defaultChannel);
  const text = manifest ? textAt(manifest.value, "defaultChannel") : declaring?.defaultChannel;
  const place = manifest?.place("defaultChannel") ?? declaring?.channels?.place ?? newest.place;
  // A package manifest leaves out the bundles that no channel reaches.
  const nodes = bundles.filter(({ entry }) => members.has(entry.name)).map(nodeOf);
  const operator = {
    ...buildPackage({
      name,
      place: manifest?.place() ?? newest.place,
      defaultChannel: text ? { text, place } : undefined,
      channels,
      nodes,
      faults,
    }),
    folder,
    bundles,
    settings,
    isFileBased: get(settings?.value, "fbc", "enabled") === true,
  };
  return operator.isFileBased ? withoutEdges(operator) : operator;
}
