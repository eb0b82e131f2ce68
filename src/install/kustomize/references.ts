// The last steps of a build: references follow what was renamed, and variables get their values.
import {
  type DataPath,
  entriesOf,
  equal,
  get,
  isList,
  isObject,
  type Json,
  listAt,
  objectAt,
  textAt,
} from "../../data/json.ts";
import { type FieldSpec, type NameReference, placesIn } from "./field-specs.ts";
import {
  edited,
  idOfResource,
  isClusterWide,
  isOfType,
  isSelected,
  type Resource,
  typeOfResource,
} from "./resource.ts";

/** The one resource that a name meant before anything was renamed. `namespace` is the one written beside the name. */
function referent(
  candidates: readonly Resource[],
  referrer: Resource,
  name: string,
  namespace: string | undefined,
): Resource | undefined {
  const own = idOfResource(referrer).namespace;
  const named = candidates.filter(({ formerIds }) => formerIds.some((id) => id.name === name));
  const isVisible = (candidate: Resource): boolean => {
    const now = idOfResource(candidate).namespace;
    const isSubject = listAt(referrer.value, "subjects").some((subject) => get(subject, "namespace") === now);
    return isClusterWide(referrer) || isClusterWide(candidate) || now === own || isSubject;
  };
  const wasIn = (candidate: Resource): boolean => candidate.formerIds[0]?.namespace === namespace;
  const isIn = (candidate: Resource): boolean => idOfResource(candidate).namespace === namespace;
  const visible = named.filter(isVisible);
  const found = namespace === undefined ? visible : visible.filter(visible.some(wasIn) ? wasIn : isIn);
  return found.length > 1 ? (found.find(({ affixes }) => equal(affixes, referrer.affixes)) ?? found[0]) : found[0];
}

function followed(referrer: Resource, path: DataPath, candidates: readonly Resource[]): Resource {
  const written = get(referrer.value, ...path);
  if (isList(written))
    return written.reduce<Resource>((result, _item, index) => followed(result, [...path, index], candidates), referrer);
  const name = isObject(written) ? textAt(written, "name") : textAt(written);
  const kind = path[0] === "roleRef" ? get(referrer.value, "roleRef", "kind") : undefined;
  const ofKind = candidates.filter((candidate) => kind === undefined || typeOfResource(candidate).kind === kind);
  const target = name === undefined ? undefined : referent(ofKind, referrer, name, textAt(written, "namespace"));
  if (!target) return referrer;
  if (!isObject(written)) return edited(referrer, path, idOfResource(target).name);
  const namespace = textAt(target.value, "metadata", "namespace") ?? written.namespace;
  return edited(referrer, path, { ...written, name: idOfResource(target).name, ...(namespace && { namespace }) });
}

export function withReferencesFollowed(
  resources: readonly Resource[],
  references: readonly NameReference[],
): Resource[] {
  const renamed = resources.filter(({ formerIds }) => formerIds.length > 0);
  const rules = references
    .map(({ target, specs }) => ({ specs, candidates: renamed.filter((resource) => isOfType(target, resource)) }))
    .filter(({ candidates }) => candidates.length > 0);
  return resources.map((resource) =>
    rules.reduce(
      (result, { specs, candidates }) =>
        placesIn(result, specs).reduce((inner, path) => followed(inner, path, candidates), result),
      resource,
    ),
  );
}

export function valueOfVariable(variable: Json, resources: readonly Resource[]): Json | undefined {
  const { kind, name, group, version, apiVersion } = objectAt(variable, "objref");
  // The core group may be spelt out as empty, as in "/v1".
  const bare = (api: Json | undefined): string => String(api ?? "").replace(/^\//, "");
  const api = bare(apiVersion || [group, version].filter(Boolean).join("/"));
  const isNamed = (resource: Resource): boolean =>
    bare(get(resource.value, "apiVersion")) === api && isSelected({ kind, name }, resource);
  const source = kind && name ? resources.find(isNamed) : undefined;
  const path = textAt(variable, "fieldref", "fieldPath") || "metadata.name";
  return get(source?.value, ...(path.match(/(?<=\[)[^\]]+|[^.[\]]+/g) ?? []));
}

/** `variables` are the entries under `vars`. */
export function withVariables(
  resources: readonly Resource[],
  variables: readonly Json[],
  specs: readonly FieldSpec[],
): Resource[] {
  const values = new Map(variables.map((variable) => [textAt(variable, "name"), valueOfVariable(variable, resources)]));
  const expanded = (value: Json): Json => {
    if (isList(value)) return value.map(expanded);
    if (isObject(value))
      return Object.fromEntries(
        entriesOf(value).map(([key, item]) => [key, typeof item === "string" ? expanded(item) : item]),
      );
    if (typeof value !== "string") return value;
    const whole = values.get(/^\$\(([^)]+)\)$/.exec(value)?.[1] ?? "");
    return (
      whole ??
      value.replace(/\$\$|\$\(([^)]+)\)/g, (all, name?: string) => (name ? String(values.get(name) ?? all) : "$"))
    );
  };
  const expand = (resource: Resource, path: DataPath): Resource => {
    const value = get(resource.value, ...path);
    return value === undefined ? resource : edited(resource, path, expanded(value));
  };
  return resources.map((resource) =>
    values.size === 0 ? resource : placesIn(resource, specs).reduce(expand, resource),
  );
}
