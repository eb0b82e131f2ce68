// The CRDs that Crossplane makes from a CompositeResourceDefinition: one for the composite resource, and one for its claim.

import {
  type DataPath,
  entriesOf,
  get,
  isObject,
  type Json,
  type JsonObject,
  listAt,
  objectAt,
  textAt,
  without,
} from "../../data/json.ts";
import { CRD_KIND, XRD_KIND } from "../../kubernetes/crd.ts";
import { KEEPS_UNKNOWN, RULES } from "../../schema/schema.ts";
import type { Document } from "../../yaml/document.ts";
import type { Fields } from "./machinery.ts";
import { claimSpec, compositeSpec, sharedStatus } from "./machinery.ts";

const LONGEST_NAME = 63;
/** Of an XRD's `spec` and `status`, Crossplane takes over these keywords and the fields. */
const COPIED = {
  spec: ["description", "required", "oneOf", RULES, KEEPS_UNKNOWN],
  status: ["description", "required", "oneOf", RULES],
};

export function isXrd(value: Json): boolean {
  return (
    get(value, "kind") === XRD_KIND && textAt(value, "apiVersion")?.startsWith("apiextensions.crossplane.io/") === true
  );
}

export function scopeOfXrd(value: Json): string {
  return (
    textAt(value, "spec", "scope") ?? (textAt(value, "apiVersion")?.endsWith("/v2") ? "Namespaced" : "LegacyCluster")
  );
}

function schemaFrom(written: JsonObject, added: Record<keyof typeof COPIED, Fields>): JsonObject {
  const part = (name: keyof typeof COPIED): JsonObject => {
    const own = objectAt(written, "properties", name);
    const copied = entriesOf(own).filter(([keyword]) => COPIED[name].includes(keyword));
    return {
      ...Object.fromEntries(copied),
      type: "object",
      properties: { ...objectAt(own, "properties"), ...added[name] },
    };
  };
  const limit = get(written, "properties", "metadata", "properties", "name", "maxLength");
  const name = { type: "string", maxLength: Math.min(LONGEST_NAME, typeof limit === "number" ? limit : LONGEST_NAME) };
  const properties = {
    apiVersion: { type: "string" },
    kind: { type: "string" },
    metadata: { type: "object", properties: { name } },
    spec: part("spec"),
    status: part("status"),
  };
  return { type: "object", required: ["spec"], properties };
}

function versionFrom(version: Json, added: Parameters<typeof schemaFrom>[1]): JsonObject {
  const written = get(version, "schema", "openAPIV3Schema");
  return {
    ...without(objectAt(version), ["referenceable", "schema"]),
    storage: get(version, "referenceable") ?? false,
    subresources: { ...objectAt(version, "subresources"), status: {} },
    ...(isObject(written) && { schema: { openAPIV3Schema: schemaFrom(written, added) } }),
  };
}

function crdFrom(xrd: Document, namesKey: "names" | "claimNames", scope: string, machinery: Fields): Document {
  const spec = objectAt(xrd.value, "spec");
  const names = objectAt(spec, namesKey);
  const isClaim = namesKey === "claimNames";
  const added = { spec: machinery, status: sharedStatus(scopeOfXrd(xrd.value)) };
  const value = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: CRD_KIND,
    metadata: {
      name: isClaim ? `${names.plural}.${spec.group}` : (textAt(xrd.value, "metadata", "name") ?? ""),
      // What Helm does to the XRD, it does to these.
      annotations: { ...objectAt(xrd.value, "metadata", "annotations"), ...objectAt(spec, "metadata", "annotations") },
    },
    spec: {
      group: spec.group ?? "",
      scope,
      names: { ...names, categories: [...listAt(names, "categories"), isClaim ? "claim" : "composite"] },
      versions: listAt(spec, "versions").map((version) => versionFrom(version, added)),
      ...(spec.conversion ? { conversion: spec.conversion } : {}),
    },
  };
  const inXrd = (path: DataPath): DataPath => {
    if (isClaim && path[0] === "metadata") return ["spec", namesKey];
    if (path[1] === "names") return path.with(1, namesKey);
    return path[1] === "versions" && path[3] === "storage" ? path.with(3, "referenceable") : path;
  };
  return { file: xrd.file, value, place: (...path) => xrd.place(...inXrd(path)) };
}

/** Nothing for any other document, or for a patch of an XRD. */
export function crdsMadeFrom(document: Document): Document[] {
  const { value } = document;
  if (!isXrd(value) || !["group", "names"].every((key) => get(value, "spec", key))) return [];
  const scope = scopeOfXrd(value);
  const policy = (key: string, usual: string): string => textAt(value, "spec", key) ?? usual;
  const composite = compositeSpec(scope, policy("defaultCompositionUpdatePolicy", "Automatic"));
  const claim = claimSpec(policy("defaultCompositeDeletePolicy", "Background"));
  return [
    crdFrom(document, "names", scope === "LegacyCluster" ? "Cluster" : scope, composite),
    ...(get(value, "spec", "claimNames") ? [crdFrom(document, "claimNames", "Namespaced", claim)] : []),
  ];
}
