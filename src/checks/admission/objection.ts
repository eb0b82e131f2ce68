import { type DataPath, get, type Json, listAt } from "../../data/json.ts";
import type { Objection } from "../../schema/validate.ts";

/** A reason for the API server to refuse an object. */
export interface AdmissionObjection extends Objection {
  readonly fault:
    | "type"
    | "field"
    | "missing"
    | "dangling"
    | "spelling"
    | "choice"
    | "range"
    | "size"
    | "repeat"
    | "conflict";
  /** The places whose values it rests on, besides its own. */
  readonly restsOn?: readonly DataPath[];
  /** Only server-side apply, or strict decoding, objects to it. */
  readonly only?: "server-side-apply" | "strict";
  /** How many characters too long it is. */
  readonly excess?: number;
  /** Values that the server would take there. */
  readonly instead?: readonly Json[];
}

/** A part of an object, with the way there. */
export interface Part {
  readonly value: Json | undefined;
  readonly path: DataPath;
  readonly up?: Part;
}

export function partAt(part: Part, ...keys: DataPath): Part {
  return keys.reduce<Part>(
    (up, key) => ({ value: get(up.value, key) ?? undefined, path: [...up.path, key], up }),
    part,
  );
}

export function partsIn(part: Part, ...keys: DataPath): Part[] {
  const list = partAt(part, ...keys);
  return listAt(list.value).map((_, index) => partAt(list, index));
}

/** Another field of the struct that a field lies in. */
export const beside = (field: Part, ...keys: DataPath): Part => partAt(field.up as Part, ...keys);

export const topOfObject = (part: Part): Part => (part.up ? topOfObject(part.up) : part);

export const kindAround = (part: Part): Json | undefined => get(topOfObject(part).value, "kind");

/** What the server asks of one field. */
export type AdmissionDemand = (field: Part) => Iterable<AdmissionObjection>;

export const WHOLE = "*";

/** By type and field. `WHOLE` is the struct itself. */
export type DemandTable = Readonly<Record<string, Readonly<Record<string, readonly AdmissionDemand[]>>>>;
