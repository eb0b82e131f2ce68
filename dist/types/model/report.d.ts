import type { JsonObject } from "../data/json.js";
import type { Cause } from "./cause.js";
import type { Checked, Skipped, Unchecked } from "./comparison.js";
import type { AffectedObject, Hits, Migration, Procedure, Quote, Rename, Source, Witness } from "./evidence.js";
import type { Picture } from "./picture.js";
import type { Level, Task } from "./rule.js";
export type Verdict = "blocker" | "breaking" | "warning" | "clean";
export type Mode = "pr" | "release";
export type RequiredBump = "none" | "patch" | "minor" | "major";
/** The ways in which a break's own change may declare it. */
export declare const WAYS_TO_DECLARE: readonly ["bump", "waiver", "approval", "deprecation", "announcement"];
export type WayToDeclare = (typeof WAYS_TO_DECLARE)[number];
export interface Declaration {
    readonly by: WayToDeclare | "merged" | "versioning";
    /** Empty for a waiver that still has the placeholder. */
    readonly reason: string;
}
/** What an approval or a comment knows a finding by. */
export interface Approvable {
    /** Stays the same when the finding's file or line moves, or its message is reworded. */
    readonly fingerprint: string;
    /** The fingerprint that earlier releases gave it. */
    readonly formerFingerprint?: string;
    /** The one that the first release gave it, where that is yet another. */
    readonly firstFingerprint?: string;
    /** What version 2 of the comment state added to `formerFingerprint`: a digest of the rule, pattern or values. */
    readonly extent?: string;
}
/** A waiver, less its reason. */
export interface WaiverScope {
    readonly rule: string;
    readonly subject?: string | undefined;
    readonly path?: string | undefined;
    readonly fingerprint?: string | undefined;
}
/** The reason in the waivers that reports suggest. */
export declare const PLACEHOLDER_REASON = "Say why, and what users should do.";
export interface Repeat extends Approvable {
    /** Where it says something else than the finding, with which it only shares a cause. */
    readonly rule?: string;
    readonly message?: string;
    readonly subject: string;
    readonly kind?: string | undefined;
    readonly path?: string | undefined;
    readonly migration?: Migration | undefined;
    readonly procedure?: Procedure | undefined;
    readonly hits?: Hits | undefined;
}
export interface MadeIn {
    readonly commit: string;
    readonly title: string;
}
/** An author's own words on a break. One from a changelog has its line, and one from a commit has that. */
export interface Announcement {
    readonly text: string;
    readonly file?: string;
    readonly line?: number;
    readonly madeIn?: MadeIn;
}
export type PlacedAnnouncement = Announcement & {
    readonly file: string;
    readonly line: number;
};
export interface ReportedFinding extends Approvable {
    readonly rule: string;
    readonly level: Level;
    readonly subject: string;
    /** The kind of the object, or of a CRD's objects. */
    readonly kind?: string;
    readonly path?: string;
    readonly cause?: Cause;
    readonly file: string;
    readonly line: number;
    readonly source?: Source;
    readonly message: string;
    readonly fix: string;
    /** What to put in place of the line. */
    readonly suggestion?: string;
    /** The line of the pin that the change moves, where the finding lies on another. */
    readonly pin?: {
        readonly file: string;
        readonly line: number;
    };
    readonly witness?: Witness;
    /** For a chart: values that worked with the base, and show it. */
    readonly values?: JsonObject;
    readonly renames?: readonly Rename[];
    /** Whether it fails the gate. */
    readonly fails: boolean;
    readonly declared?: Declaration;
    /** For a break that an earlier change made. */
    readonly madeIn?: MadeIn;
    /** The waiver that would declare it. */
    readonly waiver?: WaiverScope;
    /** Where it has `repeats`: one waiver for it and one for each of them. */
    readonly waivers?: readonly WaiverScope[];
    /** `file` and `line` are the base's. */
    readonly inBase?: boolean;
    readonly before?: Quote;
    readonly after?: Quote;
    readonly copies?: readonly string[];
    readonly repeats?: readonly Repeat[];
    readonly affected?: readonly AffectedObject[];
    readonly migration?: Migration;
    readonly procedure?: Procedure;
    readonly hits?: Hits;
    /** The last release that stored the version which is removed. */
    readonly storedIn?: string;
    /** Its heading in the upgrade notes, if it belongs there. */
    readonly task?: Task;
    /** With `task`: what changed, in words for those who upgrade. */
    readonly change?: string;
    /** The field, value or flag that is new, where there is no more to say. */
    readonly newName?: string;
}
export interface PackageReport {
    readonly kind: string;
    readonly name: string;
    readonly version?: string | undefined;
    /** The tag of its last release; without one, the base counts as released. */
    readonly baseline?: string | undefined;
    readonly requiredBump: RequiredBump;
    readonly nextVersion?: string | undefined;
}
export interface WaysOut {
    /** The approval label, where one counts. */
    readonly label?: string | undefined;
    /** There is a pull request to set it on. */
    readonly hasPullRequest?: true;
    /** Announcing the break declares it. */
    readonly isAnnounceable?: true;
    /** `declaredBy` leaves waivers out. */
    readonly refusesWaivers?: true;
    readonly isCoveredByBump: boolean;
    /** The lowest version that lets the breaks pass, where they are all of one package. */
    readonly version?: string | undefined;
    /** The file that holds that version, if one does. */
    readonly versionFile?: string | undefined;
}
export interface Report {
    readonly schemaVersion: 1;
    readonly verdict: Verdict;
    readonly passed: boolean;
    readonly requiredBump: RequiredBump;
    readonly mode: Mode;
    /** The configuration's, where anything was compared. */
    readonly versioning?: "declared" | "semver" | "minor" | "none";
    readonly baseline?: string | undefined;
    readonly nextVersion?: string | undefined;
    /** Where a break fails the gate: the other things than a waiver that would declare it. */
    readonly waysOut?: WaysOut | undefined;
    /** A finding asks for another version number. */
    readonly needsVersionChange?: true;
    /** What the change's own edit of the configuration hides or lowers. */
    readonly configWarnings: readonly string[];
    readonly findings: readonly ReportedFinding[];
    readonly checked: readonly Checked[];
    readonly skipped: readonly Skipped[];
    readonly unchecked: readonly Unchecked[];
    readonly notices: readonly string[];
    readonly packages: readonly PackageReport[];
    readonly graphs: readonly Picture[];
    readonly announcements?: readonly Announcement[];
    /** Where the baseline can't upgrade directly: the releases to go through. */
    readonly upgradeThrough?: readonly string[];
    /** Where the repository's commits are shown. */
    readonly webAddress?: string | undefined;
}
export declare function emptyReport(mode: Mode): Report;
export declare function exitStatusOf({ passed, unchecked }: Pick<Report, "passed" | "unchecked">): 0 | 1 | 2;
/** Where a reviewer should look: at the Go line if the change edits it, since the manifest is generated from it. */
export declare function mainPlaceOf(finding: ReportedFinding): Pick<ReportedFinding, "file" | "line">;
