// The bump that each package needs, for the findings at the levels that the configuration gave them.
import { unique } from "../data/collections.ts";

import { parseVersion } from "../data/version.ts";
import { isRepository, packageTitle } from "../model/package.ts";
import type { PackageReport } from "../model/report.ts";
import type { Assessed } from "../model/stages.ts";
import { assessed, located } from "../model/stages.ts";
import type { Assessment } from "../release/assessment.ts";
import { type Baseline, hasChangedIn, realVersion } from "../release/baseline.ts";
import {
  bumpBetween,
  bumpFor,
  isAtLeast,
  largest,
  nextVersion,
  type Scheme,
  type Versioning,
} from "../release/bump.ts";
import { bumpMissing } from "../release/rules.ts";

function findingsOf(baseline: Baseline, { answering }: Assessment, findings: readonly Assessed[]): Assessed[] {
  return findings.filter((found) => !found.finding.context.step && answering(found).includes(baseline));
}

export function packageReport(
  baseline: Baseline,
  assessment: Assessment,
  findings: readonly Assessed[],
  scheme: Scheme,
): PackageReport {
  const { package: owner, from, to, release } = baseline;
  const needed = largest([
    hasChangedIn(assessment, owner) ? "patch" : "none",
    ...findingsOf(baseline, assessment, findings).map((finding) => bumpFor(finding, from ?? to, scheme)),
  ]);
  const requiredBump = scheme === "none" ? "none" : needed;
  return {
    kind: owner.kind,
    name: owner.name,
    version: to,
    baseline: release?.name,
    requiredBump,
    nextVersion: nextVersion(from, requiredBump),
  };
}

/** For repositories that publish on merge: each package that the change alters, without the bump that it needs. */
export function missingBumps(
  assessment: Assessment,
  findings: readonly Assessed[],
  { scheme, successors }: Versioning,
): Assessed[] {
  const edited = assessment.edited();
  const baselines = unique([...assessment.baselines, ...edited]);
  const isAltered = (baseline: Baseline): boolean =>
    hasChangedIn(assessment, baseline.package) || edited.includes(baseline);
  const hasAlteredPackage = baselines.some((baseline) => !isRepository(baseline.package) && isAltered(baseline));
  return baselines.flatMap((baseline) => {
    const { package: owner, from, to, replaced = owner.version } = baseline;
    const own = findingsOf(baseline, assessment, findings).filter(({ standing }) => standing.is !== "earlier");
    // What changes inside a package is that package's to answer for.
    const isConcerned = own.length > 0 || (isAltered(baseline) && !(isRepository(owner) && hasAlteredPackage));
    if (scheme === "none" || !isConcerned || from === undefined || !parseVersion(realVersion(replaced))) return [];
    const needed = largest(["patch", ...own.map((finding) => bumpFor(finding, replaced, scheme))]);
    const now = to ?? owner.version;
    if (isAtLeast(bumpBetween(replaced, now, successors), needed)) return [];
    const finding = bumpMissing.at(
      { subject: { name: packageTitle(owner) }, place: owner.place },
      {
        kind: owner.kind,
        name: owner.name,
        needed,
        was: replaced,
        now,
        fix: `Set the version to ${nextVersion(replaced, needed)}.`,
      },
    );
    return assessed(located(finding, { owners: [owner] }));
  });
}
