import { once, perObject } from "../data/cache.ts";
import { groupBy } from "../data/collections.ts";
import {
  type DataPath,
  entriesOf,
  equal,
  get,
  isObject,
  type Json,
  type JsonObject,
  listAt,
  objectAt,
  textAt,
  textsAt,
  without,
} from "../data/json.ts";
import { mentionFinder } from "../data/mentions.ts";
import { sameMeaning } from "../schema/meaning.ts";
import { DNS_SUBDOMAIN } from "../schema/pattern/regex.ts";
import { KEEPS_UNKNOWN, type Schema, schemaOf } from "../schema/schema.ts";
import type { Document } from "../yaml/document.ts";

export interface CrdVersion {
  readonly name: string;
  readonly served: boolean;
  readonly storage: boolean;
  readonly raw: JsonObject;
  readonly at: DataPath;
  /** The schema as written, with v1beta1's keeping of unknown fields spelt out. */
  readonly declared: JsonObject | undefined;
  readonly schemaAt: DataPath;
  /** The schema of whole objects, with what the API server demands of every object. */
  readonly schema: () => Schema;
  readonly subresources: JsonObject;
  readonly subresourcesAt: DataPath;
}

export interface Crd {
  readonly name: string;
  readonly group: string;
  readonly kind: string;
  readonly scope: string;
  readonly spec: JsonObject;
  /** Written in `apiextensions.k8s.io/v1beta1`. */
  readonly isLegacy: boolean;
  readonly keepsUnknown: boolean;
  readonly hasWebhook: boolean;
  readonly versions: readonly CrdVersion[];
  /** Crossplane makes it from an XRD. */
  readonly isDerived: boolean;
  readonly document: Document;
}

export const CRD_KIND = "CustomResourceDefinition";

/** Crossplane makes CRDs from it. */
export const XRD_KIND = "CompositeResourceDefinition";

