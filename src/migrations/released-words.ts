// The helpers that released messages were made with. They are copies, so that today's may change. Never edit them.

import type { Json, JsonObject } from "../data/json.ts";
import { entriesOf, equal, get, isObject, leavesOf } from "../data/json.ts";
import { dotted } from "../data/path.ts";
import type { Refusing } from "../model/rule.ts";

export function listed(items: readonly string[], most = 6): string {
  const kept = items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return kept.length < 2 ? kept.join("") : `${kept.slice(0, -1).join(", ")} and ${kept.at(-1)}`;
}

export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

export const shown = (value: Json | undefined): string => clipped(JSON.stringify(value) ?? "nothing", 80);

export const oneLine = (text: string, most = 160): string => clipped(text.trim().replace(/\s+/g, " "), most);

export function excerpt(text: string, other: string, most = 240): string {
  let same = 0;
  while (same < text.length && text[same] === other[same]) same++;
  const start = Math.min(same - 30, text.length - most + 1);
  return clipped(start > 0 ? `…${text.slice(start).replace(/^[\udc00-\udfff]/, "")}` : text, most);
}

function differingPart(value: Json | undefined, other: Json | undefined): string {
  if (!isObject(value) || !isObject(other)) return JSON.stringify(value) ?? "nothing";
  const own = entriesOf(value).filter(([key, item]) => !equal(item, get(other, key)));
  const parts = own.map(([key, item]) => `${JSON.stringify(key)}:${differingPart(item, get(other, key))}`);
  return `{${[...parts, ...(own.length < entriesOf(value).length ? ["…"] : [])].join(",")}}`;
}

export function contrasted(a: Json | undefined, b: Json | undefined): [string, string] {
  if ([a, b].every((value) => value === undefined || shown(value) === JSON.stringify(value)))
    return [shown(a), shown(b)];
  const [left, right] = [differingPart(a, b), differingPart(b, a)];
  return [excerpt(left, right), excerpt(right, left)];
}

export function settingsWords(values: JsonObject): string {
  const named = (isOff: boolean, verb: string): string[] => {
    const keys = leavesOf(values).filter((leaf) => (get(values, ...leaf) === false) === isOff);
    return keys.length > 0 ? [`${listed(keys.map(dotted), 3)} ${verb}`] : [];
  };
  return [...named(false, "set"), ...named(true, "switched off")].join(", and ");
}

export const releasedReason = ({ reason, failedRule }: Refusing): string =>
  failedRule === undefined ? reason : `fails the rule ${oneLine(failedRule)}`;
