import type { Place } from "../yaml/document.js";
import type { Cause } from "./cause.js";
import type { AffectedObject, Evidence, Source } from "./evidence.js";
import type { Finding, Lines } from "./finding.js";
import type { Package } from "./package.js";
import type { Level } from "./rule.js";
/** A finding in its repository: the line to look at, and who answers for it. */
export interface Located extends Lines {
    readonly finding: Finding;
    /** Whose bump declares it. Without any, the repository's does. */
    readonly owners: readonly Package[];
    /** The installation that it was found in, by its file. */
    readonly foundIn: string | undefined;
    /** For a chart that the repository installs: the line that the change moves. */
    readonly pin?: Place;
    /** The CRDs that it is about. */
    readonly crds: readonly string[];
    /** Other files with the same change. */
    readonly copies: readonly string[];
    /** Samples, and the user's own objects, that it hurts. */
    readonly affected: readonly AffectedObject[];
    /** The Go behind it. Finding that takes work, so it waits until a finding is reported. */
    source(): Source | undefined;
}
export declare const findingIn: (found: Finding | Located) => Finding;
export declare function located(found: Finding | Located, known?: Partial<Omit<Located, "finding">>): Located;
/** How a finding stands to the last release. */
export type Standing = {
    readonly is: "new";
}
/** It came with an earlier change, which one that sets the version answers for. */
 | {
    readonly is: "earlier";
}
/** It adds no harm for the release's users, so it stays a note whatever the configuration says. */
 | {
    readonly is: "unreleased";
    readonly release: string;
    readonly isBehindEarlierFault?: boolean;
};
/** What a finding means for the users of the last release. */
export interface Assessed extends Located {
    readonly standing: Standing;
    readonly level: Level;
    readonly causes: readonly Cause[];
    /** The last release says that what goes is deprecated or ignored. */
    readonly wasDeprecated: boolean;
    readonly evidence: Evidence | undefined;
    /** The last release that stored the version which is removed. */
    readonly storedIn: string | undefined;
}
/** A finding as it stands where the base is taken as released. */
export declare function assessed(found: Finding | Located, standing?: Standing): Assessed;
/** A change in a branch's past. */
export interface PastChange {
    readonly commit: string;
    readonly title: string;
    readonly isAnnounced: boolean;
    readonly isApproved: boolean;
}
export declare const isHeldBy: (packageName: string, { owners }: Located) => boolean;
