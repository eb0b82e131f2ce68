import { compareVersions, parseVersion } from "../data/version.ts";
import type { Finding } from "../model/finding.ts";
import { reworded } from "../model/finding.ts";
import { packageTitle } from "../model/package.ts";
import type { Baseline } from "./baseline.ts";
import { bumpBetween, nextVersion, type Versioning } from "./bump.ts";
import * as rules from "./rules.ts";

export interface VersionFacts {
  readonly isRelease: boolean;
  readonly versioning: Versioning;
  /** The package's findings since its last release. */
  readonly findings: readonly Finding[];
  /** The release with the very same version, if its content differs from the head's. */
  readonly clash: string | undefined;
  /** A higher version that was released from this line of history. */
  readonly overtakenBy: string | undefined;
  /** The change that sets the version also changes an API. */
  readonly changesContent?: boolean;
}

/** For a version that is being set or released. */
export function* versionFaults(
  baseline: Baseline,
  { isRelease, versioning, findings, clash, overtakenBy, changesContent }: VersionFacts,
): Iterable<Finding> {
  const { from, to, replaced, package: owner } = baseline;
  const site = { subject: { name: packageTitle(owner) }, place: owner.place };
  const details = { owners: [owner] };
  if (to === undefined) return;
  if (!parseVersion(to)) {
    if (!isRelease && !owner.checksVersionSyntax)
      yield rules.notSemver.at(site, `The version ${to} isn't SemVer, so it is taken as no bump.`, details);
    return;
  }
  const higher = overtakenBy ?? (parseVersion(from) && compareVersions(to, from) < 0 ? from : undefined);
  // A branch that only catches up with a release made elsewhere reuses nothing.
  const isCatchingUp = !changesContent && replaced !== undefined && compareVersions(replaced, to) < 0;
  if (clash && !isCatchingUp)
    yield rules.versionReused.at(site, `${to} is already released, as ${clash}, with other content.`, details);
  else if (higher && !owner.checksVersionOrder && !isCatchingUp)
    yield rules.versionBackwards.at(site, `The version goes back from ${higher} to ${to}.`, details);
  const addition = findings.find(({ rule }) => rule.adds);
  if (addition && versioning.scheme !== "none" && bumpBetween(from, to, versioning.successors) === "patch") {
    const { message, knownAs } = reworded(addition, (text) => `${to} is a patch on ${from}, but adds API: ${text}`);
    yield rules.additionInPatch.at(site, message, {
      ...details,
      knownAs,
      fix: `Release it as ${nextVersion(from, "minor")}.`,
    });
  }
}
