import { compareVersions } from "../data/version.ts";
import type { Package } from "../model/package.ts";
import type { History } from "./history.ts";

/**
 * Whether a version in a catalog or a folder of versions isn't out yet. That is so if it is above the last release,
 * provided that the repository's tags follow the package's versions (`siblings`). Where they don't, it is so for the
 * versions that the repository's own packages are still being written for (`inProgress`).
 */
export function isDraft(
  history: History | undefined,
  inProgress: () => readonly Package[],
  version: string,
  siblings: readonly string[],
): boolean {
  const followsTags = history?.releases("").some((tag) => siblings.includes(tag.version));
  const last = followsTags ? history?.lastRelease("", undefined) : undefined;
  return last ? compareVersions(version, last.version) > 0 : inProgress().some((owner) => owner.version === version);
}
