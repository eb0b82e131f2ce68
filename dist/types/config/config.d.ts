import type { ClusterRange } from "../review.js";
import type { Level } from "../rule.js";
export declare const CONFIG_FILE = ".upgate.yaml";
export interface Waiver {
    readonly rule?: string | undefined;
    readonly subject?: string | undefined;
    readonly path?: string | undefined;
    readonly reason: string;
    readonly line: number;
}
export interface Labels {
    readonly breaking: string;
    readonly blocker: string;
    readonly approved: string;
}
export interface Config {
    readonly file: string;
    readonly excludes: (path: string) => boolean;
    /** Lifts the built-in exclusions. */
    readonly includes: (path: string) => boolean;
    readonly rules: Readonly<Record<string, Level | "off">>;
    readonly waivers: readonly Waiver[];
    readonly kubernetes: ClusterRange | undefined;
    readonly skew: {
        readonly minors: number;
        readonly successors: Readonly<Record<string, string>>;
    } | undefined;
    readonly labels: Labels;
}
export declare const DEFAULT_CONFIG: Config;
export declare function shipsUnder({ excludes, includes }: Config): (path: string) => boolean;
