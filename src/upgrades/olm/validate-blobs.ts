// What `opm validate` refuses in one blob of a catalog. package-graph.ts and channel.ts have what it refuses among them.

import { repeated } from "../../data/collections.ts";
import { get, isList, textAt } from "../../data/json.ts";
import { shown } from "../../data/words.ts";
import type { Finding } from "../../model/finding.ts";
import { DNS_LABEL } from "../../schema/pattern/regex.ts";
import type { Document } from "../../yaml/document.ts";
import { itemsIn, partOf } from "../../yaml/document.ts";
import type { PlacedObjection } from "../objection.ts";
import { packageNameOf, propertiesOf, releaseOfBlob, schemaOfBlob, versionOfBlob } from "./blob-fields.ts";
import { imageObjections, releaseObjections } from "./objections.ts";
import { refusal } from "./package-graph.ts";

/** Whether the package has a channel or a bundle of that name. */
export type Has = (schema: string, name: string | undefined) => boolean;

const DEPRECATABLE = ["olm.package", "olm.channel", "olm.bundle"];

function* ofDeprecations(blob: Document, has: Has): Iterable<PlacedObjection> {
  const entries = itemsIn(blob, "entries");
  const referenceOf = ({ value }: Document): (string | undefined)[] =>
    ["schema", "name"].map((key) => textAt(value, "reference", key) || undefined);
  for (const entry of entries) {
    const [schema = "", target] = referenceOf(entry);
    if (!DEPRECATABLE.includes(schema))
      yield [
        entry.place(),
        `a deprecation refers to the schema ${shown(schema)}, and not to a package, a channel or a bundle`,
      ];
    else if (schema === "olm.package" && target)
      yield [
        entry.place("reference", "name"),
        `the deprecation of the package has a name, ${target}`,
        "Remove the name.",
      ];
    else if (schema !== "olm.package" && !has(schema, target))
      yield [entry.place(), `a deprecation names ${target}, which isn't in the package`];
    if (!textAt(entry.value, "message"))
      yield [entry.place(), `the deprecation of ${target ?? "the package"} has no message`];
  }
  for (const [, second] of repeated(entries, (entry) => referenceOf(entry).join()))
    yield [second.place(), `${referenceOf(second)[1] ?? "the package"} is deprecated twice`];
}

function* ofChannel(blob: Document): Iterable<PlacedObjection> {
  if (!textAt(blob.value, "name")) yield [blob.place(), "a channel has no name"];
  for (const { value, place } of itemsIn(blob, "entries"))
    if (!isList(get(value, "skips") ?? []))
      yield [place("skips"), `the skips of ${textAt(value, "name")} aren't a list`];
}

function* ofBundle(blob: Document): Iterable<PlacedObjection> {
  const [name = "", packageName = "", version] = [textAt(blob.value, "name"), packageNameOf(blob), versionOfBlob(blob)];
  for (const holder of [blob, ...itemsIn(blob, "relatedImages")])
    yield* imageObjections(name || "a bundle", partOf(holder, "image"));
  if (get(blob.value, "properties") === undefined) return;
  const own = propertiesOf(blob, "olm.package");
  if (!name) yield [blob.place(), "a bundle has no name"];
  if (own.length !== 1 || !version)
    yield [blob.place("properties"), `${name} needs exactly one olm.package property, with a version`];
  else if (textAt(own[0]?.value, "value", "packageName") !== packageName)
    yield [blob.place("package"), `${name} names another package in its olm.package property`];
  if (!textAt(blob.value, "image") && propertiesOf(blob, "olm.bundle.object").length === 0)
    yield [blob.place(), `${name} has no image`];
  yield* releaseObjections(packageName, { name, version, release: releaseOfBlob(blob), place: blob.place("name") });
}

function* ofAnyBlob(blob: Document): Iterable<PlacedObjection> {
  for (const { value, place } of itemsIn(blob, "properties"))
    if (!textAt(value, "type") || get(value, "value") === undefined)
      yield [place(), `a property of ${textAt(blob.value, "name")} lacks a type or a value`];
}

function* ofPackage(blob: Document): Iterable<PlacedObjection> {
  const name = packageNameOf(blob) ?? "";
  if (name.length > 63 || !new RegExp(DNS_LABEL).test(name))
    yield [blob.place("name"), `the package's name ${shown(name)} isn't a DNS label`];
}

const BY_SCHEMA = new Map<string | undefined, (blob: Document, has: Has) => Iterable<PlacedObjection>>([
  ["olm.package", ofPackage],
  ["olm.channel", ofChannel],
  ["olm.bundle", ofBundle],
  ["olm.deprecations", ofDeprecations],
]);

export const isKnownBlob = (blob: Document): boolean => BY_SCHEMA.has(schemaOfBlob(blob));

export function refusalsFor(graphName: string, objections: Iterable<PlacedObjection>): Finding[] {
  return [...objections].map(([place, reason, fix]) =>
    refusal(
      graphName,
      place,
      reason.replace(/^(a|the) /, (word) => word.replace(/./, (first) => first.toUpperCase())),
      fix,
    ),
  );
}

export function blobObjections(blobs: readonly Document[], has: Has): PlacedObjection[] {
  const [, second] = blobs.filter((blob) => schemaOfBlob(blob) === "olm.deprecations");
  return [
    ...blobs.flatMap((blob) => [...(BY_SCHEMA.get(schemaOfBlob(blob))?.(blob, has) ?? []), ...ofAnyBlob(blob)]),
    ...(second
      ? [[second.place(), "the package has two olm.deprecations blobs", "Put all its deprecations in one."] as const]
      : []),
  ];
}
