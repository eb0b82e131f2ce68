import { perTreePath } from "../../data/cache.ts";
import { orUnreadable } from "../../data/errors.ts";
import { get, isList, isObject, type Json, textAt } from "../../data/json.ts";
import type { Package } from "../../model/package.ts";
import { folderOf, inside, nameOf, relativeTo } from "../../tree/paths.ts";
import { readIfAble, type Tree } from "../../tree/tree.ts";
import { type Document, partOf, readSettings } from "../../yaml/document.ts";

/** A parameter, task or plan. */
export interface Named extends Document {
  readonly name: string;
}

export interface KudoPackage {
  readonly folder: string;
  readonly name: string;
  readonly version: string | undefined;
  readonly appVersion: string | undefined;
  readonly operator: Document;
  readonly parameters: readonly Named[];
  readonly groups: readonly Named[];
  readonly tasks: readonly Named[];
  readonly plans: readonly Named[];
  /** Text by name within `templates/`. */
  readonly templates: () => ReadonlyMap<string, string>;
}

/** Other things are called operator.yaml too; KUDO's has plans and no kind. */
export function kudoFoldersIn(tree: Tree, files: readonly string[]): string[] {
  const isKudo = (text: string): boolean =>
    !/^kind:/m.test(text) &&
    (/^["']?(plans|operatorVersion|kudoVersion)["']?:/m.test(text) || text.includes("kudo.dev/"));
  return tree
    .search(
      files.filter((path) => nameOf(path) === "operator.yaml"),
      isKudo,
    )
    .map(folderOf);
}

/** Today's lists of named things, and the mappings of earlier formats. */
function namedIn(document: Document | undefined, ...at: string[]): Named[] {
  const value = get(document?.value, ...at);
  if (!document || (!isList(value) && !isObject(value))) return [];
  return Object.keys(value).map((key) => {
    const part = partOf(document, ...at, isList(value) ? Number(key) : key);
    return { ...part, name: isList(value) ? (textAt(part.value, "name") ?? "") : key };
  });
}

function read(tree: Tree, folder: string): KudoPackage {
  const operator = readSettings(tree, inside(folder, "operator.yaml"), { asTyped: true }) as Document;
  const params = readSettings(tree, inside(folder, "params.yaml"), { asTyped: true });
  const isCurrent = ["parameters", "apiVersion"].some(
    (key) => isObject(params?.value) && Object.hasOwn(params.value, key),
  );
  const templates = inside(folder, "templates");
  return {
    folder,
    name: textAt(operator.value, "name") ?? "",
    version: textAt(operator.value, "operatorVersion") ?? textAt(operator.value, "version"),
    appVersion: textAt(operator.value, "appVersion") || undefined,
    operator,
    parameters: isCurrent ? namedIn(params, "parameters") : namedIn(params),
    groups: isCurrent ? namedIn(params, "groups") : [],
    tasks: namedIn(operator, "tasks"),
    plans: namedIn(operator, "plans"),
    templates() {
      tree.preload(tree.under(templates));
      return new Map(tree.under(templates).map((path) => [relativeTo(templates, path), readIfAble(tree, path) ?? ""]));
    },
  };
}

export const readPackage = perTreePath((tree: Tree, folder: string) => orUnreadable(() => read(tree, folder)));

export function objectNameOf({ name, appVersion, version }: KudoPackage): string {
  return [name, appVersion, version].filter(Boolean).join("-");
}

export function ownerOf({ name, version, operator }: KudoPackage): Package {
  return {
    kind: "kudo",
    name,
    version,
    place: operator.place(get(operator.value, "operatorVersion") ? "operatorVersion" : "version"),
    checksVersionSyntax: true,
    checksVersionOrder: true,
  };
}

/** Packages are read as typed, so a boolean is still its YAML 1.1 spelling. */
export function flagOf(value: Json, key: string): boolean | undefined {
  const text = textAt(value, key);
  return text === undefined ? undefined : /^(true|yes|on|y)$/i.test(text);
}
