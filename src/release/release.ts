// A release is judged against the release before it, package by package.
import { groupBy, missingFrom, unique, uniqueBy } from "../data/collections.ts";
import { UsageError } from "../data/errors.ts";
import { compareVersions, parseVersion } from "../data/version.ts";
import { listed } from "../data/words.ts";
import { type Comparison, combined, type Outcome, type Unchecked } from "../model/comparison.ts";
import { distinctFindings } from "../model/identity.ts";
import { isRepository, type Package, packageKey, packageTitle } from "../model/package.ts";
import type { Located } from "../model/stages.ts";
import { assessed, isHeldBy } from "../model/stages.ts";
import { differingPaths, readIfAble, type Tree } from "../tree/tree.ts";
import type { Assessment, ReleaseAnswers, ReleaseQuestion } from "./assessment.ts";
import {
  type Baseline,
  type Baselines,
  baselinesOf,
  hasChangedIn,
  hasOwnTags,
  leading,
  realVersion,
  releaseBaseline,
} from "./baseline.ts";
import type { Project } from "./project.ts";
import { repositoryPackage, VERSION_FILES } from "./repository-version.ts";
import { skewBreaks } from "./skew.ts";
import { withStoringRelease } from "./stored-versions.ts";
import type { Tag } from "./tags.ts";
import { type VersionFacts, versionFaults } from "./version-checks.ts";

/** Files that only the head has count only as manifests, since a working tree also holds what a build has left. */
function hasOtherContent(release: Tree | undefined, head: Tree): boolean {
  const differs = (tree: Tree, path: string): boolean =>
    tree.id(path) === undefined ? /\.ya?ml$/.test(path) : readIfAble(tree, path) !== readIfAble(head, path);
  return (
    release !== undefined &&
    differingPaths(release, head).some((path) => !VERSION_FILES.includes(path) && differs(release, path))
  );
}

/** The highest stable tag below the version that is being released. */
function previousRelease(project: Project, owner: Package, packages: readonly Package[]): Tag | undefined {
  const { history, head } = project;
  if (!history) return undefined;
  const prefix = history.prefixFor(owner);
  const tagged = history.tagOnHead(prefix)?.version;
  const inRepository = repositoryPackage(head).version;
  const ofOnlyPackage = packages.length === 1 ? packages[0]?.version : undefined;
  const version =
    tagged ?? (prefix ? realVersion(owner.version) : (realVersion(inRepository) ?? realVersion(ofOnlyPackage)));
  if (!parseVersion(version)) return history.lastRelease(prefix, undefined);

  // A version file that no release has kept up to date says nothing about what is being released.
  const last = tagged === undefined && !prefix ? history.lastRelease(prefix, version) : undefined;
  const isBehind = last !== undefined && compareVersions(version, last.version) < 0;
  if (isBehind && repositoryPackage(history.treeOf(last) ?? head).version === inRepository) return last;
  return history
    .releases(prefix)
    .find((tag) => compareVersions(tag.version, version) < 0 && !history.containsHead(tag));
}

/** The version that the head would be released as, if that is known, and the releases before it, the newest first. */
export function releasesBefore(project: Project, owner: Package): { version: string | undefined; earlier: Tag[] } {
  const { history, head } = project;
  const previous = previousRelease(project, owner, project.packagesIn());
  const { to } = releaseBaseline(project, owner, previous);
  const releases = history?.releases(history.prefixFor(owner)) ?? [];
  // Where the version hasn't been raised yet, the release that has it is the last one.
  const twin = releases.find(
    (tag) => compareVersions(tag.version, to) === 0 && hasOtherContent(history?.treeOf(tag), head),
  );
  const last = twin ?? previous;
  const earlier = releases.filter(
    (tag) => last && compareVersions(tag.version, last.version) <= 0 && !history?.containsHead(tag),
  );
  return { version: twin ? undefined : (history?.tagOnHead(history.prefixFor(owner))?.version ?? to), earlier };
}

export function packageNamed(packages: readonly Package[], name: string): Package {
  const found = packages.find((owner) => owner.name === name);
  const names = unique(packages.map((owner) => owner.name));
  if (!found)
    throw new UsageError(
      `No package is named ${name}. ${names.length > 0 ? `There is ${listed(names, 12)}.` : "The repository has no chart, bundle or KUDO package."}`,
    );
  return found;
}

/** The tag under which the package's version is already out with other content, and a higher version on this line. */
function rivalReleases(
  project: Project,
  baseline: Baseline,
  since: Comparison,
  isBaseGiven: boolean,
): Pick<VersionFacts, "clash" | "overtakenBy"> {
  const { history, head } = project;
  const { package: owner, release, from, to } = baseline;
  if (!isRepository(owner) && !hasOwnTags(project, owner))
    return { clash: from === to && hasChangedIn(since, owner) ? release?.name : undefined, overtakenBy: undefined };
  if (!history || !parseVersion(to)) return { clash: undefined, overtakenBy: undefined };
  const prefix = history.prefixFor(owner);
  const twin = history.tags(prefix).find((tag) => compareVersions(tag.version, to) === 0);
  // Only ancestry tells a higher release of this line from one of a newer line.
  const last = isBaseGiven || history.isShallow ? undefined : history.lastRelease(prefix, to);
  return {
    clash: twin && hasOtherContent(history.treeOf(twin), head) ? twin.name : undefined,
    overtakenBy: last && compareVersions(last.version, to) > 0 ? last.version : undefined,
  };
}

