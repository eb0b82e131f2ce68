// Some projects stop tagging the repository, or never did, and go on with the tags of their chart alone.

import { unique } from "../data/collections.ts";
import { isUnshipped } from "../data/conventions.ts";
import { compareVersions } from "../data/version.ts";
import type { Package } from "../model/package.ts";
import { realVersion } from "./baseline.ts";
import type { Succession } from "./history.ts";
import type { Project } from "./project.ts";
import { repositoryPackage } from "./repository-version.ts";
import type { Tag } from "./tags.ts";

/** A chart that installed the repository's last release, and has since been released with a later one that has no tag. */
function byAppVersion({ history, packagesIn, counterpart }: Project): Succession | undefined {
  const [last] = history?.prefixes().length ? history.releases("") : [];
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

/** A package whose version is the repository's, and whose last tag released a version that the repository's tags lack. */
function byVersionFile({ base, history, packagesIn, counterpart }: Project): Succession | undefined {
  const version = history?.prefixes().length ? realVersion(repositoryPackage(base).version) : undefined;
  if (!history || version === undefined) return undefined;
  const after = (): string => history.lastRelease("", version)?.version ?? "0.0.0";
  const heir = packagesIn().find((owner) => {
    const prefix = history.prefixFor(owner);
    const isInStep = prefix !== "" && compareVersions(counterpart(owner, base)?.version, version) === 0;
    const last = isInStep ? history.lastRelease(prefix, version) : undefined;
    const tree = last && compareVersions(last.version, after()) > 0 ? history.treeOf(last) : undefined;
    return tree !== undefined && compareVersions(repositoryPackage(tree).version, last?.version) === 0;
  });
  return heir && { prefix: history.prefixFor(heir), after: after() };
}

/** Go tags a module in a folder as `FOLDER/v1.2.3`. With no other tags, those of the one that has the CRDs stand in. */
function byModuleFolder({ base, history }: Project): Succession | undefined {
  if (!history?.prefixes().length || history.releases("").length > 0) return undefined;
  const folders = unique(base.paths().flatMap((path) => /^(.+)\/config\/crd\//.exec(path)?.[1] ?? []));
  const [prefix, other] = folders.filter((folder) => !isUnshipped(`${folder}/`));
  return prefix && !other && history.releases(prefix).length > 0 ? { prefix, after: "0.0.0" } : undefined;
}

export const successionIn = (project: Project): Succession | undefined =>
  byAppVersion(project) ?? byVersionFile(project) ?? byModuleFolder(project);
