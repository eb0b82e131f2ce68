import type { Report } from "./model/report.ts";
import type { CheckOptions, CommonOptions } from "./run/options.ts";
import { pathSources, revisionSources } from "./run/sources.ts";
import { checkSources } from "./run/start.ts";

export { UsageError } from "./data/errors.ts";
export type { Cause } from "./model/cause.ts";
export type { Checked, Skipped, Unchecked } from "./model/comparison.ts";
export type { AffectedObject, Migration, Procedure, Rename, Witness } from "./model/evidence.ts";
export type { Picture } from "./model/picture.ts";
export type {
  Approvable,
  Declaration,
  Mode,
  PackageReport,
  Report,
  ReportedFinding,
  RequiredBump,
  Verdict,
} from "./model/report.ts";
export type { Level } from "./model/rule.ts";
export type { CheckOptions, CommonOptions } from "./run/options.ts";

/** Compares two revisions of a git repository. Throws `UsageError` for an unknown revision or a bad configuration. */
export async function check(options: CheckOptions = {}): Promise<Report> {
  return checkSources(revisionSources(options), options);
}

/** Compares two files, two folders or two packaged charts, with no git. */
export async function diff(oldPath: string, newPath: string, options: CommonOptions = {}): Promise<Report> {
  return checkSources(await pathSources(oldPath, newPath, options), options);
}
