// A substitutes template is a whole catalog, and a list of rebuilds that take the place of some of its bundles.

import { repeated } from "../../data/collections.ts";
import { get, textAt } from "../../data/json.ts";
import { compareVersions } from "../../data/version.ts";
import type { ChannelEntry } from "../../install/bundle/bundle.ts";
import type { Document } from "../../yaml/document.ts";
import { itemsIn } from "../../yaml/document.ts";
import type { PlacedObjection } from "../objection.ts";
import type { ImageReference, VersionOfImage } from "./image-versions.ts";
import { imageReference } from "./image-versions.ts";
import type { PackageNode, PackageSource } from "./package-graph.ts";
import { refusalsFor } from "./validate-blobs.ts";

/** Only the image knows the rebuild's name. Its tag usually spells the version and the release. */
function rebuildOf(
  base: PackageNode,
  packageName: string,
  { image, version: tag, place }: ImageReference,
): PackageNode {
  const isHigher = tag !== undefined && compareVersions(tag, base.version) > 0;
  const release = tag?.startsWith(`${base.version}-`) ? tag.slice(`${base.version}-`.length) : undefined;
  const name = release ? `${packageName}-v${tag}` : isHigher ? `${packageName}.v${tag}` : image;
  const numbers = isHigher
    ? { version: tag }
    : { version: base.version, release: release ?? `${base.release ?? "rebuilt"}.1` };
  return { name, ...numbers, content: image, place, contents: () => undefined };
}

/** The rebuild takes over the base's edges, and skips it. */
function withRebuild(entries: readonly ChannelEntry[], base: string, { name, place }: PackageNode): ChannelEntry[] {
  return entries.flatMap((entry): ChannelEntry[] => {
    if (entry.name === base)
      return [
        { name: base, skips: [], place: entry.place },
        { ...entry, name, skips: [...entry.skips, base], place: () => place },
      ];
    if (entry.replaces === base) return [{ ...entry, replaces: name, skips: [...entry.skips, base] }];
    return [{ ...entry, skips: entry.skips.map((skipped) => (skipped === base ? name : skipped)) }];
  });
}

export function substituted(
  source: PackageSource,
  packageName: string,
  template: Document,
  rendered: VersionOfImage,
): PackageSource {
  const substitutions = itemsIn(template, "substitutions");
  const objections: PlacedObjection[] = ["base", "name"].flatMap((key) =>
    repeated(substitutions, ({ value }) => get(value, key)).map(
      ([, second]): PlacedObjection => [
        second.place(key),
        `the substitutions have the ${key} ${textAt(second.value, key)} twice`,
      ],
    ),
  );
  let { nodes, channels } = source;
  for (const { value, place } of objections.length > 0 ? [] : substitutions) {
    const [image, baseName] = [textAt(value, "name"), textAt(value, "base")];
    const base = nodes.find(({ name }) => name === baseName);
    if (!image) objections.push([place(), "a substitution names no image"]);
    else if (!base) objections.push([place("base"), `a substitution is for ${baseName}, which isn't in the catalog`]);
    else {
      const rebuild = rebuildOf(base, packageName, imageReference(image, place("name"), rendered));
      nodes = [...nodes, rebuild];
      channels = channels.map((channel) => ({ ...channel, entries: withRebuild(channel.entries, base.name, rebuild) }));
    }
  }
  return { ...source, nodes, channels, faults: [...source.faults, ...refusalsFor(source.name, objections)] };
}
