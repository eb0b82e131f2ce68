import { remember } from "../data/cache.ts";
import { isPlaceholderVersion, isScaffolded } from "../data/conventions.ts";
import { compareVersions, parseVersion } from "../data/version.ts";
import type { Comparison } from "../model/comparison.ts";
import { isRepository, type Package, packageKey } from "../model/package.ts";
import type { Located } from "../model/stages.ts";
import type { Tree } from "../tree/tree.ts";
import type { Project } from "./project.ts";
import { repositoryPackage } from "./repository-version.ts";
import type { Tag } from "./tags.ts";

/** How a package's version stands to its last release. */
export interface Baseline {
  readonly package: Package;
  readonly release: Tag | undefined;
  /** The version that users run: the last release's or, with no release, the base's. */
  readonly from: string | undefined;
  /** The version that the head would be released as. */
  readonly to: string | undefined;
  /** The base's, if this change sets another. */
  readonly replaced: string | undefined;
  /** The release was tagged before its files had its version, or on a branch that this change merges. */
  readonly isTagAhead?: boolean;
}

export interface Baselines {
  readonly repository: Package;
  of(owner: Package): Baseline;
  answering(found: Located): Baseline[];
}

// Between two releases a version file runs one minor ahead, or two once a release branch has been cut.
const MOST_UNTAGGED_MINORS = 2;

/** A package that is further past the last tag has had releases that weren't tagged here. */
function hasOutrunTags(atRelease: string | undefined, inBase: string | undefined): boolean {
  const [old, now] = [parseVersion(atRelease), parseVersion(inBase)];
  return old !== undefined && now?.major === old.major && now.minor - old.minor > MOST_UNTAGGED_MINORS;
}

export function hasOwnTags({ history }: Project, owner: Package): boolean {
  return (history?.prefixFor(owner) ?? "") !== "";
}

export const realVersion = (version: string | undefined): string | undefined =>
  isPlaceholderVersion(version) ? undefined : version;

/** Whether the release before this one had the package at the same version too. */
function stoodStill(
  { history, counterpart }: Project,
  owner: Package,
  release: Tag,
  atRelease: string | undefined,
): boolean {
  const earlier = history
    ?.releases(release.prefix)
    .find((tag) => compareVersions(tag.version, release.version) < 0 && tag.commit !== release.commit);
  const tree = earlier && history?.treeOf(earlier);
  return tree !== undefined && counterpart(owner, tree)?.version === atRelease;
}

/** Several charts may share a prefix such as `chart-`. A tag then belongs to the one that has its version. */
function isTagOfAnother({ history, packagesIn, counterpart }: Project, owner: Package, release: Tag): boolean {
  const tree = release.prefix.includes(owner.name) || release.prefix === "" ? undefined : history?.treeOf(release);
  return (
    tree !== undefined &&
    packagesIn().some((other) => compareVersions(counterpart(other, tree)?.version, release.version) === 0)
  );
}

/** A release's tag, where the package had another version in it. */
const tagUnlike = (atRelease: string | undefined, release: Tag | undefined): Tag | undefined =>
  parseVersion(atRelease)?.version === parseVersion(release?.version)?.version ? undefined : release;

/** Whether the tags of its releases give a package's versions. */
function isVersionedByTags(project: Project, owner: Package, unlike: Tag | undefined): boolean {
  return isRepository(owner) || (hasOwnTags(project, owner) && !(unlike && isTagOfAnother(project, owner, unlike)));
}

/** A version that isn't the release's, and that the release didn't change, is one that the build fills in. */
function isFilledInByBuild(project: Project, owner: Package, unlike: Tag, atRelease: string | undefined): boolean {
  const isUnmoved = atRelease === owner.version;
  if (isUnmoved && (isVersionedByTags(project, owner, unlike) || isScaffolded(owner.version ?? "0.0.0"))) return true;
  const isLowered = isScaffolded(owner.version ?? "") && compareVersions(owner.version, atRelease) < 0;
  return (isUnmoved || isLowered) && stoodStill(project, owner, unlike, atRelease);
}

