// Catalog templates name bundles by image. No registry is contacted, so versions come from the images' tags.

import { groupBy, uniqueBy } from "../../data/collections.ts";
import { entriesOf, type Json, listAt, textAt } from "../../data/json.ts";
import { byVersion, compareVersions, minorLine, parseVersion } from "../../data/version.ts";
import type { Entry } from "../../install/bundle/bundle.ts";
import type { Document, Place } from "../../yaml/document.ts";
import type { ChannelSource } from "./channel.ts";
import type { PackageNode, PackageSource } from "./package-graph.ts";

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

/** The keys of a SemVer template are read in any letter case. */
export function keyLike(value: Json | undefined, name: string): string {
  return entriesOf(value).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[0] ?? name;
}

const valueLike = (value: Json | undefined, name: string): Json | undefined =>
  new Map(entriesOf(value)).get(keyLike(value, name));

/** A minor's highest patch replaces the previous minor's, and skips the other lower versions of its major. */
function linked(nodes: readonly PackageNode[]): Entry[] {
  return [...groupBy(nodes, (node) => parseVersion(node.version)?.major).values()].flatMap((major) => {
    const tops = [...groupBy(major, (node) => minorLine(node.version)).values()].map((line) => line.at(-1));
    return major.map((node, index): Entry => {
      const replaces = tops.includes(node) ? tops[tops.indexOf(node) - 1]?.name : undefined;
      const skips = tops.includes(node)
        ? major
            .slice(0, index)
            .map(({ name }) => name)
            .filter((name) => name !== replaces)
        : [];
      return { name: node.name, replaces, skips, place: () => node.place };
    });
  });
}

export function readSemverTemplate(
  document: Document,
  name: string,
  rendered: VersionOfImage,
): { source: PackageSource; hidden: ImageReference[] } {
  const { value } = document;
  const hasMajor = valueLike(value, "GenerateMajorChannels") === true;
  const hasMinor = valueLike(value, "GenerateMinorChannels") === true || !hasMajor;
  const prefersMajor = !hasMinor || textAt(valueLike(value, "DefaultChannelTypePreference")) === "major";
  const references: ImageReference[] = [];
  const nodes: PackageNode[] = [];
  const channels: ChannelSource[] = [];
  let defaultChannel = "";
  for (const archetype of ["candidate", "fast", "stable"]) {
    const section = valueLike(value, archetype);
    const own = listAt(valueLike(section, "Bundles")).map((bundle, index) =>
      imageReference(
        textAt(valueLike(bundle, "Image")) ?? "",
        document.place(keyLike(value, archetype), keyLike(section, "Bundles"), index),
        rendered,
      ),
    );
    references.push(...own);
    const members = byVersion(own.filter(({ version }) => version)).map(({ image, version, place }) => ({
      name: `v${version}`,
      version,
      content: image,
      place,
      offering: () => undefined,
    }));
    nodes.push(...members);
    const channelOf = (entry: { readonly name: string }, byMajor: boolean): string =>
      `${archetype}-v${entry.name
        .slice(1)
        .split(".", byMajor ? 1 : 2)
        .join(".")}`;
    for (const byMajor of [...(hasMajor ? [true] : []), ...(hasMinor ? [false] : [])]) {
      for (const [channel, entries] of groupBy(linked(members), (entry) => channelOf(entry, byMajor)))
        channels.push({ name: channel, entries, place: (entries.at(-1) as Entry).place() });
    }
    const newest = members.toSorted((a, b) => compareVersions(a.version, b.version)).at(-1);
    if (newest) defaultChannel = channelOf(newest, prefersMajor);
  }
  const place = document.place();
  const source = {
    name,
    place,
    channels,
    defaultChannel: defaultChannel ? { text: defaultChannel, place } : undefined,
    nodes: uniqueBy(nodes, ({ content }) => content),
    faults: [],
  };
  return { source, hidden: references.filter(({ version }) => !version) };
}
