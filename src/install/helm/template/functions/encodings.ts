import { createHash } from "node:crypto";
import { compareText } from "../../../../data/collections.ts";
import { messageOf } from "../../../../data/errors.ts";
import { entriesOf, isList, isObject, type Json } from "../../../../data/json.ts";
import { valueOfChunk } from "../../../../yaml/document.ts";
import { splitDocuments } from "../../../../yaml/split.ts";
import { hasMark } from "../../../unknown.ts";
import { hexOf, print } from "../format.ts";
import { HELM_STYLE, PRETTY_STYLE, toGoYaml } from "../go-yaml.ts";
import { Dict, fromJson, Int64, toJson, type Value } from "../values.ts";
import { toInteger } from "./numbers.ts";
import { computing, type Functions, passing, type TemplateFunction } from "./signature.ts";

const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

function toBase32(text: string): string {
  const bits = [...Buffer.from(text)].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  const digits = (bits.match(/.{1,5}/g) ?? [])
    .map((group) => BASE32[Number.parseInt(group.padEnd(5, "0"), 2)])
    .join("");
  return digits.padEnd(Math.ceil(digits.length / 8) * 8, "=");
}

function fromBase32(text: string): string {
  const bits = [...text.replace(/=+$/, "")].map((digit) => BASE32.indexOf(digit).toString(2).padStart(5, "0")).join("");
  return Buffer.from((bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2))).toString();
}

function fromBase64(text: string): string {
  const digits = text.replace(/[\r\n]/g, "");
  const illegal = digits.search(/[^A-Za-z\d+/=]/);
  if (illegal < 0 && digits.length % 4 === 0) return Buffer.from(digits, "base64").toString();
  // Sprig gives the error as the result.
  return `illegal base64 data at input byte ${illegal < 0 ? digits.length - (digits.length % 4) : illegal}`;
}

function adler32(text: string): string {
  let [low, high] = [1, 0];
  for (const byte of Buffer.from(text)) {
    low = (low + byte) % 65_521;
    high = (high + low) % 65_521;
  }
  return String(high * 65_536 + low);
}

/** JavaScript puts keys that are numbers first, and Go sorts all keys as text. */
function jsonText(value: Json, indent: string, margin = ""): string {
  if (typeof value !== "object" || value === null || Object.keys(value).length === 0) return JSON.stringify(value);
  const [inner, colon] = [indent && `\n${margin}${indent}`, indent ? ": " : ":"];
  const below = (item: Json): string => jsonText(item, indent, margin + indent);
  const items = isList(value)
    ? value.map(below)
    : entriesOf(value)
        .sort(([a], [b]) => compareText(a, b))
        .map(([key, item]) => JSON.stringify(key) + colon + below(item));
  return `${isList(value) ? "[" : "{"}${inner}${items.join(`,${inner}`)}${indent && `\n${margin}`}${isList(value) ? "]" : "}"}`;
}

const forHtml = (json: string): string =>
  json.replace(/[<>&\u2028\u2029]/g, (character) => `\\u${hexOf(character, 4)}`);

/** Helm gives a text that can't be parsed, or that has another shape, as an error in the result. */
function parsing(parse: (text: string) => Json, shape: "map" | "list"): TemplateFunction {
  return computing("s", (text) => {
    const failed = (reason: string): Value => (shape === "map" ? Dict.of([["Error", reason]]) : [reason]);
    try {
      const value = parse(text) ?? (shape === "map" ? {} : []);
      return (shape === "map" ? isObject(value) : isList(value))
        ? fromJson(value)
        : failed("cannot unmarshal the value");
    } catch (error) {
      return failed(messageOf(error));
    }
  });
}

/** The text is often a file that has been read already, so it goes through the reader that remembers. */
function firstDocument(text: string): Json {
  const [chunk] = splitDocuments("value.yaml", text);
  return chunk ? valueOfChunk(chunk) : null;
}

const digest = (algorithm: string): TemplateFunction =>
  computing("s", (text) => createHash(algorithm).update(text).digest("hex"));

function parseUrl(url: string): Dict {
  const [, scheme = "", authority, path = "", query = "", fragment = ""] =
    /^(?:([a-zA-Z][\w+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s.exec(url) ?? [];
  const [, userinfo = "", host = ""] = /^(?:(.*)@)?(.*)$/s.exec(authority ?? "") ?? [];
  const isOpaque = scheme !== "" && authority === undefined && !path.startsWith("/");
  const hostname = host.replace(/:\d*$/, "").replace(/^\[|\]$/g, "");
  const location = isOpaque ? { opaque: path, path: "" } : { opaque: "", path: decodeURIComponent(path) };
  return new Dict({ scheme: scheme.toLowerCase(), userinfo, host, hostname, query, fragment, ...location });
}

function joinUrl(parts: Dict): string {
  const part = (key: string, before = "", after = ""): string =>
    parts.get(key) ? before + print(parts.get(key)) + after : "";
  const [authority, path] = [part("userinfo", "", "@") + part("host"), encodeURI(part("path"))];
  const opening =
    authority || (part("scheme") && path)
      ? `//${authority}${path && authority && !path.startsWith("/") ? "/" : ""}`
      : "";
  return part("scheme", "", ":") + (part("opaque") || opening + path) + part("query", "?") + part("fragment", "#");
}

function durationText(seconds: bigint): string {
  const size = seconds < 0 ? -seconds : seconds;
  return `${seconds < 0 ? "-" : ""}${size >= 3600 ? `${size / 3600n}h` : ""}${size >= 60 ? `${(size / 60n) % 60n}m` : ""}${size % 60n}s`;
}

export const ENCODINGS: Functions = {
  b64enc: computing("s", (text) => Buffer.from(text).toString("base64")),
  b64dec: computing("s", fromBase64),
  b32enc: computing("s", toBase32),
  b32dec: computing("s", fromBase32),
  sha1sum: digest("sha1"),
  sha256sum: digest("sha256"),
  sha512sum: digest("sha512"),
  adler32sum: computing("s", adler32),
  toYaml: passing("a", (value) => (hasMark(value) ? value : toGoYaml(toJson(value), HELM_STYLE))),
  toYamlPretty: passing("a", (value) => toGoYaml(toJson(value), PRETTY_STYLE)),
  toJson: passing("a", (value) => forHtml(jsonText(toJson(value), ""))),
  toRawJson: passing("a", (value) => jsonText(toJson(value), "")),
  toPrettyJson: passing("a", (value) => forHtml(jsonText(toJson(value), "  "))),
  fromYaml: parsing(firstDocument, "map"),
  fromYamlArray: parsing(firstDocument, "list"),
  fromJson: parsing(JSON.parse, "map"),
  fromJsonArray: parsing(JSON.parse, "list"),
  mustFromJson: computing("s", (text) => fromJson(JSON.parse(text))),
  urlParse: computing("s", parseUrl),
  urlJoin: computing("m", joinUrl),
  duration: computing("a", (seconds) =>
    durationText(typeof seconds === "string" || seconds instanceof Int64 ? toInteger(seconds) : 0n),
  ),
  // Helm asks no name server unless it is told to.
  getHostByName: computing("s", () => ""),
};
