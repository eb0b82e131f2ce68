// Some projects stop tagging the repository, and go on with the tags of their chart alone.

import { compareVersions } from "../data/version.ts";
import type { Package } from "../model/package.ts";
import { realVersion } from "./baseline.ts";
import type { Succession } from "./history.ts";
import type { Project } from "./project.ts";
import type { Tag } from "./tags.ts";

/** A chart that installed the repository's last release, and has since been released with a later one that has no tag. */
export function successionIn({ history, packagesIn, counterpart }: Project): Succession | undefined {
  const [last] = history?.hasPrefixes() ? history.releases("") : [];
  if (!history || !last) return undefined;
  const installedAt = (chart: Package, tag: Tag | undefined): string | undefined => {
    const tree = tag && history.treeOf(tag);
    return tree && counterpart(chart, tree)?.appVersion;
  };
  const isBeyond = (version: string | undefined): boolean => compareVersions(realVersion(version), last.version) > 0;
  const heir = packagesIn().find((chart) => {
    const prefix = isBeyond(chart.appVersion) ? history.prefixFor(chart) : "";
    return (
      prefix !== "" &&
      isBeyond(installedAt(chart, history.releases(prefix)[0])) &&
      compareVersions(installedAt(chart, last), last.version) === 0
    );
  });
  return heir && { prefix: history.prefixFor(heir), after: last.version };
}
