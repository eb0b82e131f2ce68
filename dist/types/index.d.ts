export { check, diff } from "./check.js";
export { UsageError } from "./data/errors.js";
export type { Declaration, Mode, PackageReport, Report, ReportedFinding, RequiredBump, Verdict } from "./report.js";
export type { Picture, Unchecked } from "./review.js";
export type { AffectedObject, Level, Migration, Witness } from "./rule.js";
export type { CheckOptions, CommonOptions } from "./sources.js";
