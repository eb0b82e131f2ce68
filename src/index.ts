import { checkSources } from "./check.ts";
import type { CheckOptions, CommonOptions } from "./options.ts";
import type { Report } from "./report.ts";
import { pathSources, revisionSources } from "./sources.ts";

export { UsageError } from "./data/errors.ts";
export type { CheckOptions, CommonOptions } from "./options.ts";
export type { Approvable, Declaration, Mode, PackageReport, Report, ReportedFinding, RequiredBump, Verdict } from "./report.ts";
export type { Picture, Unchecked } from "./review.ts";
export type { AffectedObject, Level, Migration, Witness } from "./rule.ts";

/** Compares two revisions of a git repository. Throws `UsageError` for an unknown revision or a bad configuration. */
export async function check(options: CheckOptions = {}): Promise<Report> {
  return checkSources(revisionSources(options), options);
}

/** Compares two files or two folders, with no git. */
export async function diff(oldPath: string, newPath: string, options: CommonOptions = {}): Promise<Report> {
  return checkSources(pathSources(oldPath, newPath, options), options);
}
