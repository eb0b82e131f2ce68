import type { Place } from "../yaml/document.ts";

/** Why a validator refuses a package, and where. */
export type PlacedObjection = readonly [place: Place, reason: string, fix?: string];
