// Reads Chart.yaml and values.yaml, also where a build has yet to fill in their placeholders.

import { Refused, type Unreadable } from "../../data/errors.ts";
import type { Json, JsonObject } from "../../data/json.ts";
import { entriesOf, isObject, objectAt } from "../../data/json.ts";
import { nameOf } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Document } from "../../yaml/document.ts";
import { lineFinder, parseDocuments, readDocuments, topOf } from "../../yaml/document.ts";
import { markOf } from "../unknown.ts";
import { overlaid } from "./coalesce.ts";

/** Passes over a fault and says so, or else throws it. */
export type PassOver = (key: string, fault: Unreadable) => void;

export const NOT_UTF8 = "the file isn't saved as UTF-8, which is all that Helm reads";

const KEY = /^ *("[^"]*"|'[^']*'|[\w./-]+):(?=\s|$)/;
const DEEPEST_SALVAGE = 12;

const indentOf = (line: string): number => line.search(/\S/);

/** The lines of each entry of a mapping. */
function entriesIn(lines: readonly string[]): string[][] {
  const entries: string[][] = [];
  const indent = indentOf(lines.find((line) => KEY.test(line)) ?? "");
  for (const line of lines) {
    if (indentOf(line) === indent && KEY.test(line)) entries.push([line]);
    else entries.at(-1)?.push(line);
  }
  return entries;
}

/** A mapping whose entries are read one by one. The smallest that doesn't parse is unknown. */
function salvaged(lines: readonly string[], fault: Unreadable, depth = 0): JsonObject {
  const entries = entriesIn(lines).flatMap(([opening = "", ...below]): [string, Json][] => {
    const text = [opening, ...below].map((line) => line.slice(Math.min(indentOf(opening), indentOf(line)))).join("\n");
    const { documents, faults } = parseDocuments(fault.file, text);
    if (faults.length === 0) return entriesOf(documents[0]?.value);
    const key = (KEY.exec(opening)?.[1] ?? "").replace(/^["']|["']$/g, "");
    const written = below.filter((line) => !/^\s*(#|$)/.test(line));
    const holdsMap = /^\s*(#.*)?$/.test(opening.replace(KEY, "")) && KEY.test(written[0] ?? "");
    if (holdsMap && depth < DEEPEST_SALVAGE) return [[key, salvaged(below, fault, depth + 1)]];
    const unknown = { construct: `the value of ${key}`, file: fault.file, line: fault.line, draws: [] };
    return [[key, markOf(`unparsed ${[opening, ...written]}`, { ...unknown, truth: "likely" })]];
  });
  return Object.fromEntries(entries);
}

/** Helm refuses a chart with a settings file that doesn't parse. */
export function settingsOf(tree: Tree, file: string, passOver: PassOver, asTyped = false): Document {
  const { documents, faults } = readDocuments(tree, file, asTyped ? { asTyped } : undefined);
  const [fault] = faults;
  if (fault) {
    if (fault.text === undefined || fault.isPastLimit) throw fault.error;
    passOver(nameOf(file), new Refused(file, fault.error.line, fault.error.message));
    const text = tree.read(file) ?? "";
    const lineAt = lineFinder(file, text);
    const offsetOf = (key: string | number | undefined): number => `\n${text}`.indexOf(`\n${key}:`);
    return {
      file,
      value: salvaged(text.split("\n"), fault.error),
      place: (key) => () => lineAt(Math.max(0, offsetOf(key))),
    };
  }
  // Helm's parser takes UTF-16, but it cuts a values file into lines before that.
  if (!tree.isUtf8(file) && (!asTyped || tree.read(file)?.includes("\ufffd")))
    passOver(`${nameOf(file)} encoding`, new Refused(file, 1, NOT_UTF8));
  const [document = emptySettings(file)] = documents;
  if (!isObject(document.value)) throw new Refused(file, 1, "the file must be a mapping");
  return {
    ...document,
    value: documents.slice(1).reduce((values, more) => overlaid(objectAt(more.value), values), document.value),
  };
}

export const emptySettings = (file: string): Document => ({ file, value: {}, place: () => topOf(file) });
