// kustomize's built-in transformers. Each takes the setting that asks for it, so that what it writes points there.

import { uniqueBy } from "../../data/collections.ts";
import { type DataPath, entriesOf, get, isEmpty, isList, type Json, listAt, textAt } from "../../data/json.ts";
import { CRD_KIND } from "../../kubernetes/crd.ts";
import { parseImage } from "../../kubernetes/pods.ts";
import { type Document, partOf } from "../../yaml/document.ts";
import { type FieldSpec, placesIn } from "./field-specs.ts";
import {
  beforeRenaming,
  edited,
  idsOf,
  isClusterWide,
  matchesWhole,
  type Resource,
  typeOfResource,
} from "./resource.ts";

export type Transformer = (resource: Resource) => Resource;

function rewriting(
  specs: readonly FieldSpec[],
  source: Document,
  rewrite: (old: Json | undefined) => Json | undefined,
): Transformer {
  return (resource) =>
    placesIn(resource, specs).reduce(
      (result, path) => edited(result, path, rewrite(get(result.value, ...path)), source),
      resource,
    );
}

/** For labels and annotations. */
export function addingPairs(pairs: Document, specs: readonly FieldSpec[]): Transformer {
  return (resource) => {
    const places = isEmpty(pairs.value) ? [] : placesIn(resource, specs);
    const edits = places.flatMap((path) =>
      entriesOf(pairs.value).map(([key, value]) => ({ path: [...path, key], key, value })),
    );
    return edits.reduce(
      (result, { path, key, value }) => edited(result, path, String(value ?? ""), partOf(pairs, key)),
      resource,
    );
  };
}

const KEEPS_ITS_NAME = [CRD_KIND, "Namespace", "APIService"];

export function addingAffix(affix: Document, side: "prefix" | "suffix", specs: readonly FieldSpec[]): Transformer {
  const text = textAt(affix.value) ?? "";
  const rename = rewriting(specs, affix, (old) => (side === "prefix" ? `${text}${old ?? ""}` : `${old ?? ""}${text}`));
  return (resource) => {
    if (text === "" || KEEPS_ITS_NAME.includes(typeOfResource(resource).kind)) return resource;
    // A name is best shown where its own part of it is written.
    const { value } = rename(resource);
    return { ...beforeRenaming(resource), value, affixes: [...resource.affixes, text] };
  };
}

/** `options` are those of a NamespaceTransformer. */
export function settingNamespace(setting: Document, specs: readonly FieldSpec[], options: Json = {}): Transformer {
  const namespace = textAt(setting.value);
  const rewrite = (old: Json | undefined): Json | undefined => (old && get(options, "unsetOnly") ? old : namespace);
  const subjects = textAt(options, "setRoleBindingSubjects") ?? "defaultOnly";
  const isMoved = (subject: Json): boolean =>
    subjects === "defaultOnly"
      ? get(subject, "name") === "default"
      : subjects !== "none" && get(subject, "kind") === "ServiceAccount";
  const others = specs.filter(({ path }) => path !== "metadata/namespace" && path !== "subjects");
  return (resource) => {
    if (!namespace) return resource;
    const own = isClusterWide(resource) ? [] : [["metadata", "namespace"]];
    const isBinding = typeOfResource(resource).kind.endsWith("RoleBinding");
    const inSubjects = listAt(resource.value, "subjects").flatMap((subject, index) =>
      isBinding && isMoved(subject) ? [["subjects", index, "namespace"]] : [],
    );
    const paths = [...own, ...inSubjects, ...placesIn(resource, others)];
    return paths.reduce(
      (result, path) => edited(result, path, rewrite(get(result.value, ...path)), setting),
      beforeRenaming(resource),
    );
  };
}

export function settingReplicas(entry: Document, specs: readonly FieldSpec[]): Transformer {
  const rewrite = rewriting(specs, entry, () => get(entry.value, "count"));
  return (resource) =>
    idsOf(resource).some(({ name }) => name === get(entry.value, "name")) ? rewrite(resource) : resource;
}

/** Any list called `containers` or `initContainers` has images, whatever the kind. */
function imagePaths(value: Json | undefined, path: DataPath): DataPath[] {
  if (typeof value !== "object" || value === null) return [];
  const isContainer =
    ["containers", "initContainers"].includes(String(path.at(-2))) && textAt(value, "image") !== undefined;
  return isContainer
    ? [[...path, "image"]]
    : Object.entries(value).flatMap(([key, item]) => imagePaths(item, [...path, isList(value) ? Number(key) : key]));
}

export function settingImage(entry: Document, specs: readonly FieldSpec[]): Transformer {
  const [wanted = "", newName, newTag, newDigest, tagSuffix] = ["name", "newName", "newTag", "digest", "tagSuffix"].map(
    (key) => textAt(entry.value, key) || undefined,
  );
  const rewrite = (image: string): string => {
    const { name, tag, digest } = parseImage(image);
    if (!matchesWhole(wanted, name) && wanted !== image && wanted !== `${name}:${tag}`) return image;
    const [nextTag, nextDigest] =
      newTag || newDigest ? [newTag, newDigest] : tagSuffix ? [(tag ?? "") + tagSuffix] : [tag, digest];
    return `${newName ?? name}${nextTag ? `:${nextTag}` : ""}${nextDigest ? `@${nextDigest}` : ""}`;
  };
  return (resource) => {
    if (typeOfResource(resource).kind === CRD_KIND) return resource;
    const paths = uniqueBy([...imagePaths(resource.value, []), ...placesIn(resource, specs)], String).filter((path) =>
      textAt(resource.value, ...path),
    );
    return paths.reduce(
      (result, path) => edited(result, path, rewrite(textAt(result.value, ...path) ?? ""), entry),
      resource,
    );
  };
}