function unorderedVersion({ package: owner, to }: Baseline): Unchecked[] {
  if (to === undefined || parseVersion(to) || owner.checksVersionOrder) return [];
  const { file, line } = owner.place();
  return [
    { file, line, reason: `the version ${to} of the ${packageTitle(owner)} isn't SemVer, so it is taken as no bump` },
  ];
}

export interface ReleasePlan {
  readonly baselines: Baselines;
  readonly released: readonly Baseline[];
  /** The packages that have one last release, and what has happened since. */
  readonly groups: readonly { readonly group: readonly Baseline[]; readonly question: ReleaseQuestion }[];
  /** Packages with tags of their own, which are no part of this release. */
  readonly waiting: readonly Package[];
  /** A package's own tag releases that package alone. */
  readonly isOfPackages: boolean;
  readonly isBaseGiven: boolean;
  /** One package was asked for, and it answers for all that it holds. */
  readonly only: Package | undefined;
}

function* sinceRelease(
  project: Project,
  { baselines, isBaseGiven, only }: ReleasePlan,
  group: readonly Baseline[],
  since: Comparison,
): Iterable<Outcome> {
  const findingsOf = (members: readonly Baseline[]): Located[] =>
    since.findings.filter((found) =>
      only ? isHeldBy(only.name, found) : baselines.answering(found).some((baseline) => members.includes(baseline)),
    );
  yield { ...since, findings: findingsOf(group) };
  for (const baseline of group) {
    const facts = { isRelease: true, versioning: project.versioning, findings: findingsOf([baseline]) };
    const faults = versionFaults(baseline, { ...facts, ...rivalReleases(project, baseline, since, isBaseGiven) });
    yield { findings: [...faults], unchecked: unorderedVersion(baseline) };
  }
}

function assumptions({ history }: Project, released: readonly Baseline[]): Outcome {
  const [hasVersion, hasPast] = [leading(released)?.to !== undefined, released.some(({ release }) => release)];
  return {
    notices: [
      ...(hasVersion
        ? []
        : ["No tag, VERSION file or package gives the version being released, so no bump is assumed."]),
      ...(hasPast ? [] : ["No earlier release is tagged, so this is taken as the first one."]),
    ],
    unchecked: (history?.problems() ?? []).map((problem) => ({
      file: ".git",
      line: 1,
      reason: `${problem}, so the last release is unknown and only the head was checked`,
    })),
  };
}

/** A package with tags of its own is only released by those: by one on the head, or by one that its new version will get. */
function awaitsOwnTag(project: Project, owner: Package): boolean {
  const { history } = project;
  if (!history || !hasOwnTags(project, owner) || history.tagOnHead(history.prefixFor(owner))) return false;
  const isOut = history.tags(history.prefixFor(owner)).some((tag) => compareVersions(tag.version, owner.version) === 0);
  return history.tagOnHead("") !== undefined || (isOut && history.releases("").length > 0);
}

/** Everything since each package's last release. `given` is a base that the user named instead. */
export function planRelease(project: Project, given: Tag | undefined, packageName?: string): ReleasePlan {
  const { history, head } = project;
  const packages = project.packagesIn();
  const baselines = baselinesOf(head, (owner) =>
    releaseBaseline(project, owner, given ?? previousRelease(project, owner, packages)),
  );
  const waiting = packages.filter((owner) => awaitsOwnTag(project, owner));

  const tagged = packages.filter((owner) => hasOwnTags(project, owner) && history?.tagOnHead(history.prefixFor(owner)));
  const only = packageName === undefined ? undefined : packageNamed(packages, packageName);
  const isOfPackages = only !== undefined || (tagged.length > 0 && !history?.tagOnHead(""));
  const owners = only ? [only] : isOfPackages ? tagged : [baselines.repository, ...missingFrom(waiting, packages)];
  const released = uniqueBy(owners, packageKey).map(baselines.of);
  const groups = [...groupBy(released, ({ release }) => release)].map(([release, group]) => {
    const members = group.map((baseline) => baseline.package);
    const about = only || members.every((owner) => hasOwnTags(project, owner)) ? { packages: members } : undefined;
    return { group, question: { release: release && history?.treeOf(release), to: "head", about } as const };
  });
  return {
    baselines,
    released,
    groups,
    waiting: only ? [] : waiting,
    isOfPackages,
    isBaseGiven: given !== undefined,
    only,
  };
}

export function assessRelease(project: Project, plan: ReleasePlan, answers: ReleaseAnswers): Assessment {
  const { baselines, released, groups, waiting, isOfPackages } = plan;
  const files = waiting.map(({ place }) => place().file);
  const main = leading(released);
  const all = combined([
    ...groups.flatMap(({ group, question }) => [
      ...sinceRelease(project, plan, group, answers.get(question) as Comparison),
    ]),
    main ? skewBreaks(project, main, "release") : {},
    assumptions(project, released),
    {
      notices: (isOfPackages ? [] : waiting).map(
        ({ kind, name }) => `The ${kind} ${name} has tags of its own, so it is no part of this release.`,
      ),
    },
  ]);
  return {
    ...all,
    findings: distinctFindings(all.findings).map((found) => withStoringRelease(project, assessed(found))),
    checked: all.checked.filter(({ file }) => !files.includes(file)),
    edited: () => [],
    baselines: released,
    answering: plan.only ? () => [...released] : baselines.answering,
  };
}
