import { immutableJSONPatch, type JSONPatchOperation, parseJSONPointer } from "immutable-json-patch";
import { RE2JS } from "re2js";
import {
  type DataPath,
  entriesOf,
  get,
  isList,
  isObject,
  type Json,
  mergePatch,
  textAt,
  without,
} from "../../data/json.ts";
import type { Document } from "../../yaml/document.ts";

/** Where a patch wrote, and the place in the patch that did. */
interface Edit {
  readonly path: DataPath;
  readonly at: DataPath;
}

/** A document whose patched parts point at the patch. */
function patched(document: Document, value: Json, patch: Document, edits: readonly Edit[]): Document {
  const place = (...path: DataPath): ReturnType<Document["place"]> => {
    const edit = edits.findLast((candidate) =>
      candidate.path.every((key, index) => String(key) === String(path[index])),
    );
    return edit ? patch.place(...edit.at, ...path.slice(edit.path.length)) : document.place(...path);
  };
  return { file: document.file, value, place };
}

function merged(target: Json | undefined, patch: Json, mergesLists: boolean): Json | undefined {
  const directive = get(patch, "$patch");
  if (patch === null || directive === "delete") return undefined;
  if (isList(patch) && isList(target) && mergesLists && [...patch, ...target].every((item) => textAt(item, "name"))) {
    const counterpart = (list: readonly Json[], item: Json): Json | undefined =>
      list.find((other) => get(other, "name") === get(item, "name"));
    return [
      ...patch.flatMap((item) => [merged(counterpart(target, item), item, true) ?? []].flat()),
      ...target.filter((item) => !counterpart(patch, item)),
    ];
  }
  if (!isObject(patch)) return patch;
  const fields = new Map(directive === "replace" ? [] : entriesOf(target));
  for (const [key, value] of entriesOf(without(patch, ["$patch"]))) {
    const result = merged(fields.get(key), value, mergesLists);
    if (result === undefined) fields.delete(key);
    else fields.set(key, result);
  }
  return Object.fromEntries(fields);
}

function leavesOf(patch: Json, target: Json | undefined, path: DataPath): Edit[] {
  if (!isObject(patch) || !isObject(target)) return patch === target ? [] : [{ path, at: path }];
  return entriesOf(patch).flatMap(([key, value]) => leavesOf(value, get(target, key), [...path, key]));
}

/** Undefined if the patch deletes the resource. The lists of a CRD have no merge keys, so they are replaced whole. */
export function withMergePatch(document: Document, patch: Document): Document | undefined {
  if (!isObject(patch.value)) return document;
  const metadata = Object.fromEntries(
    entriesOf(patch.value.metadata).filter(([key]) => key !== "name" && key !== "namespace"),
  );
  const changes = { ...without(patch.value, ["apiVersion", "kind"]), metadata };
  const value = merged(document.value, changes, get(document.value, "kind") !== "CustomResourceDefinition");
  return value === undefined ? undefined : patched(document, value, patch, leavesOf(changes, document.value, []));
}

/** RFC 6902. Throws if an operation doesn't apply. */
export function withJsonPatch(document: Document, patch: Document): Document {
  const edits: Edit[] = [];
  let { value } = document;
  for (const [index, operation] of (patch.value as readonly Json[]).entries()) {
    const [op, pointer = ""] = [textAt(operation, "op"), textAt(operation, "path")];
    const path = parseJSONPointer(pointer);
    // kustomize keeps annotations of its own on every resource while it builds, so that mapping is always there.
    if (pointer.startsWith("/metadata/annotations/")) value = mergePatch(value, { metadata: { annotations: {} } });
    const needed = op === "remove" ? path : path.slice(0, -1);
    if (path.includes("__proto__") || get(value, ...needed) === undefined)
      throw new Error(`${pointer} isn't in its target`);
    // kustomize lets `replace` create a key.
    const creates = op === "replace" && get(value, ...path) === undefined;
    value = immutableJSONPatch(value, [
      (creates ? { ...(operation as object), op: "add" } : operation) as unknown as JSONPatchOperation,
    ]) as Json;
    const parent = get(value, ...path.slice(0, -1));
    if (op !== "test")
      edits.push({
        path: path.at(-1) === "-" && isList(parent) ? [...path.slice(0, -1), parent.length - 1] : path,
        at: [index, "value"],
      });
  }
  return patched(document, value, patch, edits);
}

function matchesSelector(selector: string | undefined, labels: Json | undefined): boolean {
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

/** `names` are all that the resource has had: a patch may use one from before a prefix was added. */
export function isTarget(target: Json, { value }: Document, names: readonly string[]): boolean {
  const [version = "", group = ""] = (textAt(value, "apiVersion") ?? "").split("/").reverse();
  const fits = (key: string, ...actual: string[]): boolean => {
    const pattern = textAt(target, key);
    return (
      !pattern ||
      actual.some((text) => text === pattern || (/[^\w-]/.test(pattern) && RE2JS.compile(pattern).matches(text)))
    );
  };
  return (
    fits("kind", textAt(value, "kind") ?? "") &&
    fits("group", group) &&
    fits("version", version) &&
    fits("name", ...names) &&
    matchesSelector(textAt(target, "labelSelector"), get(value, "metadata", "labels")) &&
    matchesSelector(textAt(target, "annotationSelector"), get(value, "metadata", "annotations"))
  );
}
