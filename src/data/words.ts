import type { Json } from "./json.ts";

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

/** Whether `clipped` or `listed` has left something out of a text. */
export function isAbridged(text: string): boolean {
  return /…| and \d+ more\b/.test(text);
}

/** A value as a message shows it. */
export function shown(value: Json | undefined): string {
  return clipped(JSON.stringify(value) ?? "nothing", 80);
}

export function oneLine(text: string, most = 160): string {
  return clipped(text.trim().replace(/\s+/g, " "), most);
}
