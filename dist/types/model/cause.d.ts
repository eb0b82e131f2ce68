/** Why a true break may still not be worth a stop, and its level unless the configuration gives another. */
export declare const CAUSES: {
    readonly "upstream-type": {
        readonly level: "warning";
        readonly why: "Kubernetes made this change in a type that the CRD embeds, so the author can't keep the old form.";
    };
    readonly "newly-declared": {
        readonly level: "warning";
        readonly why: "The field is new, and unknown fields were kept here, so only a value that meant nothing is refused.";
    };
    readonly "follows-version": {
        readonly level: "warning";
        readonly why: "Only a version or an image tag differs, as it does with each release of the operand.";
    };
    readonly "edge-value": {
        readonly level: "breaking";
        readonly why: "Only negative numbers or empty values are newly refused. Go clients do store empty strings.";
    };
};
export type Cause = keyof typeof CAUSES;
