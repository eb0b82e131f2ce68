import type { Level } from "./rule.js";
interface CauseTraits {
    /** Unless the configuration gives another. */
    readonly level: Level;
    readonly why: string;
    /** It rests on a guess that nobody has such a value, so it goes where somebody is seen to. */
    readonly isGuess?: true;
}
declare const TRAITS: {
    readonly "upstream-type": {
        readonly level: "warning";
        readonly why: "The CRD, or a type that it embeds, is another project's, which made this change, so the author can't keep the old form.";
    };
    readonly dependency: {
        readonly level: "warning";
        readonly why: "The value is one of a chart that another project publishes.";
        readonly isGuess: true;
    };
    readonly "newly-declared": {
        readonly level: "warning";
        readonly why: "The field is new, and unknown fields were kept here, so only a value that meant nothing is refused.";
        readonly isGuess: true;
    };
    readonly "follows-version": {
        readonly level: "warning";
        readonly why: "Only a version or an image tag differs, as it does with each release of the operand.";
    };
    readonly "tuned-default": {
        readonly level: "warning";
        readonly why: "An amount is tuned, or a list only gains items. Stored objects keep the old default.";
    };
    readonly "edge-value": {
        readonly level: "warning";
        readonly why: "Only negative numbers, empty values or repeated items are newly refused, and nothing shows that anyone has them.";
        readonly isGuess: true;
    };
    readonly "new-validation": {
        readonly level: "breaking";
        readonly why: "There was no such check before. It may only state what the controller already needed, which your team can tell.";
        readonly isGuess: true;
    };
    readonly "alpha-version": {
        readonly level: "breaking";
        readonly why: "Only alpha versions are affected.";
    };
};
export type Cause = keyof typeof TRAITS;
/** Why a true break may still not be worth a stop. Of causes with one level, the first names the finding. */
export declare const CAUSES: Readonly<Record<Cause, CauseTraits>>;
/** What is left of some causes once there is evidence that the value is in use. */
export declare const despiteEvidence: (causes: readonly Cause[]) => Cause[];
export {};
