import type { Json, JsonObject } from "../data/json.js";
export interface Witness {
    readonly effect: "refused" | "pruned" | "changed" | "unserved";
    readonly object: JsonObject;
    /** For a rule on updates: the object being updated. */
    readonly previous?: JsonObject;
    /** The object's status is only written through this subresource. */
    readonly subresource?: "status";
    /** The first version of Kubernetes on which it has that effect, where that is after 1.34. */
    readonly since?: string;
}
/** A chart's value that has another key now. */
export interface Rename {
    readonly from: string;
    readonly to: string;
}
/** One of the user's own objects or values, and what the head does to it. */
export interface AffectedObject {
    readonly name: string;
    readonly file: string;
    readonly line: number;
    readonly effect: "refused" | "pruned" | "ignored";
    readonly reason: string;
    /** It was given with `--objects` or `--values`, and is no sample. */
    readonly isYours?: true;
}
/** For a chart: values that worked with the base, and show the finding. */
export interface ValuesProof {
    readonly values: JsonObject;
    /** The keys that are ignored, each with a value that had an effect. */
    readonly settings?: readonly {
        readonly keys: readonly string[];
        readonly value: Json;
    }[];
    readonly renames?: readonly Rename[];
    /** The lines of the user's own values that it hurts. */
    readonly affected?: readonly AffectedObject[] | undefined;
}
/** A sample, or one of the user's own objects, is the proof. */
export interface ObjectProof {
    readonly affected: readonly AffectedObject[];
}
export type Evidence = Witness | ValuesProof | ObjectProof;
export declare const witnessIn: (evidence: Evidence | undefined) => Witness | undefined;
export declare const valuesProofIn: (evidence: Evidence | undefined) => ValuesProof | undefined;
export declare const affectedIn: (evidence: Evidence | undefined) => readonly AffectedObject[];
export interface ApiName {
    readonly crd: string;
    readonly group: string;
    readonly version: string;
    readonly kind: string;
}
/** What the upgrade notes need in order to write commands. */
export type Migration = {
    readonly kind: "storage";
    readonly crd: string;
    readonly from: string;
    readonly to: string;
} | {
    readonly kind: "rename";
    readonly from: ApiName;
    readonly to: ApiName;
    readonly hasStatus: boolean;
    /** How the new schema differs for objects that are copied over. */
    readonly differences: readonly string[];
};
/** What users have to do by hand before they upgrade. */
export type Procedure = {
    readonly step: "leave-version";
    readonly crd: string;
    readonly version: string;
    /** The version that the installed CRD stores. */
    readonly stored: string;
    /** The head no longer lists the version, so `status.storedVersions` mustn't either. */
    readonly isUnlisted: boolean;
} | {
    readonly step: "recreate";
    readonly kind: string;
    readonly name: string;
    readonly namespace?: string | undefined;
    /** Its pods can keep running, to be adopted by the new object. */
    readonly keepsPods: boolean;
};
export interface Quote {
    readonly file: string;
    readonly line: number;
    readonly text: string;
}
/** The Go declaration behind a finding. For one that is deleted, the line is that of what held it. */
export interface Source {
    readonly file: string;
    readonly line: number;
    /** Whether the change edits it. If not, the manifest caught up with it. */
    readonly isChanged: boolean;
    /** `file` and `line` are the base's. */
    readonly inBase?: boolean;
    readonly before?: Quote | undefined;
    readonly after?: Quote | undefined;
    /** What to put in place of the line to mend the break; empty deletes it. */
    readonly suggestion?: string | undefined;
}
/** What a stored value is like if a break hits it. */
export type ValueTest = {
    readonly is: "set" | "absent";
} | {
    readonly is: "among" | "not among" | "not of type";
    readonly values: readonly Json[];
}
/** A number, or a size, is past a limit. */
 | {
    readonly is: "<" | "<=" | ">" | ">=";
    readonly limit: number;
    readonly isOfSize: boolean;
} | {
    readonly is: "no multiple";
    readonly of: number;
} | {
    readonly is: "unmatched";
    readonly pattern: string;
} | {
    readonly is: "repeating" | "undeclared";
    readonly keys: readonly string[];
}
/** Of a whole object: some client last wrote it in this version. */
 | {
    readonly is: "written as";
    readonly apiVersion: string;
};
/** Which of a CRD's stored objects a break hits. */
export interface Hits {
    readonly crd: string;
    /** To read them in. Undefined where any will do. */
    readonly version: string | undefined;
    /** The way to the value. `null` is each item of a list, or each value of a map. */
    readonly steps: readonly (string | null)[];
    readonly test: ValueTest;
    /** The test also takes objects that aren't hit. */
    readonly isRough?: true;
    /** The old CRD doesn't take the mended object. */
    readonly isMendedAfter?: true;
    /** The field beside it that takes its place. */
    readonly renamedTo?: string | undefined;
}