/** The versions on either side of a package's step from a release to the head. */
function stepFrom(
  project: Project,
  owner: Package,
  release: Tag | undefined,
  atRelease: string | undefined,
): Pick<Baseline, "from" | "to"> {
  const unlike = tagUnlike(atRelease, release);
  const isTagged = isVersionedByTags(project, owner, unlike);
  const isPlaceholder =
    isPlaceholderVersion(owner.version) ||
    (unlike !== undefined && isFilledInByBuild(project, owner, unlike, atRelease));
  const followsTags = isTagged || isPlaceholder || isPlaceholderVersion(atRelease);
  if (!followsTags) return { from: atRelease, to: owner.version };
  const onHead = project.history?.tagOnHead(project.history.prefixFor(owner));
  const tagged = onHead === release ? undefined : onHead?.version;
  return { from: release?.version, to: tagged ?? (isPlaceholder ? undefined : owner.version) };
}

export function pullRequestBaseline(project: Project, owner: Package): Baseline {
  const { base, history, counterpart } = project;
  const inBase = counterpart(owner, base)?.version;
  // A package that the repository's tags release is on the repository's line.
  const line = hasOwnTags(project, owner) ? inBase : (repositoryPackage(base).version ?? inBase);
  const release = history?.lastRelease(history.prefixFor(owner), line);
  const tree = release && history?.treeOf(release);
  const atRelease = tree && counterpart(owner, tree)?.version;
  const { from, to } = stepFrom(project, owner, release, atRelease);
  // A release from before there was a version file, or this chart, is known by its tag.
  const isKnownByTag = isRepository(owner) || hasOwnTags(project, owner);
  const isCurrent = tree !== undefined && release !== undefined && !history?.isOutdated(release);
  const isUsable = isCurrent && !hasOutrunTags(atRelease ?? (isKnownByTag ? release?.version : undefined), inBase);
  const isKept = inBase?.replace(/^v/, "") === owner.version?.replace(/^v/, "");
  const replaced = isKept || isPlaceholderVersion(owner.version) ? undefined : inBase;
  const isTagAhead =
    release !== undefined &&
    (compareVersions(atRelease, release.version) < 0 ||
      (replaced !== undefined && history?.isMergedByChange(release) === true));
  return {
    package: owner,
    release: isUsable ? release : undefined,
    from: isUsable ? from : realVersion(inBase),
    to,
    replaced,
    isTagAhead,
  };
}

export function releaseBaseline(project: Project, owner: Package, release: Tag | undefined): Baseline {
  const tree = release && project.history?.treeOf(release);
  const { from, to } = stepFrom(project, owner, release, tree && project.counterpart(owner, tree)?.version);
  return { package: owner, release: tree && release, from: tree && from, to, replaced: undefined };
}

export function baselinesOf(head: Tree, baselineOf: (owner: Package) => Baseline): Baselines {
  const repository = repositoryPackage(head);
  const known = new Map<string, Baseline>();
  const of = (owner: Package): Baseline =>
    remember(known, `${packageKey(owner)} ${owner.version}`, () => baselineOf(owner));
  return {
    repository,
    of,
    answering({ owners = [] }) {
      const packages = owners.filter((owner) => !isRepository(owner));
      if (packages.length > 0 && packages.length === owners.length) return packages.map(of);
      // What lies outside every package takes the repository's version, else that of a package which holds a copy.
      return [of(repository).to === undefined && packages[0] ? of(packages[0]) : of(repository)];
    },
  };
}

/** The package that speaks for the whole report: the first that has a version. */
export function leading(baselines: readonly Baseline[]): Baseline | undefined {
  return baselines.find(({ to }) => to !== undefined) ?? baselines[0];
}

export function hasChangedIn({ hasChanges, touched }: Comparison, owner: Package): boolean {
  // Older versions may lie beside a chart as archives.
  const isOwner = (other: Package): boolean =>
    packageKey(other) === packageKey(owner) && other.version === owner.version;
  return isRepository(owner) ? hasChanges : touched.some(isOwner);
}
