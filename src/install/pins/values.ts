// The values that a pin gives its chart, each with the line that gives it.
import { orUnreadable, Unreadable } from "../../data/errors.ts";
import type { Json, JsonObject } from "../../data/json.ts";
import { entriesOf, get, isList, isObject, listAt, objectAt, textAt, withValueAt } from "../../data/json.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Document, Location } from "../../yaml/document.ts";
import { lineFinder, parseDocuments } from "../../yaml/document.ts";
import { resolvePlain } from "../../yaml/scalars.ts";
import { nestedAt, overlaid } from "../helm/coalesce.ts";
import { emptySettings, settingsOf } from "../helm/settings.ts";
import { hasMark, markOf } from "../unknown.ts";

/** YAML that is written as one text, as in a ConfigMap. */
export function layerInText(text: Document): Document | undefined {
  const source = textAt(text.value) ?? "";
  const { file, line, quote = "" } = text.place()();
  // A block starts on the line after its key. A generated text has only the line of its entry.
  const isBlock = /:\s*[|>][-+\d]*\s*$/.test(quote);
  const inner = lineFinder(file, source);
  const origin = (offset: number): Location => {
    const { line: within, quote: own } = inner(offset);
    return isBlock ? { file, line: line + within, quote: own, exact: true } : { file, line, quote };
  };
  const { documents, faults } = parseDocuments("values.yaml", source, { origin });
  return faults.length > 0 ? undefined : { ...(documents[0] ?? { value: {}, place: () => text.place() }), file };
}

/** Undefined if it is missing. An entry that doesn't parse is unknown. */
export function layerInFile(tree: Tree, file: string | undefined): Document | undefined {
  const layer = file === undefined || !tree.id(file) ? undefined : orUnreadable(() => settingsOf(tree, file, () => {}));
  return layer instanceof Unreadable ? undefined : layer;
}

/** As `--set` reads a value. */
function typed(text: string): Json {
  if (/^(true|false|null)$/i.test(text)) return JSON.parse(text.toLowerCase());
  if (/^\{.*\}$/.test(text)) return text.slice(1, -1).split(",").map(typed);
  return /^(0|-?[1-9]\d*)$/.test(text) ? Number(text) : text;
}

/** One `--set`, over the layers below it, whose lists it can reach into. */
export function layerOfSetting(path: string, given: Document, below: readonly Document[], isText = false): Document {
  const keys = (path.match(/\[\d+\]|(?:\\.|[^.[])+/g) ?? []).map((key) =>
    key.startsWith("[") ? Number(key.slice(1, -1)) : key.replace(/\\(.)/g, "$1"),
  );
  const text = String(given.value ?? "");
  const leaf = isText ? text : typed(text);
  const firstIndex = keys.findIndex((key) => typeof key === "number");
  const above = (firstIndex < 0 ? keys : keys.slice(0, firstIndex)) as string[];
  const value =
    firstIndex < 0 ? leaf : withValueAt(listAt(layered(below).value, ...above), keys.slice(firstIndex), leaf);
  return { file: given.file, value: nestedAt(above, value ?? null), place: () => given.place() };
}

/** Each over those before it. */
export function layered(layers: readonly Document[]): Document {
  const [first = emptySettings("")] = layers;
  return {
    file: first.file,
    value: layers.reduce<JsonObject>((below, { value }) => overlaid(objectAt(value), below), {}),
    place: (...path) => (layers.findLast(({ value }) => get(value, ...path) !== undefined) ?? first).place(...path),
  };
}

/** A variable that the tool fills in is unknown. `known` are those whose values are written down. */
export function withVariablesUnknown(layer: Document, variable: RegExp, known: Json = {}): Document {
  const replaced = (value: Json): Json => {
    if (isList(value)) return value.map(replaced);
    if (isObject(value)) return Object.fromEntries(entriesOf(value).map(([key, inner]) => [key, replaced(inner)]));
    if (typeof value !== "string" || value.search(variable) < 0) return value;
    const text = value.replace(variable, (written, name: string) => {
      const unknown = {
        construct: `the variable ${written}`,
        file: layer.file,
        line: 1,
        truth: "likely",
        draws: [],
      } as const;
      return textAt(known, name) ?? markOf(written, unknown);
    });
    return hasMark(text) ? text : resolvePlain(text);
  };
  return { ...layer, value: replaced(layer.value) };
}
