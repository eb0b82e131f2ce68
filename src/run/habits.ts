// What a branch's past says of how a project treats its breaks.

import { compareVersions } from "../data/version.ts";
import type { Cause } from "../model/cause.ts";
import { CAUSES } from "../model/cause.ts";
import type { Replay, ReplayedChange } from "../model/replay.ts";
import type { ReportedFinding } from "../model/report.ts";
import { bumpBetween } from "../release/bump.ts";
import type { Tag } from "../release/tags.ts";
import { localTags, stableAmong } from "../release/tags.ts";
import type { Git } from "../tree/git.ts";
import { isAnnouncedBetween } from "./announced.ts";

export interface Habits {
  /** The changes that made a break which stopped them. */
  readonly stops: number;
  /** How many of them announced it. */
  readonly announced: number;
  /** For those that have been released, the bump of their first release. */
  readonly releasedAs: readonly ("major" | "minor" | "patch")[];
  /** In how many stops each cause was that of all the breaks. */
  readonly byCause: readonly (readonly [Cause, number])[];
}

const breaksStopping = ({ findings }: ReplayedChange): ReportedFinding[] =>
  findings.filter(({ fails, level }) => fails && level === "breaking");

/** The bump of the first release that has a commit. */
function bumpThatShipped(git: Git, releases: readonly Tag[], commit: string): Habits["releasedAs"] {
  const holding = new Set(git.must("tag", "--contains", commit).split("\n"));
  const first = releases.findLastIndex(({ name }) => holding.has(name));
  const [shipped, before] = [releases[first], releases[first + 1]];
  const bump = first < 0 ? "none" : bumpBetween(before?.version, shipped?.version, {});
  return bump === "none" ? [] : [bump];
}

export function habitsIn(git: Git, { changes }: Replay): Habits {
  const stops = changes.filter((change) => !change.isRepeat && breaksStopping(change).length > 0);
  const releases = stableAmong(localTags(git).filter(({ prefix }) => prefix === "")).sort((a, b) =>
    compareVersions(b.version, a.version),
  );
  const isOnlyFor =
    (cause: Cause) =>
    (change: ReplayedChange): boolean =>
      breaksStopping(change).every((finding) => finding.cause === cause);
  const byCause = (Object.keys(CAUSES) as Cause[]).map(
    (cause) => [cause, stops.filter(isOnlyFor(cause)).length] as const,
  );
  return {
    stops: stops.length,
    announced: stops.filter(({ commit }) => isAnnouncedBetween(git, `${commit}^`, commit)).length,
    releasedAs: stops.flatMap(({ commit }) => bumpThatShipped(git, releases, commit)),
    byCause: byCause.filter(([, count]) => count > 0),
  };
}
