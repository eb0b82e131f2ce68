import type { Level } from "./rule.ts";

interface CauseTraits {
  /** Unless the configuration gives another. */
  readonly level: Level;
  readonly why: string;
  /** It rests on a guess that nobody has such a value, so it goes where somebody is seen to. */
  readonly isGuess?: true;
}

const TRAITS = {
  "upstream-type": {
    level: "warning",
    why: "The CRD, or a type that it embeds, is another project's, which made this change, so the author can't keep the old form.",
  },
  dependency: {
    level: "warning",
    why: "The value is one of a chart that another project publishes.",
    isGuess: true,
  },
  "newly-declared": {
    level: "warning",
    why: "The field is new, and unknown fields were kept here, so only a value that meant nothing is refused.",
    isGuess: true,
  },
  "follows-version": {
    level: "warning",
    why: "Only a version or an image tag differs, as it does with each release of the operand.",
  },
  "tuned-default": {
    level: "warning",
    why: "An amount is tuned, or a list only gains items. Stored objects keep the old default.",
  },
  "edge-value": {
    level: "warning",
    why: "Only negative numbers, empty values or repeated items are newly refused, and nothing shows that anyone has them.",
    isGuess: true,
  },
  "new-validation": {
    level: "breaking",
    why: "There was no such check before. It may only state what the controller already needed, which your team can tell.",
    isGuess: true,
  },
  "alpha-version": { level: "breaking", why: "Only alpha versions are affected." },
} as const;

export type Cause = keyof typeof TRAITS;

/** Why a true break may still not be worth a stop. Of causes with one level, the first names the finding. */
export const CAUSES: Readonly<Record<Cause, CauseTraits>> = TRAITS;

/** What is left of some causes once there is evidence that the value is in use. */
export const despiteEvidence = (causes: readonly Cause[]): Cause[] => causes.filter((cause) => !CAUSES[cause].isGuess);
