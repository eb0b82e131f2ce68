import type { CheckOptions, CommonOptions } from "./options.js";
import type { Report } from "./report.js";
export { UsageError } from "./data/errors.js";
export type { CheckOptions, CommonOptions } from "./options.js";
export type { Approvable, Declaration, Mode, PackageReport, Report, ReportedFinding, RequiredBump, Verdict } from "./report.js";
export type { Picture, Unchecked } from "./review.js";
export type { AffectedObject, Level, Migration, Witness } from "./rule.js";
/** Compares two revisions of a git repository. Throws `UsageError` for an unknown revision or a bad configuration. */
export declare function check(options?: CheckOptions): Promise<Report>;
/** Compares two files or two folders, with no git. */
export declare function diff(oldPath: string, newPath: string, options?: CommonOptions): Promise<Report>;
