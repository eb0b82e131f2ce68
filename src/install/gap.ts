// The parts of an installation that can't be read.

import type { Unreadable } from "../data/errors.ts";
import { isUnder } from "../tree/paths.ts";
import type { Document } from "../yaml/document.ts";

/** A part of an installation that can't be read. */
export interface Gap {
  readonly error: Unreadable;
  /** The kinds that it may hold; `any` where its text doesn't tell. */
  readonly kinds: readonly string[] | "any";
  /** The file or folder whose objects are missing; undefined if all of the installation's are. */
  readonly hides: string | undefined;
  /** Where it is only a part of that file, or is made from others too: the text that wasn't understood. */
  readonly content?: string;
  /** upgate isn't meant to read it, as with a template for another tool. */
  readonly isExpected?: boolean;
}

/** Whether to go on past a fault, with what it hides as unknown. A key names one cause, on either side. */
export type Excuses = (key: string) => boolean;

export function mayHold({ kinds }: Gap, kind: string): boolean {
  return kinds === "any" || kinds.includes(kind);
}

export function hidesFile({ hides }: Gap, file: string): boolean {
  return hides !== undefined && (hides === file || isUnder(hides, file));
}

export function isHiddenBy(gaps: readonly Gap[], { file }: Document): boolean {
  return gaps.some((gap) => gap.hides === undefined || hidesFile(gap, file));
}
