// A replacement copies one field into others.
import {
  type DataPath,
  get,
  isEmpty,
  isList,
  isObject,
  type Json,
  listAt,
  objectAt,
  textAt,
  textsAt,
} from "../../data/json.ts";
import { type Document, itemsIn, partOf } from "../../yaml/document.ts";
import { resolvePlain } from "../../yaml/scalars.ts";
import { edited, idOfResource, isSelected, matchesWhole, type Resource, refuseAt } from "./resource.ts";

/** Splits at dots, but not inside brackets. */
function stepsOf(fieldPath: string): string[] {
  const steps = fieldPath.match(/\[[^\]]*\]|(?:\\\.|[^.])+/g) ?? [];
  return steps.map((step) => (/^\[[^=]*\]$/.test(step) ? step.slice(1, -1) : step.replaceAll("\\.", ".")));
}

interface ReplacedField {
  readonly path: DataPath;
  /** What has to be made on the way for the path to exist. */
  readonly seeds: readonly (readonly [DataPath, Json])[];
}

function fieldsAt(
  value: Json | undefined,
  steps: readonly string[],
  creates: boolean,
  found: ReplacedField = { path: [], seeds: [] },
): ReplacedField[] {
  const [step, ...rest] = steps;
  if (step === undefined) return [found];
  const below = (key: string | number, seeds: ReplacedField["seeds"] = []): ReplacedField[] =>
    fieldsAt(get(value, key), rest, creates, { path: [...found.path, key], seeds: [...found.seeds, ...seeds] });
  const [, key, wanted = ""] = /^\[(.*?)=(.*)\]$/.exec(step) ?? [];
  const isItem = key !== undefined || step === "*" || (/^\d+$/.test(step) && !isObject(value));
  if (typeof value === "string") throw new Error("it reaches into the text of a field");
  if (!isItem) return creates || get(value, step) !== undefined ? below(step) : [];
  const items = listAt(value);
  const isWanted = (item: Json, index: number): boolean =>
    key === undefined
      ? step === "*" || step === String(index)
      : matchesWhole(wanted, (key === "" ? textAt(item) : textAt(item, key)) ?? "");
  const matching = items.flatMap((item, index) => (isWanted(item, index) ? below(index) : []));
  if (items.some(isWanted) || !creates || step === "*") return matching;
  const seeds: ReplacedField["seeds"] = [
    [found.path, items],
    [[...found.path, items.length], key ? { [key]: wanted } : {}],
  ];
  return below(items.length, seeds.slice(isList(value) ? 1 : 0));
}

function sourceValue(resources: readonly Resource[], source: Document): Json {
  const [found, rival] = resources.filter((resource) => isSelected(source.value, resource));
  if (!found || rival)
    refuseAt(source, `a replacement's source matches ${found ? "several resources" : "no resource"}`);
  const fieldPath = textAt(source.value, "fieldPath") || "metadata.name";
  const [field] = fieldsAt(found.value, stepsOf(fieldPath), false);
  const value = field && get(found.value, ...field.path);
  if (value === undefined || value === null) refuseAt(source, `${fieldPath} is missing in a replacement's source`);
  const delimiter = textAt(source.value, "options", "delimiter");
  return delimiter
    ? (String(value).split(delimiter)[Number(get(source.value, "options", "index") ?? 0)] ??
        refuseAt(source, "a replacement's index is out of bounds"))
    : value;
}

/** A field keeps its type, and with a delimiter only one of its parts is replaced. */
function replacing(old: Json | undefined, value: Json, options: Json | undefined): Json {
  const delimiter = textAt(options, "delimiter");
  if (typeof value === "object") return value;
  if (!delimiter) return typeof old === "string" ? String(value) : resolvePlain(String(value));
  const [parts, index] = [(textAt(old) ?? "").split(delimiter), Number(get(options, "index") ?? 0)];
  return parts.toSpliced(Math.max(0, index), Number(index >= 0), String(value)).join(delimiter);
}

function withValueIn(resource: Resource, target: Document, value: Json): Resource {
  const options = get(target.value, "options");
  const fieldPaths = textsAt(target.value, "fieldPaths");
  return (fieldPaths.length > 0 ? fieldPaths : ["metadata.name"]).reduce((current, fieldPath) => {
    const fields = /^$|\.$/.test(fieldPath)
      ? []
      : fieldsAt(current.value, stepsOf(fieldPath), get(options, "create") === true);
    if (fields.length === 0)
      refuseAt(target, `${fieldPath} is missing in ${idOfResource(resource).name}, a replacement's target`);
    return fields.reduce((result, { path, seeds }) => {
      const seeded = seeds.reduce((inner, [at, seed]) => edited(inner, at, seed), result);
      return edited(seeded, path, replacing(get(result.value, ...path), value, options), target);
    }, current);
  }, resource);
}

export function withReplacement(resources: readonly Resource[], replacement: Document): Resource[] {
  const value = get(replacement.value, "sourceValue") ?? sourceValue(resources, partOf(replacement, "source"));
  if (itemsIn(replacement, "targets").length === 0) refuseAt(replacement, "a replacement has no target");
  return itemsIn(replacement, "targets").reduce(
    (current, target) => {
      if (!get(target.value, "select")) refuseAt(target, "a replacement's target selects nothing");
      const isTarget = (resource: Resource): boolean =>
        isSelected(objectAt(target.value, "select"), resource) &&
        !listAt(target.value, "reject").some((reject) => !isEmpty(reject) && isSelected(reject, resource));
      return current.map((resource) => (isTarget(resource) ? withValueIn(resource, target, value) : resource));
    },
    [...resources],
  );
}
