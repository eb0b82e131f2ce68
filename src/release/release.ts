import { groupBy, uniqueBy } from "../data/collections.ts";
import { compareVersions, parseVersion } from "../data/version.ts";
import { type Finding, identityOf, type Package } from "../model/rule.ts";
import { type Comparison, compareTrees, packagesIn } from "../run/compare.ts";
import { differingPaths, memoryTree, readIfAble, type Tree } from "../tree/tree.ts";
import { skewBreaks, withStoringRelease } from "./promises.ts";
import type { Tag } from "./tags.ts";
import { type Assessment, type Circumstances, timelineOf } from "./timeline.ts";
import { titleOf, versionFaults } from "./version-checks.ts";
import { keyOf, repositoryPackage, type Standing } from "./versions.ts";

function differs(release: Tree | undefined, head: Tree): boolean {
  return (
    release !== undefined &&
    differingPaths(release, head).some(
      (path) =>
        (release.id(path) !== undefined && readIfAble(release, path) !== readIfAble(head, path)) ||
        (/\.ya?ml$/.test(path) && release.id(path) === undefined),
    )
  );
}

/** Everything since each package's last release. `given` is a base that the user named instead. */
export async function assessRelease(circumstances: Circumstances, given: Tag | undefined): Promise<Assessment> {
  const { head, history, terms, skew } = circumstances;
  const repository = repositoryPackage(head);
  const packages = packagesIn(head, head.paths().filter(terms.ships));
  const prefixOf = (owner: Package): string => history?.prefixFor(owner) ?? "";
  const releasing = (owner: Package): string | undefined =>
    history?.tagOnHead(prefixOf(owner))?.version ??
    (prefixOf(owner)
      ? owner.version
      : (repository.version ?? (packages.length === 1 ? packages[0]?.version : undefined)));
  const baselineOf = (owner: Package): Tag | undefined => {
    const version = releasing(owner);
    if (given || !parseVersion(version)) return given ?? history?.lastRelease(prefixOf(owner), undefined);
    const releases = history?.releases(prefixOf(owner)) ?? [];
    // A version file that no release has kept up to date says nothing about what is being released.
    const last = history?.tagOnHead(prefixOf(owner)) ? undefined : history?.lastRelease(prefixOf(owner), version);
    const isStale =
      last &&
      compareVersions(version, last.version) < 0 &&
      !prefixOf(owner) &&
      repositoryPackage(history?.treeOf(last) ?? head).version === repository.version;
    return isStale ? last : releases.find((tag) => compareVersions(tag.version, version) < 0);
  };
  const timeline = timelineOf(circumstances, baselineOf);
  // A package's own tag releases that package alone.
  const tagged = packages.filter((owner) => prefixOf(owner) && history?.tagOnHead(prefixOf(owner)));
  const everyone = tagged.length > 0 && !history?.tagOnHead("") ? tagged : [repository, ...packages];
  const standings = uniqueBy(everyone, keyOf).map(timeline.standingFor);

  const result: Comparison = { findings: [], unchecked: [], notices: [], pictures: [], touched: [], hasChanges: false };
  const findings: Finding[] = [];
  for (const [release, group] of groupBy(standings, (standing) => standing.release)) {
    const since = await (release ? timeline.since(release) : compareTrees(memoryTree({}), head, terms));
    const ownOf = (members: readonly Standing[]): Finding[] =>
      since.findings.filter((finding) => timeline.answering(finding).some((standing) => members.includes(standing)));
    for (const finding of ownOf(group)) findings.push(await withStoringRelease(circumstances, finding));
    for (const key of ["unchecked", "notices", "pictures", "touched"] as const)
      (result[key] as unknown[]).push(...since[key]);
    result.hasChanges ||= since.hasChanges;
    for (const standing of group) {
      const { package: owner, to, from } = standing;
      const followsTags = owner.kind === "repository" || prefixOf(owner) !== "";
      const isTouched = since.touched.some((other) => keyOf(other) === keyOf(owner));
      const twin =
        followsTags && parseVersion(to)
          ? history?.tags(prefixOf(owner)).find((tag) => compareVersions(tag.version, to) === 0)
          : undefined;
      const clash = twin
        ? differs(history?.treeOf(twin), head)
          ? twin.name
          : undefined
        : !followsTags && from === to && isTouched
          ? release?.name
          : undefined;
      const last =
        followsTags && !given && parseVersion(to) && !history?.isShallow
          ? history?.lastRelease(prefixOf(owner), to)
          : undefined;
      const overtakenBy = last && compareVersions(last.version, to) > 0 ? last.version : undefined;
      findings.push(
        ...versionFaults(standing, {
          isRelease: true,
          successors: skew?.successors ?? {},
          findings: ownOf([standing]),
          clash,
          overtakenBy,
        }),
      );
      const { file, line } = owner.place();
      if (to !== undefined && !parseVersion(to) && owner.kind !== "kudo")
        result.unchecked.push({
          file,
          line,
          reason: `the version ${to} of the ${titleOf(standing)} isn't SemVer, so it is taken as no bump`,
        });
    }
  }

  const main = standings.find(({ to }) => to !== undefined) ?? standings[0];
  if (main) findings.push(...(await skewBreaks(circumstances, main, result)));
  if (main?.to === undefined)
    result.notices.push("No tag, VERSION file or package gives the version being released, so no bump is assumed.");
  if (standings.every(({ release }) => !release))
    result.notices.push("No earlier release is tagged, so this is taken as the first one.");
  for (const problem of history?.problems ?? [])
    result.unchecked.push({
      file: ".git",
      line: 1,
      reason: `${problem}, so the last release is unknown and only the head was checked`,
    });
  return {
    ...result,
    findings: uniqueBy(findings, identityOf),
    standings,
    answering: timeline.answering,
    sinceRelease: async () => [],
  };
}
