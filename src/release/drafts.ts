import { perObject } from "../data/cache.ts";
import { compareVersions } from "../data/version.ts";
import type { Package } from "../model/package.ts";
import type { History } from "./history.ts";

/** The prefix of the tags that have the most of a package's versions. Another package's may share one by chance. */
const prefixFollowing = perObject((history: History) =>
  perObject((versions: readonly string[]): string | undefined => {
    const known = new Set(versions);
    return ["", ...history.prefixes()]
      .map((prefix) => ({
        prefix,
        shared: history.releases(prefix).filter(({ version }) => known.has(version)).length,
      }))
      .filter(({ prefix, shared }) => shared > (prefix === "" ? 0 : 1))
      .sort((a, b) => b.shared - a.shared)[0]?.prefix;
  }),
);

/**
 * Whether a version in a catalog or a folder of versions isn't out yet. That is so if it is above the last release,
 * provided that some tags follow the package's versions (`siblings`). Where none do, it is so for the
 * versions that the repository's own packages are still being written for (`inProgress`).
 */
export function isDraft(
  history: History | undefined,
  inProgress: () => readonly Package[],
  version: string,
  siblings: readonly string[],
): boolean {
  const prefix = history && prefixFollowing(history)(siblings);
  const last = prefix === undefined ? undefined : history?.lastRelease(prefix, undefined);
  return last ? compareVersions(version, last.version) > 0 : inProgress().some((owner) => owner.version === version);
}
