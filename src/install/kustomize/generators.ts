// ConfigMaps and Secrets from generators, and the hashes in their names.

import { createHash } from "node:crypto";
import { repeated } from "../../data/collections.ts";
import {
  canonical,
  entriesOf,
  get,
  isEmpty,
  type Json,
  mergePatch,
  objectAt,
  textAt,
  textsAt,
  without,
  withValueAt,
} from "../../data/json.ts";
import { shown } from "../../data/words.ts";
import { nameOf } from "../../tree/paths.ts";
import type { Document } from "../../yaml/document.ts";
import { hexOf } from "../helm/template/format.ts";
import { beforeRenaming, edited, idOfResource, isNamedBy, type Resource, refuseAt, resourceOf } from "./resource.ts";

/** A file's text, by the path that an entry gives. Throws if there is none. */
export type FileReader = (written: string, entry: Document) => string;

function pairIn(text: string): [string, string] {
  const at = text.includes("=") ? text.indexOf("=") : text.length;
  return [text.slice(0, at), text.slice(at + 1)];
}

function pairsOf(entry: Document, readFile: FileReader): [string, string][] {
  const envFiles = [...textsAt(entry.value, "envs"), textAt(entry.value, "env") ?? []].flat();
  const lines = envFiles.flatMap((file) => readFile(file, entry).split("\n")).map((line) => line.trimStart());
  return [
    ...lines.filter((line) => line !== "" && !line.startsWith("#")).map(pairIn),
    ...textsAt(entry.value, "literals")
      .map(pairIn)
      .map(([key, value]): [string, string] => [key, value.replace(/^(["'])(.*)\1$/s, "$2")]),
    ...textsAt(entry.value, "files").map((source): [string, string] => {
      const [key, file] = source.includes("=") ? pairIn(source) : [nameOf(source), source];
      return [key, readFile(file, entry)];
    }),
  ];
}

/** `shared` are the kustomization's `generatorOptions`. */
export function generated(kind: string, entry: Document, shared: Json | undefined, readFile: FileReader): Resource {
  const options = mergePatch(shared, objectAt(entry.value, "options"));
  const isOn = (key: string): boolean => get(shared, key) === true || get(options, key) === true;
  // kustomize wraps long base64 at 70 columns, and hashes it so.
  const encode = (text: string): string => {
    const digits = Buffer.from(text).toString("base64");
    return digits.length < 70 ? digits : digits.replace(/.{1,70}/g, "$&\n");
  };
  const pairs = pairsOf(entry, readFile).map(([key, text]) => [key, kind === "Secret" ? encode(text) : text]);
  const name = textAt(entry.value, "name") ?? textAt(entry.value, "metadata", "name");
  if (!name) refuseAt(entry, "a generator has no name");
  for (const [[key]] of repeated(pairs, ([key]) => key))
    refuseAt(entry, `the generator ${name} has the key ${key} twice`);
  const bare = textsAt(entry.value, "literals").find((literal) => !/^[^=]+=/.test(literal));
  if (bare !== undefined) refuseAt(entry, `the literal ${shown(bare)} isn't written as key=value`);
  const metadata = {
    name,
    namespace: get(entry.value, "namespace"),
    labels: get(options, "labels"),
    annotations: get(options, "annotations"),
  };
  const value = {
    apiVersion: "v1",
    kind,
    metadata: Object.fromEntries(entriesOf(metadata).filter(([, item]) => !isEmpty(item))),
    ...((pairs.length > 0 || kind === "Secret") && { data: Object.fromEntries(pairs) }),
    ...(kind === "Secret" && { type: textAt(entry.value, "type") ?? "Opaque" }),
    ...(isOn("immutable") && { immutable: true }),
  };
  return {
    ...resourceOf({ file: entry.file, value, place: () => entry.place() }),
    needsHash: !isOn("disableNameSuffixHash"),
  };
}

export function withGenerated(
  resources: readonly Resource[],
  made: Resource,
  entry: Document,
  isPartial: boolean,
): Resource[] {
  const behavior = textAt(entry.value, "behavior");
  const old = resources.find((resource) => isNamedBy(made, resource));
  const replaces = behavior === "merge" || behavior === "replace";
  if (replaces ? !old && !isPartial : old)
    refuseAt(
      entry,
      `${idOfResource(made).name} ${old ? "exists already" : `doesn't exist, so there is nothing to ${behavior}`}`,
    );
  if (!old) return [...resources, made];
  const kept = {
    metadata: objectAt(old.value, "metadata"),
    ...(behavior === "merge" && without(objectAt(old.value), ["metadata"])),
  };
  const value = mergePatch(
    kept,
    withValueAt(withValueAt(made.value, ["metadata", "name"], undefined), ["metadata", "namespace"], undefined) ?? {},
  );
  return resources.map((resource) =>
    resource === old ? { ...old, value, place: made.place, needsHash: made.needsHash && old.needsHash } : resource,
  );
}

/** Letters stand in for the digits that could spell a word. */
const HASH_LETTERS: Readonly<Record<string, string>> = { 0: "g", 1: "h", 3: "k", a: "m", e: "t" };

export const GENERATED_SUFFIX = /-[245-9bcdfghkmt]{10}$/;

export function withHash(resource: Resource): Resource {
  if (!resource.needsHash) return resource;
  const { kind, data = "", binaryData, stringData, type } = objectAt(resource.value);
  const json = canonical({ kind, name: "", data, binaryData, stringData, type }).replace(
    /[<>&\u2028\u2029]/g,
    (character) => `\\u${hexOf(character, 4)}`,
  );
  const hash = createHash("sha256")
    .update(json)
    .digest("hex")
    .slice(0, 10)
    .replace(/[013ae]/g, (digit) => HASH_LETTERS[digit] as string);
  return edited(beforeRenaming(resource), ["metadata", "name"], `${idOfResource(resource).name}-${hash}`);
}
