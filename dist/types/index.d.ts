import type { Report } from "./model/report.js";
import type { CheckOptions, CommonOptions } from "./run/options.js";
export { UsageError } from "./data/errors.js";
export type { Cause } from "./model/cause.js";
export type { Checked, Skipped, Unchecked } from "./model/comparison.js";
export type { AffectedObject, Migration, Procedure, Rename, Witness } from "./model/evidence.js";
export type { Picture } from "./model/picture.js";
export type { Approvable, Declaration, Mode, PackageReport, Report, ReportedFinding, RequiredBump, Verdict, } from "./model/report.js";
export type { Level } from "./model/rule.js";
export type { CheckOptions, CommonOptions } from "./run/options.js";
/** Compares two revisions of a git repository. Throws `UsageError` for an unknown revision or a bad configuration. */
export declare function check(options?: CheckOptions): Promise<Report>;
/** Compares two files, two folders or two packaged charts, with no git. */
export declare function diff(oldPath: string, newPath: string, options?: CommonOptions): Promise<Report>;
