import type { Level } from "./rule.ts";

/** Why a true break may still not be worth a stop, and its level unless the configuration gives another. */
export const CAUSES = {
  "upstream-type": {
    level: "warning",
    why: "Kubernetes made this change in a type that the CRD embeds, so the author can't keep the old form.",
  },
  "newly-declared": {
    level: "warning",
    why: "The field is new, and unknown fields were kept here, so only a value that meant nothing is refused.",
  },
  "follows-version": {
    level: "warning",
    why: "Only a version or an image tag differs, as it does with each release of the operand.",
  },
  "edge-value": {
    level: "breaking",
    why: "Only negative numbers or empty values are newly refused. Go clients do store empty strings.",
  },
} as const satisfies Record<string, { readonly level: Level; readonly why: string }>;

export type Cause = keyof typeof CAUSES;
