import { entriesOf, equal, get, isObject, type Json } from "./json.ts";

/** "a, b and c", or "a, b and 7 more". */
export function listed(items: readonly string[], most = 6): string {
  const shown = items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** A value as a message shows it. */
export function shown(value: Json | undefined): string {
  return clipped(JSON.stringify(value) ?? "nothing", 80);
}

export function oneLine(text: string, most = 160): string {
  return clipped(text.trim().replace(/\s+/g, " "), most);
}

const LONGEST_EXCERPT = 240;
const LEAD_IN = 30;

/** A long text from shortly before where it first differs from another. */
export function excerpt(text: string, other: string, most = LONGEST_EXCERPT): string {
  let same = 0;
  while (same < text.length && text[same] === other[same]) same++;
  const start = Math.min(same - LEAD_IN, text.length - most + 1);
  return clipped(start > 0 ? `…${text.slice(start).replace(/^[\udc00-\udfff]/, "")}` : text, most);
}

/** JSON without the entries that another value has too. */
function differingPart(value: Json | undefined, other: Json | undefined): string {
  if (!isObject(value) || !isObject(other)) return JSON.stringify(value) ?? "nothing";
  const own = entriesOf(value).filter(([key, item]) => !equal(item, get(other, key)));
  const parts = own.map(([key, item]) => `${JSON.stringify(key)}:${differingPart(item, get(other, key))}`);
  return `{${[...parts, ...(own.length < entriesOf(value).length ? ["…"] : [])].join(",")}}`;
}

/** Two values as a message shows them side by side: where either is long, only the part that differs. */
export function contrasted(a: Json | undefined, b: Json | undefined): [string, string] {
  if (![a, b].some((value) => shown(value) !== JSON.stringify(value) && value !== undefined))
    return [shown(a), shown(b)];
  const [left, right] = [differingPart(a, b), differingPart(b, a)];
  return [excerpt(left, right), excerpt(right, left)];
}

/** Between backticks, which keep a rule or a pattern in one piece in Markdown. */
export function asCode(text: string): string {
  const fence = fenceFor(text, 1);
  return text.includes("`") || text.trim() === "" ? `${fence} ${text} ${fence}` : fence + text + fence;
}

/** More backticks than a text has in a row. */
export function fenceFor(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least));
}
