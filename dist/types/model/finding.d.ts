import { type Json, type JsonObject } from "../data/json.js";
import type { Step } from "../schema/path.js";
import type { Place } from "../yaml/document.js";
import type { Cause } from "./cause.js";
import type { AffectedObject, Migration, Procedure, Rename, Source, Witness } from "./evidence.js";
import type { Package } from "./package.js";
import type { Level, Rule } from "./rule.js";
import { type Subject } from "./subject.js";
export interface Site {
    readonly subject: Subject;
    readonly path?: string | undefined;
    readonly place: Place;
    /** The same spot in the base. */
    readonly was?: Place | undefined;
    /** `place` is in the base, because the head has nothing left to point at. */
    readonly gone?: boolean;
}
/** One thing that the head's schema demands of a value, and that refuses some which the base took. */
export interface Demand {
    /** Tells it from the other demands on the same value. */
    readonly name: string;
    /** The base's schema of the value. */
    readonly formerSchema: JsonObject;
    /** Whether it also refuses a value that both the base and another schema take. Undefined if it surely doesn't. */
    refusalUnder(other: JsonObject): {
        readonly witness: Witness | undefined;
    } | undefined;
}
export interface Details {
    /** The wording that its fingerprint was released with, where the message has been improved since. */
    readonly knownAs?: string | undefined;
    readonly fix?: string | undefined;
    readonly cause?: Cause | undefined;
    readonly demand?: Demand | undefined;
    /** For a CRD: the kind of its objects. */
    readonly kind?: string | undefined;
    /** For a CRD's schema: the way to the value, and the keyword that it is about. */
    readonly inSchema?: {
        readonly steps: readonly Step[];
        readonly keyword: string | undefined;
    };
    /** The Go behind it. Finding that takes work, so it waits until a finding is reported. */
    source?(): Source | undefined;
    readonly procedure?: Procedure | undefined;
    /** It came with an earlier change, which one that sets the version answers for. */
    readonly isEarlier?: boolean;
    readonly witness?: Witness | undefined;
    /** For a chart: values that worked with the base, and show it. */
    readonly values?: JsonObject | undefined;
    /** The keys that are ignored, each with a value that had an effect. */
    readonly settings?: readonly {
        readonly keys: readonly string[];
        readonly value: Json;
    }[];
    readonly renames?: readonly Rename[];
    readonly migration?: Migration | undefined;
    /** The message without its path: findings that share it are one change, repeated. */
    readonly change?: string | undefined;
    /** The data behind a message that shortens it or leaves it out, such as a long rule. An approval is for this extent only. */
    readonly extent?: Json | undefined;
    /** Fields lie below its path, which a waiver for the path would cover too. */
    readonly hasFieldsBelow?: boolean;
    /** Other files with the same change. */
    readonly copies?: readonly string[];
    readonly affected?: readonly AffectedObject[] | undefined;
    /** It only touches what no release has, so it stays a note whatever the configuration says. */
    readonly isUnreleased?: boolean;
    /** The installation that it was found in, by its file. */
    readonly foundIn?: string;
    /** The CRDs that it is about. */
    readonly crds?: readonly string[];
    /** The fault that it is an instance of, where the message varies while the fault stays. */
    readonly faultKey?: string | undefined;
    /** Whose bump declares it. Without any, the repository's does. */
    readonly owners?: readonly Package[];
    /** Set between published versions: only this step's bump declares it, and tags say nothing about it. */
    readonly step?: {
        readonly from: string | undefined;
        readonly to: string | undefined;
    };
}
export interface Finding extends Site, Details {
    readonly rule: Rule;
    readonly level: Level;
    readonly message: string;
}
/** A finding in words that stay the same from one release of upgate to the next. */
export declare function wordingOf({ rule, subject, path, message, knownAs }: Finding): string;
/** For a finding that is put inside a longer sentence. */
export declare function reworded({ message, knownAs }: Finding, wrap: (text: string) => string): Pick<Finding, "message" | "knownAs">;
/** The same for one finding wherever its file or line moves. Two that only read alike because they were cut short differ. */
export declare function identityOf(finding: Finding): string;
/** Faults are about the change: those that the base already had are dropped. */
export declare function newSince(before: Iterable<Finding>, after: Iterable<Finding>): Finding[];