/** For a text that isn't parsed, or can't be. */
export function declaresCrd(text: string): boolean {
  return /kind["']?\s*:\s*["']?(Custom|Composite)ResourceDefinition/.test(text);
}

/** Whether a text may hold a CRD, as against only naming the kind. */
export function mentionsCrd(text: string): boolean {
  return (text.includes(CRD_KIND) || text.includes(XRD_KIND)) && text.includes("apiextensions.");
}

/** A CRD is named PLURAL.GROUP. */
export const groupOfCrd = (name: string): string => name.slice(name.indexOf(".") + 1);

/** Whether a text may define a CRD of one of these names. An XRD doesn't spell out its claim's. */
export function mayDefineOneOf(names: readonly string[]): (text: string) => boolean {
  const isNamedIn = mentionFinder(names);
  const byGroup = [...groupBy(names, groupOfCrd)];
  const isClaimedIn = (text: string): boolean =>
    byGroup.some(
      ([group, some]) => text.includes(group) && some.some((name) => text.includes(name.slice(0, name.indexOf(".")))),
    );
  return (text) => isNamedIn(text) || (text.includes(XRD_KIND) && isClaimedIn(text));
}

/** A patch also says `kind: CustomResourceDefinition`, but lacks most of what a CRD needs. */
export function isCrd(value: Json): boolean {
  if (get(value, "kind") !== CRD_KIND || !textAt(value, "apiVersion")?.startsWith("apiextensions.k8s.io/"))
    return false;
  const parts = [
    get(value, "spec", "group"),
    get(value, "spec", "names"),
    get(value, "spec", "versions") ?? get(value, "spec", "version"),
  ];
  return parts.filter((part) => part !== undefined).length >= 2;
}

const keepingAll: (schema: JsonObject) => JsonObject = perObject((schema: JsonObject) => {
  const inner = (child: Json | undefined): Json => (isObject(child) ? keepingAll(child) : (child ?? null));
  const holdsFields = schema.type === "object" || schema.type === undefined;
  return {
    ...schema,
    ...(holdsFields && !schema.additionalProperties && !schema["x-kubernetes-int-or-string"]
      ? { [KEEPS_UNKNOWN]: true }
      : {}),
    ...(isObject(schema.properties)
      ? { properties: Object.fromEntries(entriesOf(schema.properties).map(([name, child]) => [name, inner(child)])) }
      : {}),
    ...(isObject(schema.items) ? { items: inner(schema.items) } : {}),
    ...(isObject(schema.additionalProperties) ? { additionalProperties: inner(schema.additionalProperties) } : {}),
  };
});

function wholeObjectSchema(declared: JsonObject, apiVersion: string, kind: string): Schema {
  const text = (implied: JsonObject, ...path: string[]): JsonObject => {
    const own = objectAt(declared, "properties", ...path);
    return { ...own, type: "string", allOf: [...listAt(own, "allOf"), implied] };
  };
  const name = {
    ...text({ pattern: DNS_SUBDOMAIN, maxLength: 253 }, "metadata", "properties", "name"),
    example: "witness",
  };
  const generateName = text(
    { pattern: DNS_SUBDOMAIN.replace(/\$$/, "-*$"), maxLength: 253 },
    "metadata",
    "properties",
    "generateName",
  );
  const properties = {
    ...objectAt(declared, "properties"),
    apiVersion: text({ enum: [apiVersion] }, "apiVersion"),
    kind: text({ enum: [kind] }, "kind"),
    metadata: { type: "object", [KEEPS_UNKNOWN]: true, required: ["name"], properties: { name, generateName } },
  };
  return schemaOf({
    ...declared,
    type: "object",
    required: [...textsAt(declared, "required"), "apiVersion", "kind", "metadata"],
    properties,
  });
}

type CrdDocument = Document & { readonly isDerived?: boolean };

export const readCrd: (document: CrdDocument) => Crd = perObject((document: CrdDocument) => {
  const { value } = document;
  const spec = objectAt(value, "spec");
  const isLegacy = get(value, "apiVersion") === "apiextensions.k8s.io/v1beta1";
  const keepsUnknown = isLegacy ? spec.preserveUnknownFields !== false : spec.preserveUnknownFields === true;
  const [group, kind] = [textAt(spec, "group") ?? "", textAt(spec, "names", "kind") ?? ""];
  const listed = listAt(spec, "versions");
  const entries =
    listed.length === 0 && isLegacy && spec.version ? [{ name: spec.version, served: true, storage: true }] : listed;
  const versions = entries.map((entry, index): CrdVersion => {
    const at = listed.length > 0 ? ["spec", "versions", index] : ["spec", "version"];
    const ownOrShared = (own: string, shared: string): DataPath =>
      isLegacy && !get(entry, own) ? ["spec", shared] : [...at, own];
    const [schemaAt, subresourcesAt] = [
      [...ownOrShared("schema", "validation"), "openAPIV3Schema"],
      ownOrShared("subresources", "subresources"),
    ];
    const written = get(value, ...schemaAt);
    const declared = keepsUnknown
      ? keepingAll(isObject(written) ? written : { type: "object" })
      : isObject(written)
        ? written
        : undefined;
    const name = textAt(entry, "name") ?? "";
    return {
      name,
      served: get(entry, "served") === true,
      storage: get(entry, "storage") === true,
      raw: objectAt(entry),
      at,
      declared,
      schemaAt,
      schema: once(() => wholeObjectSchema(declared ?? { [KEEPS_UNKNOWN]: true }, `${group}/${name}`, kind)),
      subresources: objectAt(value, ...subresourcesAt),
      subresourcesAt,
    };
  });
  const scope = textAt(spec, "scope") || (isLegacy ? "Namespaced" : "");
  const hasWebhook = get(spec, "conversion", "strategy") === "Webhook";
  return {
    name: textAt(value, "metadata", "name") ?? "",
    group,
    kind,
    scope,
    spec,
    isLegacy,
    keepsUnknown,
    hasWebhook,
    versions,
    isDerived: document.isDerived === true,
    document,
  };
});

export const crdsAmong = (documents: readonly CrdDocument[]): Crd[] =>
  documents.filter(({ value }) => isCrd(value)).map(readCrd);

export function versionNamed(crd: Crd, name: string | undefined): CrdVersion | undefined {
  return crd.versions.find((version) => version.name === name);
}

export function storageOf(crd: Crd): CrdVersion | undefined {
  return crd.versions.find(({ storage }) => storage);
}

export function servedNames(crd: Crd): string[] {
  return crd.versions.filter(({ served }) => served).map(({ name }) => name);
}

/** Whether two copies offer the same API. How each wires up conversion is its packaging. */
export function sameApi(a: Crd, b: Crd): boolean {
  const sameVersion = (left: CrdVersion, right: CrdVersion | undefined): boolean =>
    left.served === right?.served &&
    left.storage === right.storage &&
    equal(left.subresources, right.subresources) &&
    sameMeaning(left.declared, right.declared);
  const sameNames =
    a.kind === b.kind &&
    a.scope === b.scope &&
    equal(textsAt(a.spec, "names", "shortNames"), textsAt(b.spec, "names", "shortNames"));
  return (
    sameNames &&
    a.versions.length === b.versions.length &&
    a.versions.every((version) => sameVersion(version, versionNamed(b, version.name)))
  );
}

/** Whether any comparison would find the same in both. */
export function sameSpec(a: Crd, b: Crd): boolean {
  const rest = ({ spec, versions }: Crd): Json => [
    without(spec, ["versions", "validation"]),
    ...versions.map(({ raw }) => without(raw, ["schema"])),
  ];
  return a.isLegacy === b.isLegacy && (a.spec === b.spec || (equal(rest(a), rest(b)) && sameApi(a, b)));
}
