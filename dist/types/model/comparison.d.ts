import type { Unreadable } from "../data/errors.js";
import type { Finding } from "./finding.js";
import type { Package } from "./package.js";
import type { Picture } from "./picture.js";
import type { Located } from "./stages.js";
/** Something that was compared. */
export interface Checked {
    readonly kind: "crd" | "chart" | "pin" | "kustomization" | "manifests" | "bundle" | "catalog" | "kudo" | "update-graph" | "program";
    readonly name: string;
    readonly file: string;
}
/** A changed file that looks like something shipped, and was left out on purpose. */
export interface Skipped {
    readonly file: string;
    readonly reason: string;
}
/** A file that should have been checked, and couldn't be. */
export interface Unchecked {
    readonly file: string;
    readonly line: number;
    readonly reason: string;
    /** The way out. A report always has one. */
    readonly fix?: string;
}
export declare const OR_EXCLUDE = "list it under exclude in .upgate.yaml to leave it out";
export declare const MEND_OR_EXCLUDE = "Correct the file, or list it under exclude in .upgate.yaml to leave it out.";
export interface UncheckedSide extends Unchecked {
    /** It is the base's copy of the file that can't be read. */
    readonly isInBase?: boolean;
}
/** All that comparing two trees gives. */
export interface Comparison {
    readonly findings: readonly Located[];
    readonly checked: readonly Checked[];
    readonly skipped: readonly Skipped[];
    readonly unchecked: readonly UncheckedSide[];
    /** What was assumed or left out, where that doesn't stop the check. */
    readonly notices: readonly string[];
    readonly pictures: readonly Picture[];
    /** The head's packages whose shipped content changed. */
    readonly touched: readonly Package[];
    /** Whether any shipped manifest changed in meaning. */
    readonly hasChanges: boolean;
}
/** What one step of a comparison gives. */
export interface Outcome extends Partial<Omit<Comparison, "findings">> {
    readonly findings?: readonly (Finding | Located)[];
}
export declare function combined(outcomes: Iterable<Outcome>): Comparison;
export declare function uncheckedFrom({ file, line, message }: Unreadable): UncheckedSide;
export declare function uncheckedInBase({ file, line, message }: Unreadable): UncheckedSide;
