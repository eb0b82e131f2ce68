// Follows a kind and a path through the structs that controller-gen made the schema from.

import { perObject, remember } from "../data/cache.ts";
import type { Step } from "../data/path.ts";
import { ITEM } from "../data/path.ts";
import { folderOf } from "../tree/paths.ts";
import type { GoCode } from "./module.ts";
import type { GoField, GoLine, GoType, Marked } from "./types.ts";
import { readTypes } from "./types.ts";

export interface Declared extends Marked {
  readonly file: string;
  /** The same on both sides of a change, wherever in its package it moves. */
  readonly key: string;
  readonly field?: GoField;
}

/** One value on the way. */
export interface GoValue {
  /** What shapes it: its field, then the types that it is named by, then those that it inlines. */
  readonly declarations: readonly Declared[];
  /** Those of a struct, its inlined ones' included. */
  readonly fields: readonly Declared[];
  readonly inner: { readonly is: "list" | "map"; readonly of: GoType; readonly owner: Declared } | undefined;
}

const MOST_NAMES = 200;

export function declaredType(code: GoCode, files: readonly string[], name: string): Declared | undefined {
  const declares = new RegExp(String.raw`^(type |\s+)${name.replace(/\W/g, ".")}[ \t[]`, "m");
  for (const file of files.filter((one) => declares.test(code.textOf(one)))) {
    const found = code.read(file, readTypes)?.types.get(name);
    if (found) return { ...found, file, key: `${folderOf(file)} ${name}` };
  }
  return undefined;
}

/** The value of a type that `owner` mentions. */
function stopAt(code: GoCode, start: GoType, startOwner: Declared, outer: readonly Declared[]): GoValue {
  const [declarations, fields] = [[...outer], [] as Declared[]];
  let inner: GoValue["inner"];
  const pending: [GoType, Declared][] = [[start, startOwner]];
  for (const [type, owner] of pending) {
    if (pending.length > MOST_NAMES) break;
    if (type.is === "list" || type.is === "map") inner ??= { ...type, owner };
    const named =
      type.is === "name" ? declaredType(code, code.scopeOf(owner.file, type.qualifier), type.name) : undefined;
    const own = (type.is === "struct" ? type.fields : []).map((field) => ({
      ...field,
      field,
      file: owner.file,
      key: `${owner.key}.${field.name}`,
    }));
    fields.push(...own.filter(({ field }) => field.json !== undefined));
    for (const next of [...(named ? [named] : []), ...own.filter(({ field }) => field.json === undefined)]) {
      declarations.push(next);
      pending.push([next.type, next]);
    }
  }
  return { declarations, fields, inner };
}

/** The root and each value on the path, as far as the repository's own types reach. */
export function follow(code: GoCode, root: Declared, steps: readonly Step[]): GoValue[] {
  const stops = [stopAt(code, root.type, root, [root])];
  for (const step of steps) {
    const { declarations, fields, inner } = stops.at(-1) as GoValue;
    const field = fields.find((one) => one.field?.json === step);
    if (field) stops.push(stopAt(code, field.type, field, [field]));
    else if (inner?.is === (step === ITEM ? "list" : "map")) {
      // A list's markers speak of its items with the prefix `items:`.
      const outer = declarations.map((one) => ({
        ...one,
        markers: one.markers.filter(isOfItems).map((marker) => ({ ...marker, isForItem: true })),
      }));
      stops.push(stopAt(code, inner.of, inner.owner, outer));
    } else break;
  }
  return stops;
}

const isOfItems = ({ text }: GoLine): boolean => /\+[\w:]*:items:/.test(text);

/** The markers that speak of the value itself. */
export const ownMarkers = ({ markers }: Declared): GoLine[] =>
  markers.filter((marker) => "isForItem" in marker || !isOfItems(marker));

/** The types of a kind, one for each version. A package says its group in a marker, or else in a constant. */
export function rootsOf(code: GoCode, group: string, kind: string, version: string | undefined): Declared[] {
  return remember(knownRoots(code), `${group} ${kind} ${version}`, () => findRoots(code, group, kind, version));
}

const knownRoots = perObject((_code: GoCode) => new Map<string, Declared[]>());

const isObjectRoot = ({ type, markers }: Declared): boolean =>
  type.is === "struct" &&
  (type.fields.some(({ spelling }) => /(^|\.)TypeMeta$/.test(spelling)) ||
    markers.some(({ text }) => text.includes("kubebuilder:object:root")));

/** What a package's marker, such as `+groupName`, is set to. */
export const packageMarkerIn = (text: string, name: string): string | undefined =>
  new RegExp(String.raw`^//\s*\+${name}="?([\w.-]*)`, "m").exec(text)?.[1];

function findRoots(code: GoCode, group: string, kind: string, version: string | undefined): Declared[] {
  const isVersion = (name: string): boolean => (version === undefined ? /^v\d/.test(name) : name === version);
  const all = [...code.packages()];
  const byFolder = all.filter(([folder]) => folder.split("/").some(isVersion));
  const rootsIn = (packages: typeof all): Declared[] => {
    code.tree.preload(packages.flatMap(([, files]) => files));
    const found = packages.flatMap(([, files]) => {
      const root = declaredType(code, files, kind);
      if (!root || !isObjectRoot(root)) return [];
      const text = files.map(code.textOf).join("\n");
      const stated = packageMarkerIn(text, "groupName") ?? (text.includes(`"${group}"`) ? group : undefined);
      const name = packageMarkerIn(text, "versionName") ?? code.headerOf(root.file).packageName;
      return isVersion(name) ? [{ root, stated }] : [];
    });
    return found.filter(({ stated }) => stated === group).map(({ root }) => root);
  };
  const likely = rootsIn(byFolder);
  return likely.length > 0 ? likely : rootsIn(all.filter(([folder]) => /(^|\/)apis?(\/|$)/.test(folder)));
}
