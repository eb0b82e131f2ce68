import type { Edits } from "./edits.ts";
import type { Keys } from "./keys.ts";
import type { Budget, Side } from "./side.ts";

/** One chart on both sides, and what differs in its files. */
export interface Charts {
  readonly base: Side;
  readonly head: Side;
  readonly budget: Budget;
  /** The keys whose default differs. */
  readonly defaults: readonly Keys[];
  /** The files that differ. */
  readonly changed: readonly string[];
  readonly edits: { readonly base: Edits; readonly head: Edits };
}
