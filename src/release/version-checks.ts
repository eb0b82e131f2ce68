import { isPlaceholderVersion } from "../data/conventions.ts";
import { compareVersions, parseVersion } from "../data/version.ts";
import type { Finding } from "../model/finding.ts";
import { packageTitle } from "../model/package.ts";
import type { Assessed, Located } from "../model/stages.ts";
import { assessed, findingIn, located } from "../model/stages.ts";
import type { Baseline } from "./baseline.ts";
import { bumpBetween, nextVersion, type Versioning } from "./bump.ts";
import * as rules from "./rules.ts";

export interface VersionFacts {
  readonly isRelease: boolean;
  readonly versioning: Versioning;
  /** The package's findings since its last release. */
  readonly findings: readonly Located[];
  /** The release with the very same version, if its content differs from the head's. */
  readonly clash: string | undefined;
  /** A higher version that was released from this line of history. */
  readonly overtakenBy: string | undefined;
  /** The change that sets the version also changes an API. */
  readonly changesContent?: boolean;
}

function* faultsOf(
  baseline: Baseline,
  { isRelease, versioning, findings, clash, overtakenBy, changesContent }: VersionFacts,
): Iterable<Finding> {
  const { from, to, replaced, isTagAhead, package: owner } = baseline;
  const site = { subject: { name: packageTitle(owner) }, place: owner.place };

  if (to === undefined) return;
  if (!parseVersion(to)) {
    const isHabit = replaced !== undefined && !parseVersion(replaced);
    if (!isRelease && !isHabit && !owner.checksVersionSyntax) yield rules.notSemver.at(site, { version: to });
    return;
  }
  const higher = overtakenBy ?? (parseVersion(from) && compareVersions(to, from) < 0 ? from : undefined);
  // A branch that only catches up with a release made elsewhere, or with a tag that was cut first, reuses nothing.
  const isRising = replaced !== undefined && (isPlaceholderVersion(replaced) || compareVersions(replaced, to) < 0);
  const isCatchingUp = isRising && (!changesContent || (isTagAhead && compareVersions(to, from) === 0));
  // Nor does a change that only takes back a version which was never released.
  const isTakingBack = !changesContent && compareVersions(replaced, to) > 0 && compareVersions(to, from) === 0;
  if (clash && !isCatchingUp && !isTakingBack) yield rules.versionReused.at(site, { version: to, tag: clash });
  else if (higher && !owner.checksVersionOrder && !isCatchingUp)
    yield rules.versionBackwards.at(site, { from: higher, to });
  const addition = findings.map(findingIn).find(({ rule }) => rule.adds);
  if (addition && versioning.scheme !== "none" && bumpBetween(from, to, versioning.successors) === "patch")
    yield rules.additionInPatch.at(site, { from, to, addition, fix: `Release it as ${nextVersion(from, "minor")}.` });
}

/** For a version that is being set or released. */
export function versionFaults(baseline: Baseline, facts: VersionFacts): Assessed[] {
  return [...faultsOf(baseline, facts)].map((finding) => assessed(located(finding, { owners: [baseline.package] })));
}
