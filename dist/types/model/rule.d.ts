import type { Details, Finding, Site } from "./finding.js";
export declare const LEVELS: readonly ["note", "warning", "breaking", "blocker"];
export type Level = (typeof LEVELS)[number];
export declare function rank(level: Level): number;
export declare function isHarmful(level: Level): boolean;
/** What the two YAML snippets of an example stand for. rulebook/example.ts makes whole files of them. */
export type ExampleKind = 
/** The schema of a field. */
"field"
/** What differs from a CRD with one version, v1; null is no CRD. */
 | "crd"
/** What differs from a plain ClusterServiceVersion of version 1.0.0. */
 | "csv"
/** The entries of a package's channels; the first channel is the default. */
 | "catalog"
/** What differs from a plain KUDO package of operatorVersion 1.0.0 and appVersion 2.0.0. */
 | "kudo"
/** Files, then those that change. $crd, $field, $csv, $kudo, $chart, $deployment and $service stand for plain ones. */
 | "files"
/** The same, where the first files are release v1.0.0. */
 | "tagged";
export type Example = readonly [kind: ExampleKind, before: string, after: string];
export interface RuleDeclaration {
    readonly id: string;
    readonly level: Level;
    readonly why: string;
    readonly fix: string;
    readonly example: Example;
    /** Another `after` for the example, on which the rule must not fire. By default, that is the example in reverse. */
    readonly nearMiss?: string;
    /** Rules that share a concern describe one harm, which a change can turn from one into another. */
    readonly concern?: string;
    /** Rules that say less about the same place, or about what holds it. They are left out unless their level is higher. */
    readonly supersedes?: readonly Rule[];
    /** It says that a whole CRD is gone, which loses nothing in a rollback if Helm keeps it. */
    readonly removesCrd?: true;
    /** It says that upgate can't tell. */
    readonly isUndecided?: true;
    /** The same change on fields of different names is one finding, as it is on fields of one name. */
    readonly spansFields?: true;
    /** It says that a version which nothing serves is gone, so it helps to know which release stored it. */
    readonly dropsStoredVersion?: true;
    /** The head is wrong by itself, so it doesn't matter what has been released. */
    readonly absolute?: true;
    /** The change adds API, which needs a minor bump. */
    readonly adds?: true;
    /** Neither a bump nor the approval label declares it. */
    readonly onlyWaivers?: true;
    /** Off until the configuration gives it a level. */
    readonly optional?: true;
}
export interface Rule extends RuleDeclaration {
    at(site: Site, message: string, details?: Details): Finding;
}
export declare function defineRule(declaration: RuleDeclaration): Rule;
/** For a rule that fires in both directions. */
export declare function withNearMiss(nearMiss: string, rule: RuleDeclaration): Rule;
