// What can't be known without a cluster, a clock or a user's values is a mark in a string. It travels through any amount
// of indenting and quoting into the object that it lands in, so that no check takes it for a value.

import { perRun, remember } from "../data/cache.ts";
import { type DataPath, entriesOf, get, isList, type Json, startsWith } from "../data/json.ts";
import { MARK, MARK_END, MARK_START } from "../data/marks.ts";

export interface Unknown {
  /** What it comes from, in words. */
  readonly construct: string;
  readonly file: string;
  readonly line: number;
  /** The random draws that it was made from. Two values that are made from different draws differ. */
  readonly draws: readonly string[];
  /** Whether a condition on it holds: surely, probably, or probably not. */
  readonly truth: "true" | "likely" | "unlikely";
  /** It is no value: it stands before text that an unknown condition lets through. */
  readonly isGuard?: boolean;
}

const registry = perRun(() => ({ unknowns: [] as Unknown[], marks: new Map<string, string>(), seeds: 0 }));

/** Equal keys give equal marks, so that what is computed in the same way on both sides is seen to be the same. */
export function markOf(key: string, unknown: Unknown): string {
  const { unknowns, marks } = registry();
  return remember(marks, key, () => `${MARK_START}${unknowns.push(unknown) - 1}${MARK_END}`);
}

export const newSeed = (): number => registry().seeds++;

/** `draw` names the draw: only the same name gives the same value. */
export function randomMark(draw: string, construct: string, file: string, line: number): string {
  return markOf(`draw ${draw}`, { construct, file, line, draws: [draw], truth: "true" });
}

function hasKnownMark(text: string): boolean {
  for (const [, id = ""] of text.matchAll(MARK)) if (unknownOf(id)) return true;
  return false;
}

export function hasMark(value: unknown): value is string {
  return typeof value === "string" && value.includes(MARK_START) && hasKnownMark(value);
}

export function unknownOf(id: string): Unknown | undefined {
  return registry().unknowns[Number(id)];
}

export function unknownsIn(value: Json | undefined): Unknown[] {
  if (typeof value === "string")
    return value.includes(MARK_START) ? [...value.matchAll(MARK)].flatMap(([, id = ""]) => unknownOf(id) ?? []) : [];
  if (isList(value)) return value.flatMap(unknownsIn);
  return entriesOf(value).flatMap(([key, item]) => [...unknownsIn(key), ...unknownsIn(item)]);
}

/** A place in an object that an unknown decides, apart from those that hold a mark. */
export interface Hole {
  readonly path: DataPath;
  readonly unknown: Unknown;
  /** What is written at the path is certain, but it may have more entries. */
  readonly isPartial: boolean;
}

/** The unknown that the value at a path depends on, if it does. */
export function unknownAt(value: Json, holes: readonly Hole[], path: DataPath): Unknown | undefined {
  const found = get(value, ...path);
  const above = path.map((_, depth) => get(value, ...path.slice(0, depth))).find(hasMark);
  const isCovered = (hole: Hole): boolean =>
    startsWith(hole.path, path) ||
    (startsWith(path, hole.path) &&
      (!hole.isPartial || get(value, ...path.slice(0, hole.path.length + 1)) === undefined));
  return unknownsIn(above ?? found)[0] ?? holes.find(isCovered)?.unknown;
}
