export { check, diff } from "./check.ts";
export { UsageError } from "./data/errors.ts";
export type { Declaration, Mode, PackageReport, Report, ReportedFinding, RequiredBump, Verdict } from "./report.ts";
export type { Picture, Unchecked } from "./review.ts";
export type { AffectedObject, Level, Migration, Witness } from "./rule.ts";
export type { CheckOptions, CommonOptions } from "./sources.ts";
