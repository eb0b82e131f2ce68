// YAML as Go's libraries write it. Charts embed that text in ConfigMaps and checksums, so it has to be the same text.

import { compareText } from "../../../data/collections.ts";
import { entriesOf, isList, type Json } from "../../../data/json.ts";
import { resolvePlain } from "../../../yaml/scalars.ts";
import { floatText, hexOf } from "./format.ts";

export interface YamlStyle {
  /** Long strings are folded past this column. */
  readonly width: number;
  readonly indentsLists: boolean;
}

export const HELM_STYLE: YamlStyle = { width: 80, indentsLists: false };
export const PRETTY_STYLE: YamlStyle = { width: Number.POSITIVE_INFINITY, indentsLists: true };

const UNPRINTABLE = /[^\n\x20-\x7e\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const NEEDS_QUOTES = /^(---|\.\.\.|[#,[\]{}&*!|>'"%@` ]|[-?]( |$))|:( |$)| #| $/;
const OTHER_TYPES =
  /^(<<|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)|[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?|\d{4}-\d\d?-\d\d?([Tt]\d\d?:\d\d?:\d\d?(\.\d+)?(Z|[-+]\d\d:\d\d)| \d\d?:\d\d?:\d\d?(\.\d+)?)?)$/;
const ESCAPES: Readonly<Record<string, string>> = {
  "\0": "0",
  "\x07": "a",
  "\b": "b",
  "\t": "t",
  "\n": "n",
  "\v": "v",
  "\f": "f",
  "\r": "r",
  "\x1b": "e",
  '"': '"',
  "\\": "\\",
  "\x85": "N",
  "\u2028": "L",
  "\u2029": "P",
};
const ESCAPED = new RegExp(`["\\\\\\n]|${UNPRINTABLE.source}`, "gu");

/** Digits sort by their value, and before letters. */
function compareKeys(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [left, right] = [a[at], b[at]];
  if (left === undefined || right === undefined) return a.length - b.length;
  const [isLeftLetter, isRightLetter] = [/\p{L}/u.test(left), /\p{L}/u.test(right)];
  if (isLeftLetter || isRightLetter)
    return isLeftLetter === isRightLetter ? compareText(left, right) : isLeftLetter ? 1 : -1;
  const lead = /(?<!\d)0*[1-9]\d*$/.test(a.slice(0, at)) && (left === "0" || right === "0") ? "1" : "";
  const [first = "", second = ""] = [a, b].map((key) => /^\d*/.exec(key.slice(at))?.[0]);
  return Number(lead + first) - Number(lead + second) || first.length - second.length || compareText(left, right);
}

/** Breaks a quoted or plain scalar at the first space past the width, on each line. */
function folded(text: string, column: number, indent: number, width: number): string {
  if (column + text.length <= width) return text;
  const quote = /^["']/.exec(text)?.[0];
  let [result, start] = ["", 0];
  for (let at = text.indexOf(" "), offset = column; at >= 0; at = text.indexOf(" ", at + 1)) {
    const isAtEdge = quote !== undefined && (at === 1 || at === text.length - 2);
    const isBeforeSpace = text[at + 1] === " ";
    if (offset + at - start <= width || isAtEdge || text[at - 1] === " " || (isBeforeSpace && quote !== '"')) continue;
    result += `${text.slice(start, at)}\n${" ".repeat(indent)}${isBeforeSpace ? "\\" : ""}`;
    [start, offset] = [at + 1, indent + Number(isBeforeSpace)];
  }
  return result + text.slice(start);
}

function doubleQuoted(text: string): string {
  const code = (character: string): string =>
    character <= "\xff"
      ? `x${hexOf(character, 2).toUpperCase()}`
      : `${character.length > 1 ? "U" : "u"}${hexOf(character, character.length * 4).toUpperCase()}`;
  return `"${text.replace(ESCAPED, (character) => `\\${ESCAPES[character] ?? code(character)}`)}"`;
}

function oneLineScalar(text: string): string {
  if (text.includes("\n") || UNPRINTABLE.test(text) || resolvePlain(text) !== text || OTHER_TYPES.test(text))
    return doubleQuoted(text);
  return NEEDS_QUOTES.test(text) ? `'${text.replaceAll("'", "''")}'` : text;
}

function literal(text: string, indent: number): string {
  const chomping = !text.endsWith("\n") ? "-" : text === "\n" || text.endsWith("\n\n") ? "+" : "";
  const lines = text.replace(/\n$/, "").split("\n");
  return `|${/^[ \n]/.test(text) ? "2" : ""}${chomping}${lines.map((line) => (line ? `\n${" ".repeat(indent)}${line}` : "\n")).join("")}`;
}

export function toGoYaml(top: Json, { width, indentsLists }: YamlStyle): string {
  const scalar = (value: Json, column: number, indent: number): string => {
    if (typeof value === "number")
      return Number.isInteger(value) && Math.abs(value) < 2 ** 64 ? String(value) : floatText(value);
    if (typeof value !== "string") return JSON.stringify(value);
    const fitsBlock = value.includes("\n") && !UNPRINTABLE.test(value) && !/ (\n|$)/.test(value);
    return fitsBlock ? literal(value, indent) : folded(oneLineScalar(value), column, indent, width);
  };
  const isBlock = (value: Json): boolean =>
    typeof value === "object" && value !== null && Object.keys(value).length > 0;

  /** The first line has no margin: it follows a dash, or the margin that the caller wrote. */
  const block = (value: Json, indent: number): string => {
    const inner = indent + 2;
    const entry = ([key, item]: [string, Json]): string => {
      const opening = `${oneLineScalar(key)}:`;
      const margin = isList(item) && !indentsLists ? indent : inner;
      return isBlock(item)
        ? `${opening}\n${" ".repeat(margin)}${block(item, margin)}`
        : `${opening} ${scalar(item, indent + opening.length + 1, inner)}`;
    };
    const lines = isList(value)
      ? value.map((item) => `- ${isBlock(item) ? block(item, inner) : scalar(item, inner, inner)}`)
      : entriesOf(value)
          .sort(([a], [b]) => compareKeys(a, b))
          .map(entry);
    return lines.join(`\n${" ".repeat(indent)}`);
  };
  return isBlock(top) ? block(top, 0) : scalar(top, 0, 2);
}
