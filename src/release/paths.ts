// From which releases one can upgrade to a new one: directly, by way of others, or not at all.

import { perObject } from "../data/cache.ts";
import type { Comparison } from "../model/comparison.ts";
import type { Level } from "../model/rule.ts";
import type { Located } from "../model/stages.ts";
import type { Rollback } from "./rollback.ts";

/** What comparing one release with a later one shows. */
export interface UpgradeStep {
  readonly blockers: readonly Located[];
  readonly breaks: readonly Located[];
  /** What couldn't be checked, in words. */
  readonly doubts: readonly string[];
}

export interface UpgradePath<Release> {
  readonly upgrade: "direct" | "via" | "none" | "unknown";
  /** Oldest first. */
  readonly via: readonly Release[];
  /** The step straight to the new release. */
  readonly direct: UpgradeStep;
}

export interface PathRow {
  readonly version: string;
  readonly tag: string;
  readonly upgrade: UpgradePath<never>["upgrade"];
  readonly via: readonly string[];
  readonly rollback: Rollback["outcome"];
  readonly upgradeReasons: readonly string[];
  readonly rollbackReasons: readonly string[];
}

export interface Paths {
  readonly schemaVersion: 1;
  readonly release: string;
  /** The newest first. */
  readonly from: readonly PathRow[];
  /** How many older releases have no row. */
  readonly leftOut: number;
}

export function upgradeStepOf({ findings, unchecked }: Comparison): UpgradeStep {
  const at = (level: Level): Located[] =>
    findings.filter(({ finding }) => finding.level === level && !finding.rule.optional);
  return {
    blockers: at("blocker"),
    breaks: at("breaking"),
    doubts: unchecked.map(({ file, reason }) => `${file} wasn't checked: ${reason}.`),
  };
}

export interface Steps<Release> {
  toHead(from: Release): UpgradeStep;
  /** `suspects` are what refuses the step to the head, and are the likeliest to refuse this one too. */
  between(from: Release, to: Release, suspects: readonly Located[]): UpgradeStep;
}

/** `releases` are those before the head, the newest first. Each path is only worked out when it is asked for. */
export function pathFinder<Release extends object>(
  releases: readonly Release[],
  steps: Steps<Release>,
): (from: Release) => UpgradePath<Release> {
  const pathFrom: (from: Release) => UpgradePath<Release> = perObject((from: Release) => {
    const direct = steps.toHead(from);
    if (direct.blockers.length === 0)
      return { upgrade: direct.doubts.length > 0 ? "unknown" : "direct", via: [], direct };

    const stops = releases
      .slice(0, releases.indexOf(from))
      .map((release) => ({ release, onward: pathFrom(release) }))
      .filter(({ onward }) => onward.upgrade !== "none")
      .sort((a, b) => a.onward.via.length - b.onward.via.length);
    let isInDoubt = false;
    for (const { release, onward } of stops) {
      const { blockers, doubts } = steps.between(from, release, direct.blockers);
      if (blockers.length > 0) continue;
      if (doubts.length === 0 && onward.upgrade !== "unknown")
        return { upgrade: "via", via: [release, ...onward.via], direct };
      isInDoubt = true;
    }
    return { upgrade: isInDoubt ? "unknown" : "none", via: [], direct };
  });
  return pathFrom;
}
