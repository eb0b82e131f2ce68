import {
  compileJSONPointer,
  immutableJSONPatch,
  type JSONPatchOperation,
  parseJSONPointer,
} from "immutable-json-patch";
import { missingFrom } from "../../data/collections.ts";
import { messageOf } from "../../data/errors.ts";
import {
  type DataPath,
  entriesOf,
  equal,
  get,
  isEmpty,
  isList,
  isObject,
  type Json,
  listAt,
  mergePatch,
  objectAt,
  startsWith,
  textAt,
  without,
} from "../../data/json.ts";
import { CRD_KIND } from "../../kubernetes/crd.ts";
import { mergeKeyOf, type Shape, shapeBelow, shapeOfKind } from "../../kubernetes/shapes.ts";
import type { Document, Place } from "../../yaml/document.ts";
import {
  beforeRenaming,
  idOfResource,
  isNamedBy,
  isSelected,
  type Resource,
  refuseAt,
  typeOfResource,
} from "./resource.ts";

/** Where a patch wrote, and the place in the patch that did. */
interface Edit {
  readonly path: DataPath;
  readonly at: DataPath;
}

/** A resource whose patched parts point at the patch. */
function patched(resource: Resource, value: Json, patch: Document, edits: readonly Edit[]): Resource {
  const place = (...path: DataPath): Place => {
    const edit = edits.findLast((candidate) => startsWith(path, candidate.path));
    return edit ? patch.place(...edit.at, ...path.slice(edit.path.length)) : resource.place(...path);
  };
  return { ...resource, value, place };
}

function mergedList(target: readonly Json[], patch: readonly Json[], shape: Shape | undefined): Json[] {
  const key = mergeKeyOf(shape);
  const given = patch.filter((item) => !equal(item, { $patch: "replace" }));
  if (key === undefined || given.length < patch.length) return given;
  const keyOf = (item: Json): Json | undefined => (key === "." ? item : get(item, key));
  const counterpart = (list: readonly Json[], item: Json): Json | undefined =>
    list.find((other) => equal(keyOf(other), keyOf(item)));
  // kustomize knows a port by its protocol too, and passes over a patch that leaves out the one that the target has.
  const items = given.filter((item) => get(item, "protocol") || !get(counterpart(target, item), "protocol"));
  const mergedItem = (item: Json): Json | undefined => merged(counterpart(target, item), item, shapeBelow(shape, 0));
  // A patch's items come first, except for ports that it names with their protocol.
  const staying = items.filter((item) => get(item, "protocol") && counterpart(target, item));
  const rest = target.map((item) => {
    const own = counterpart(items, item);
    return own === undefined ? item : staying.includes(own) ? mergedItem(own) : undefined;
  });
  return [...missingFrom(staying, items).map(mergedItem), ...rest].filter((item) => item !== undefined);
}

/** Lists of a kind whose shape is unknown, as a custom resource's is, have no merge keys and are replaced whole. */
function merged(target: Json | undefined, patch: Json, shape: Shape | undefined): Json | undefined {
  const directive = get(patch, "$patch");
  if (patch === null || directive === "delete") return undefined;
  if (isList(patch)) return mergedList(listAt(target), patch, shape);
  if (!isObject(patch)) return patch;
  const fields = new Map(directive === "replace" ? [] : entriesOf(target));
  for (const [key, value] of entriesOf(without(patch, ["$patch"]))) {
    const result = merged(fields.get(key), value, shapeBelow(shape, key));
    if (result === undefined) fields.delete(key);
    else fields.set(key, result);
  }
  return Object.fromEntries(fields);
}

/** A merge patch walks the whole resource, and of items with one key it leaves the last, in the place of the first. */
function withoutRepeats(value: Json, shape: Shape | undefined): Json {
  if (shape === undefined || typeof value !== "object" || value === null) return value;
  if (isObject(value))
    return Object.fromEntries(
      entriesOf(value).map(([key, inner]) => [key, withoutRepeats(inner, shapeBelow(shape, key))]),
    );
  const key = mergeKeyOf(shape);
  const keyOf = (item: Json, index: number): unknown =>
    key === undefined || get(item, key) === undefined ? index : `${get(item, key)} ${get(item, "protocol")}`;
  return [
    ...new Map(value.map((item, index) => [keyOf(item, index), withoutRepeats(item, shapeBelow(shape, 0))])).values(),
  ];
}

function leavesOf(patch: Json, target: Json | undefined, path: DataPath): Edit[] {
  if (!isObject(patch) || !isObject(target)) return patch === target ? [] : [{ path, at: path }];
  return entriesOf(patch).flatMap(([key, value]) => leavesOf(value, get(target, key), [...path, key]));
}

