// What would declare the breaks that fail the gate.

import { unique } from "../data/collections.ts";
import type { WaysOut, WayToDeclare } from "../model/report.ts";
import type { Assessment } from "../release/assessment.ts";
import type { Bump } from "../release/bump.ts";
import { bumpForBreak, nextVersion } from "../release/bump.ts";
import type { Judged, Policy } from "./gate.ts";
import { hitsYourOwn, isOwnBreak, isStrict, setsVersion, shipsInPatch } from "./gate.ts";

export function waysOutOf(judged: readonly Judged[], { answering }: Assessment, policy: Policy): WaysOut | undefined {
  const { config, mode, stepsOf } = policy;
  const failing = judged.filter(
    ({ finding, level, fails }) => fails && level === "breaking" && !finding.rule.onlyWaivers,
  );
  if (failing.length === 0) return undefined;
  const own = failing.filter((found) => isOwnBreak(found, policy));
  const counts = (way: WayToDeclare): boolean => own.length === 0 || config.declaredBy.includes(way);
  const takesWord = (found: Judged): boolean =>
    isOwnBreak(found, policy)
      ? !(isStrict(config) && setsVersion(found, policy))
      : mode === "release" && !isStrict(config) && !shipsInPatch(found, policy);
  const neededBy = (found: Judged, from: string | undefined): Bump =>
    // What is merged or declared already only has to stay out of a patch.
    !isStrict(config) && !isOwnBreak(found, policy) && shipsInPatch(found, policy)
      ? "minor"
      : bumpForBreak(from, config.versioning);
  const versions = unique(
    failing.flatMap((found) => stepsOf(found).map(({ from }) => nextVersion(from, neededBy(found, from)))),
  );
  const holders = failing.flatMap((found) => (found.finding.context.step ? [] : answering(found)));
  const files = unique(
    holders.map(({ package: owner, to }) =>
      to === undefined || owner.version === undefined ? undefined : owner.place().file,
    ),
  );
  // Where only tags give the version, a pull request has none to raise.
  const canBump = mode === "release" || failing.every((found) => stepsOf(found).every(({ to }) => to !== undefined));
  return {
    label: counts("approval") && failing.some(takesWord) ? config.labels.approved : undefined,
    ...(own.some(takesWord) && counts("announcement") && { isAnnounceable: true }),
    ...(!counts("waiver") && { refusesWaivers: true }),
    ...(policy.readsLabels && { hasPullRequest: true }),
    isCoveredByBump: config.versioning !== "none" && counts("bump") && canBump && !failing.some(hitsYourOwn),
    version: versions.length === 1 ? versions[0] : undefined,
    versionFile: files.length === 1 ? files[0] : undefined,
  };
}
