import { groupBy, repeated, uniqueBy } from "../../data/collections.ts";
import type { Json } from "../../data/json.ts";
import { entriesOf, textAt } from "../../data/json.ts";
import { byVersion, compareVersions, minorLine, parseVersion } from "../../data/version.ts";
import { listed } from "../../data/words.ts";
import type { ChannelEntry } from "../../install/bundle/bundle.ts";
import type { Document } from "../../yaml/document.ts";
import { itemsIn, partOf } from "../../yaml/document.ts";
import type { PlacedObjection } from "../objection.ts";
import type { ChannelSource } from "./channel.ts";
import type { ImageReference, VersionOfImage } from "./image-versions.ts";
import { imageReference } from "./image-versions.ts";
import { imageObjections } from "./objections.ts";
import type { PackageNode, PackageSource } from "./package-graph.ts";
import { refusalsFor } from "./validate-blobs.ts";

export const ARCHETYPES = ["Candidate", "Fast", "Stable"];
const PREFERENCE = "DefaultChannelTypePreference";

/** The keys of a SemVer template are read in any letter case. */
export function keyLike(value: Json | undefined, name: string): string {
  return entriesOf(value).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[0] ?? name;
}

const valueLike = (value: Json | undefined, name: string): Json | undefined =>
  new Map(entriesOf(value)).get(keyLike(value, name));

const partLike = (document: Document, name: string): Document => partOf(document, keyLike(document.value, name));

/** A minor's highest patch replaces the previous minor's, and skips the other lower versions of its major. */
function linked(nodes: readonly PackageNode[]): ChannelEntry[] {
  return [...groupBy(nodes, (node) => parseVersion(node.version)?.major).values()].flatMap((major) => {
    const tops = [...groupBy(major, (node) => minorLine(node.version)).values()].map((line) => line.at(-1));
    return major.map((node, index): ChannelEntry => {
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

function* unknownKeys(owner: Document, known: readonly string[]): Iterable<PlacedObjection> {
  for (const [key] of entriesOf(owner.value))
    if (!known.some((name) => name.toLowerCase() === key.toLowerCase()))
      yield [
        owner.place(key),
        `the template has the unknown key ${key}`,
        `Only ${listed(known, known.length)} may stand there.`,
      ];
}

function* templateObjections(
  document: Document,
  generated: Readonly<Record<string, boolean>>,
  references: readonly ImageReference[],
): Iterable<PlacedObjection> {
  yield* unknownKeys(document, ["Schema", "GenerateMajorChannels", "GenerateMinorChannels", PREFERENCE, ...ARCHETYPES]);
  for (const section of ARCHETYPES.map((archetype) => partLike(document, archetype))) {
    yield* unknownKeys(section, ["Bundles"]);
    const bundles = itemsIn(partLike(section, "Bundles"));
    for (const bundle of bundles)
      yield* [...unknownKeys(bundle, ["Image"]), ...imageObjections("a bundle", partLike(bundle, "Image"))];
    for (const [, second] of repeated(
      bundles.map((bundle) => partLike(bundle, "Image")),
      ({ value }) => value,
    ))
      yield [second.place(), `the template lists ${second.value} twice for one channel`];
  }
  const { value: preferred, place } = partLike(document, PREFERENCE);
  if (preferred && generated[String(preferred)] !== true)
    yield [place(), `the template prefers ${preferred} channels, and generates none`];
  if (references.length === 0) yield [document.place(), "the template has no bundles"];
  const versions = uniqueBy(
    references.filter(({ version }) => version),
    ({ version }) => version,
  );
  for (const [first, second] of repeated(versions, ({ version }) => version?.replace(/\+.*/, "")))
    yield [
      second.place,
      `the versions ${first.version} and ${second.version} differ only in build metadata, so they have no order`,
    ];
}

/** `added` gives the bundles that a release is about to put under `Candidate`, `Fast` or `Stable`. */
export function readSemverTemplate(
  document: Document,
  name: string,
  rendered: VersionOfImage,
  added: (archetype: string) => ImageReference[] = () => [],
): { source: PackageSource; hidden: ImageReference[] } {
  const { value } = document;
  const hasMajor = valueLike(value, "GenerateMajorChannels") === true;
  const hasMinor = valueLike(value, "GenerateMinorChannels") === true || !hasMajor;
  const prefersMajor = !hasMinor || textAt(valueLike(value, PREFERENCE)) === "major";
  const references: ImageReference[] = [];
  const nodes: PackageNode[] = [];
  const channels: ChannelSource[] = [];
  let defaultChannel = "";
  for (const archetype of ARCHETYPES) {
    const written = itemsIn(partLike(partLike(document, archetype), "Bundles")).map((bundle) =>
      imageReference(textAt(valueLike(bundle.value, "Image")) ?? "", bundle.place(), rendered),
    );
    const own = [...written, ...added(archetype)];
    references.push(...own);
    const members = byVersion(own.filter(({ version }) => version)).map(({ image, version, place }) => ({
      name: `v${version}`,
      version,
      content: image,
      place,
      contents: () => undefined,
    }));
    nodes.push(...members);
    const channelOf = (entry: { readonly name: string }, byMajor: boolean): string =>
      `${archetype.toLowerCase()}-v${entry.name
        .slice(1)
        .split(".", byMajor ? 1 : 2)
        .join(".")}`;
    for (const byMajor of [...(hasMajor ? [true] : []), ...(hasMinor ? [false] : [])]) {
      for (const [channel, entries] of groupBy(linked(members), (entry) => channelOf(entry, byMajor)))
        channels.push({ name: channel, entries, place: (entries.at(-1) as ChannelEntry).place() });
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
    faults: refusalsFor(name, templateObjections(document, { major: hasMajor, minor: hasMinor }, references)),
  };
  return { source, hidden: references.filter(({ version }) => !version) };
}
