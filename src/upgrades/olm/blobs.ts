// The blobs of a file-based catalog, or of a basic template, as one package.

import { once } from "../../data/cache.ts";
import { get, type Json, listAt, objectAt, textAt, textsAt } from "../../data/json.ts";
import { apiCapability, type BundleContents, dependencyOf } from "../../install/bundle/bundle.ts";
import { CSV_KIND } from "../../install/bundle/layout.ts";
import { type Document, type Place, parseDocuments } from "../../yaml/document.ts";
import { propertiesOf, releaseOfBlob, schemaOfBlob, versionOfBlob } from "./blob-fields.ts";
import type { ChannelSource } from "./channel.ts";
import type { ImageReference, VersionOfImage } from "./image-versions.ts";
import { imageReference } from "./image-versions.ts";
import { type PackageNode, type PackageSource, refusal } from "./package-graph.ts";
import { versionInName } from "./single-bundle.ts";
import { blobObjections, refusalsFor } from "./validate-blobs.ts";

function contentsOf(blob: Document): BundleContents {
  const pinned = (property: Document, value: Json): Document => ({
    file: blob.file,
    value,
    place: () => property.place(),
  });
  const documents = once(() =>
    propertiesOf(blob, "olm.bundle.object").flatMap((property) => {
      const text = Buffer.from(textAt(property.value, "value", "data") ?? "", "base64").toString();
      return parseDocuments(blob.file, text).documents.map(({ value }) => pinned(property, value));
    }),
  );
  const [metadata] = propertiesOf(blob, "olm.csv.metadata");
  const [most] = propertiesOf(blob, "olm.maxOpenShiftVersion");
  return {
    version: versionOfBlob(blob),
    place: blob.place("name"),
    documents,
    csv:
      documents().find(({ value }) => get(value, "kind") === CSV_KIND) ??
      (metadata && pinned(metadata, { spec: objectAt(metadata.value, "value") })),
    provides: new Map(
      propertiesOf(blob, "olm.gvk").map((property) => apiCapability(get(property.value, "value"), property.place())),
    ),
    requires: new Map(
      propertiesOf(blob, "olm.gvk.required", "olm.package.required", "olm.constraint").map((property) =>
        dependencyOf(property.value, property.place()),
      ),
    ),
    maxOpenShift: most && { text: textAt(most.value, "value") ?? "", place: most.place() },
  };
}

function channelOf(blob: Document): ChannelSource {
  const entries = listAt(blob.value, "entries").map((entry, index) => ({
    name: textAt(entry, "name") ?? "",
    replaces: textAt(entry, "replaces") || undefined,
    skips: textsAt(entry, "skips"),
    skipRange: textAt(entry, "skipRange") || undefined,
    place: (key?: string) => blob.place("entries", index, key ?? "name"),
  }));
  return { name: textAt(blob.value, "name") ?? "", place: entries.at(-1)?.place() ?? blob.place("name"), entries };
}

/** In a template, a bundle may be only an image; it is matched to its entries by version. */
function templateNodes(
  references: readonly ImageReference[],
  channels: readonly ChannelSource[],
  named: ReadonlySet<string>,
): PackageNode[] {
  const entries = new Map(
    channels
      .flatMap((channel) => channel.entries)
      .filter(({ name }) => !named.has(name))
      .map((entry) => [entry.name, entry]),
  );
  const versions = new Set([...entries.keys()].map(versionInName));
  // Tags needn't be versions, so images only have to match entries if all of them can be read.
  const areAllKnown =
    references.every(({ version }) => version) &&
    !versions.has(undefined) &&
    references.some(({ version }) => versions.has(version));
  const nodeOf = (name: string, place: Place, version: string | undefined, content?: string): PackageNode => ({
    name,
    version,
    content,
    place,
    contents: () => undefined,
  });
  const listed = [...entries.values()].flatMap((entry) => {
    const version = versionInName(entry.name);
    const reference = references.find((candidate) => version && candidate.version === version);
    return reference || (!areAllKnown && references.length > 0)
      ? [nodeOf(entry.name, reference?.place ?? entry.place(), version, reference?.image)]
      : [];
  });
  return [
    ...listed,
    ...references
      .filter(({ version }) => areAllKnown && !versions.has(version))
      .map(({ image, place, version }) => nodeOf(image, place, version)),
  ];
}

/** `rendered` is given for a template. */
export function readBlobs(
  graphName: string,
  blobs: readonly Document[],
  rendered?: VersionOfImage,
): { source: PackageSource; hidden: ImageReference[] } {
  const of = (schema: string): Document[] => blobs.filter((blob) => schemaOfBlob(blob) === schema);
  const [definition, second] = of("olm.package");
  const channels = of("olm.channel").map(channelOf);
  const isWhole = ({ value }: Document): boolean => !rendered || get(value, "properties") !== undefined;
  const whole = of("olm.bundle")
    .filter(isWhole)
    .map(
      (blob): PackageNode => ({
        name: textAt(blob.value, "name") ?? "",
        version: versionOfBlob(blob),
        release: releaseOfBlob(blob),
        content: textAt(blob.value, "image"),
        place: blob.place("image"),
        contents: once(() => contentsOf(blob)),
      }),
    );
  const listed = new Set(channels.flatMap(({ entries }) => entries.map(({ name }) => versionInName(name))));
  const references = rendered
    ? of("olm.bundle")
        .filter((blob) => !isWhole(blob))
        .map((blob) => imageReference(textAt(blob.value, "image") ?? "", blob.place("image"), rendered))
        // A tag that no entry has may not be its bundle's version.
        .map((one) => (listed.has(one.version) ? one : { ...one, version: rendered(one.image) ?? one.version }))
    : [];
  const nodes = [
    ...whole,
    ...(rendered ? templateNodes(references, channels, new Set(whole.map(({ name }) => name))) : []),
  ];
  const known = (schema: string | undefined, name: string | undefined): boolean =>
    (schema === "olm.channel" ? channels : nodes).some((item) => item.name === name);
  const place = (definition ?? (blobs[0] as Document)).place("name");
  const faults = [
    ...(definition ? [] : [refusal(graphName, place, "The package has no olm.package blob")]),
    ...(second ? [refusal(graphName, second.place("name"), "The package is defined twice")] : []),
    ...of("olm.bundle")
      .filter((blob) => !rendered && !get(blob.value, "properties"))
      .map((blob) => refusal(graphName, blob.place(), `${textAt(blob.value, "name")} has no properties`)),
    ...refusalsFor(graphName, blobObjections(blobs, known)),
  ];
  const defaultChannel = definition && {
    text: textAt(definition.value, "defaultChannel") ?? "",
    place: definition.place("defaultChannel"),
  };
  return {
    source: { name: graphName, place, defaultChannel, channels, nodes, faults },
    hidden: references.filter(({ version }) => !version),
  };
}
