// An object on its way through a build, and how kustomize picks such objects.

import { RE2JS } from "re2js";
import { Refused } from "../../data/errors.ts";
import { type DataPath, equal, get, type Json, startsWith, textAt, withValueAt } from "../../data/json.ts";
import { builtInApi } from "../../kubernetes/apis.ts";
import { CLUSTER_SCOPED, groupOf } from "../../kubernetes/kinds.ts";
import type { Document, Place } from "../../yaml/document.ts";

export interface ResourceId {
  readonly name: string;
  readonly namespace: string;
}

export interface Resource extends Document {
  /** What it was called before each step that could rename it, oldest first. */
  readonly formerIds: readonly ResourceId[];
  /** The prefixes and suffixes that it got, which tell apart copies of one base. */
  readonly affixes: readonly string[];
  readonly needsHash?: boolean;
}

export const resourceOf = (document: Document): Resource => ({ ...document, formerIds: [], affixes: [] });

export function refuseAt(entry: Document, reason: string): never {
  const { file, line } = entry.place()();
  throw new Refused(file, line, reason);
}

export function typeOfResource({ value }: Document): { group: string; version: string; kind: string } {
  const apiVersion = textAt(value, "apiVersion") ?? "";
  return {
    group: groupOf(apiVersion),
    version: apiVersion.slice(apiVersion.indexOf("/") + 1),
    kind: textAt(value, "kind") ?? "",
  };
}

/** kustomize knows the kinds of Kubernetes 1.21, and gives any later one a namespace. */
export function isClusterWide(resource: Document): boolean {
  const [apiVersion, kind = ""] = [textAt(resource.value, "apiVersion"), textAt(resource.value, "kind")];
  return CLUSTER_SCOPED.has(kind) && (builtInApi(apiVersion, kind)?.since ?? 0) <= 21;
}

export function idOfResource({ value }: Document): ResourceId {
  return {
    name: textAt(value, "metadata", "name") ?? "",
    namespace: textAt(value, "metadata", "namespace") || "default",
  };
}

export const idsOf = (resource: Resource): ResourceId[] => [...resource.formerIds, idOfResource(resource)];

export const beforeRenaming = (resource: Resource): Resource => ({ ...resource, formerIds: idsOf(resource) });

/** With `source`, what lies at the path is from now on placed at the setting that wrote it. */
export function edited(resource: Resource, path: DataPath, value: Json | undefined, source?: Document): Resource {
  if (equal(get(resource.value, ...path), value)) return resource;
  const place = (...at: DataPath): Place =>
    source && startsWith(at, path) ? source.place(...at.slice(path.length)) : resource.place(...at);
  return { ...resource, value: withValueAt(resource.value, path, value) ?? null, place };
}

/** Whether the `group`, `version` and `kind` that a selector or a field spec gives are the resource's. */
export function isOfType(
  wanted: Json,
  resource: Document,
  fits = (pattern: string, text: string) => pattern === text,
): boolean {
  return Object.entries(typeOfResource(resource)).every(
    ([key, actual]) => !textAt(wanted, key) || fits(textAt(wanted, key) ?? "", actual),
  );
}

function matchesLabels(selector: string | undefined, labels: Json | undefined): boolean {
  return (selector?.match(/(?:[^,(]|\([^)]*\))+/g) ?? []).every((clause) => {
    const [, negated, key = "", operator, wanted = ""] =
      /^\s*(!?)([\w./-]+)\s*(==?|!=|in\b|notin\b)?\s*(.*)$/.exec(clause) ?? [];
    const value = textAt(labels, key);
    if (!operator) return (value === undefined) === Boolean(negated);
    return (
      (value !== undefined && wanted.split(/[\s(),]+/).includes(value)) !== (operator === "!=" || operator === "notin")
    );
  });
}

export function matchesWhole(pattern: string, text: string): boolean {
  return text === pattern || (/[^\w.-]/.test(pattern) && RE2JS.compile(pattern).matches(text));
}

/** A selector may use any name and namespace that the resource has had. Its words may be regular expressions. */
export function isSelected(selector: Json, resource: Resource): boolean {
  const hasHad = (key: keyof ResourceId): boolean => {
    const pattern = textAt(selector, key);
    return !pattern || idsOf(resource).some((id) => matchesWhole(pattern, id[key]));
  };
  return (
    isOfType(selector, resource, matchesWhole) &&
    hasHad("name") &&
    hasHad("namespace") &&
    matchesLabels(textAt(selector, "labelSelector"), get(resource.value, "metadata", "labels")) &&
    matchesLabels(textAt(selector, "annotationSelector"), get(resource.value, "metadata", "annotations"))
  );
}

/** Whether a patch or a generated object names the resource. */
export function isNamedBy(other: Document, resource: Resource): boolean {
  const { name, namespace } = idOfResource(other);
  const isSame = (id: ResourceId): boolean =>
    id.name === name && (id.namespace === namespace || isClusterWide(resource));
  return equal(typeOfResource(other), typeOfResource(resource)) && idsOf(resource).some(isSame);
}