/** Undefined if the patch deletes the resource. */
function withMergePatch(resource: Resource, patch: Document, options: Json | undefined): Resource | undefined {
  const metadata = without(
    objectAt(patch.value, "metadata"),
    get(options, "allowNameChange") ? ["namespace"] : ["name", "namespace"],
  );
  const changes = {
    ...without(objectAt(patch.value), get(options, "allowKindChange") ? ["apiVersion"] : ["apiVersion", "kind"]),
    metadata,
  };
  const kind = textAt(resource.value, "kind");
  const shape = shapeOfKind(textAt(resource.value, "apiVersion"), kind);
  // A CRD's schemas are large, and hold no such lists.
  const value = merged(kind === CRD_KIND ? resource.value : withoutRepeats(resource.value, shape), changes, shape);
  return value === undefined ? undefined : patched(resource, value, patch, leavesOf(changes, resource.value, []));
}

const WORD = String.raw`[A-Za-z\d](?:[\w.-]{0,61}[A-Za-z\d])?`;

const CLAUSE = new RegExp(
  String.raw`^\s*!?\s*(?:[a-z\d.-]+/)?${WORD}\s*(?:(?:==?|!=|[<>])\s*(?:${WORD})?|(?:not)?in\s*\([^)]*\))?\s*$`,
);

const isSelector = (text: string): boolean =>
  (text.match(/(?:[^,(]|\([^)]*\))+/g) ?? []).every((clause) => CLAUSE.test(clause));

/** kustomize counts a negative index from the end of its list, where -1 adds a last item. */
function pathOf(pointer: string, value: Json, isAdding: boolean): string[] {
  const path = parseJSONPointer(pointer);
  for (const [depth, step] of path.entries()) {
    const list = get(value, ...path.slice(0, depth));
    if (!isList(list) || !/^-\d+$/.test(step)) continue;
    const index = list.length + Number(step) + Number(isAdding && depth === path.length - 1);
    if (index < 0) throw new Error(`${pointer} isn't in its target`);
    path[depth] = String(index);
  }
  return path;
}

/** RFC 6902. Throws if an operation doesn't apply. */
function withJsonPatch(resource: Resource, patch: Document): Resource {
  const edits: Edit[] = [];
  // kustomize keeps annotations of its own on every resource while it builds, so that mapping is always there.
  let value = mergePatch(resource.value, { metadata: { annotations: {} } });
  for (const [index, operation] of listAt(patch.value).entries()) {
    const [op, pointer = ""] = [textAt(operation, "op"), textAt(operation, "path")];
    const path = pathOf(pointer, value, op === "add");
    const parentOf = (): Json | undefined => get(value, ...path.slice(0, -1));
    const isAbsent = get(value, ...path) === undefined;
    const isPastList =
      isList(parentOf()) && (op === "replace" ? isAbsent : Number(path.at(-1)) > listAt(parentOf()).length);
    if (path.includes("__proto__") || parentOf() === undefined || isPastList || (op === "remove" && isAbsent))
      throw new Error(`${pointer} isn't in its target`);
    // kustomize lets `replace` create a key.
    const applied = {
      ...objectAt(operation),
      path: compileJSONPointer(path),
      ...(op === "replace" && isAbsent && { op: "add" }),
    };
    value = immutableJSONPatch(value, [applied as unknown as JSONPatchOperation]) as Json;
    const written = path.at(-1) === "-" ? [...path.slice(0, -1), listAt(parentOf()).length - 1] : path;
    if (op !== "test") edits.push({ path: written, at: [index, "value"] });
  }
  return patched(resource, value, patch, edits);
}

/**
 * `entry` is the setting that gives the patch, with its `target` and `options`. Where some resources weren't fetched
 * (`isPartial`), a patch that names none of the others may be meant for one of them.
 */
export function withPatch(
  resources: readonly Resource[],
  patch: Document,
  entry: Document,
  isPartial: boolean,
): Resource[] {
  const target = get(entry.value, "target") ?? undefined;
  if (target === undefined && isList(patch.value)) refuseAt(entry, "a JSON patch needs a target");
  if (isList(patch.value) && isEmpty(patch.value)) refuseAt(entry, "the patch is empty");
  if (!isSelector(textAt(target, "labelSelector") ?? "")) refuseAt(entry, "its labelSelector doesn't parse");
  const isTarget = (resource: Resource): boolean =>
    target === undefined ? isNamedBy(patch, resource) : isSelected(target, resource);
  if (target === undefined && !isPartial && !resources.some(isTarget))
    refuseAt(
      entry,
      `the patch is for ${typeOfResource(patch).kind} ${idOfResource(patch).name}, and no resource matches it`,
    );
  try {
    return resources.flatMap((resource) => {
      if (!isTarget(resource)) return [resource];
      const mayRename =
        isList(patch.value) ||
        ["allowNameChange", "allowKindChange"].some((option) => get(entry.value, "options", option));
      const known = mayRename ? beforeRenaming(resource) : resource;
      return isList(patch.value)
        ? withJsonPatch(known, patch)
        : (withMergePatch(known, patch, get(entry.value, "options")) ?? []);
    });
  } catch (error) {
    return refuseAt(entry, `the patch can't be applied: ${messageOf(error)}`);
  }
}
