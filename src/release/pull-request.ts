// A pull request is judged against its base, in the light of the last release.
import { once } from "../data/cache.ts";

import { groupBy, uniqueBy } from "../data/collections.ts";
import { compareVersions, parseVersion } from "../data/version.ts";
import { type Comparison, combined, type Outcome } from "../model/comparison.ts";
import { type Finding, identityOf } from "../model/finding.ts";
import { isRepository, type Package, packageKey, packageTitle } from "../model/package.ts";
import { isHarmful } from "../model/rule.ts";
import { subjectText } from "../model/subject.ts";
import type { Tree } from "../tree/tree.ts";
import {
  type Baseline,
  type Baselines,
  baselinesOf,
  hasChangedIn,
  hasOwnTags,
  leading,
  pullRequestBaseline,
} from "./baseline.ts";
import type { Assessment, Project } from "./project.ts";
import { VERSION_FILES } from "./repository-version.ts";
import { skewBreaks } from "./skew.ts";
import { withStoringRelease } from "./stored-versions.ts";
import { dependsOnRelease, inLightOfRelease } from "./unreleased.ts";
import { versionFaults } from "./version-checks.ts";

/** The last release's tree, unless the base stands for it: there is none, or nothing shipped has changed since. */
function releaseBeforeBase({ history, isSameAsBase }: Project, { release }: Baseline): Tree | undefined {
  const tree = release && history?.treeOf(release);
  return tree && !isSameAsBase(tree) ? tree : undefined;
}

function packagesConcerned(
  project: Project,
  comparison: Comparison,
  changed: readonly string[],
  repository: Package,
): Package[] {
  const { findings, touched, hasChanges, pictures } = comparison;
  const setsRepository = changed.some((path) => VERSION_FILES.includes(path) || path === ".upgate.yaml");
  // A change to upgrade graphs alone is about published versions, and not about the repository's next one.
  const changesShipped =
    findings.some(({ step }) => !step) || touched.length > 0 || (hasChanges && pictures.length === 0);
  const owners = findings.flatMap(({ owners = [] }) => owners).filter((owner) => !isRepository(owner));
  return uniqueBy(
    [...(setsRepository || changesShipped ? [repository] : []), ...project.packagesIn(changed), ...touched, ...owners],
    packageKey,
  );
}

function sinceReleaseOf(project: Project, baseline: Baseline): Comparison | undefined {
  const tree = releaseBeforeBase(project, baseline);
  const about = hasOwnTags(project, baseline.package) ? { packages: [baseline.package] } : undefined;
  return tree && project.compareWithHead(tree, about);
}

/** A change that sets a version answers for every break since the last release, and for the version itself. */
function ofNewVersion(
  project: Project,
  comparison: Comparison & { readonly harms: readonly Finding[] },
  baselines: Baselines,
  { baseline, since: found }: { readonly baseline: Baseline; readonly since: Comparison | undefined },
): Outcome {
  const { package: owner, release, from, to } = baseline;
  const since = found ?? comparison;
  const own = since.findings.filter((finding) => !finding.step && baselines.answering(finding).includes(baseline));
  const siteKey = ({ rule, subject, path }: Finding): string => `${rule.id} ${subjectText(subject)} ${path}`;
  const inChange = new Set(comparison.harms.map(siteKey));
  const earlier = own.filter(
    (finding) => isHarmful(finding.level) && dependsOnRelease(finding) && !inChange.has(siteKey(finding)),
  );
  const isReleased = release !== undefined && parseVersion(to) !== undefined && compareVersions(to, from) === 0;
  const faults = versionFaults(baseline, {
    isRelease: false,
    versioning: project.versioning,
    findings: own,
    clash: isReleased && hasChangedIn(since, owner) ? release.name : undefined,
    overtakenBy: undefined,
    changesContent: comparison.findings.some(({ level, crds }) => level !== "note" || crds),
  });
  return {
    findings: [...(isReleased ? [] : earlier).map((finding) => ({ ...finding, isEarlier: true })), ...faults],
    checked: since.checked,
    // Nobody can mend a release's own files any more.
    unchecked: found?.unchecked.filter(({ isInBase }) => !isInBase) ?? [],
  };
}

/** Lowers the findings that only touch what no release has. */
function againstReleases(project: Project, findings: readonly Finding[], baselines: Baselines): Finding[] {
  const byBaseline = groupBy(
    findings.filter(dependsOnRelease),
    (finding) => baselines.answering(finding)[0] as Baseline,
  );
  const judged = new Map<Finding, Finding>();
  for (const [baseline, group] of byBaseline) {
    const tree = releaseBeforeBase(project, baseline);
    const since = tree && project.compareWithHead(tree, { findings: group });
    // If a part of the release can't be read, it may have had what the change breaks.
    if (!since || since.unchecked.length > 0) continue;
    const release = {
      name: baseline.release?.name ?? "",
      toHead: since.findings,
      toBase: once(() => project.compareWithBase(tree, group).findings),
    };
    for (const finding of group) judged.set(finding, inLightOfRelease(finding, release));
  }
  return findings.map((finding) => withStoringRelease(project, judged.get(finding) ?? finding));
}

function assumptions({ history }: Project, concerned: readonly Baseline[]): string[] {
  const unordered = concerned.filter(
    ({ to, replaced }) => to !== undefined && !parseVersion(to) && replaced === undefined,
  );
  return [
    ...(history?.problems() ?? []).map(
      (problem) => `Releases are unknown, because ${problem}. The base is taken as released.`,
    ),
    ...unordered.map(
      ({ to, package: owner }) =>
        `The version ${to} of the ${packageTitle(owner)} isn't SemVer, so it is taken as no bump.`,
    ),
  ];
}

export function assessPullRequest(project: Project, comparison: Comparison, changed: readonly string[]): Assessment {
  const baselines = baselinesOf(project.head, (owner) => pullRequestBaseline(project, owner));
  const concerned = packagesConcerned(project, comparison, changed, baselines.repository).map(baselines.of);
  const withNewVersion = concerned.filter(({ replaced }) => replaced !== undefined);
  const main = comparison.hasChanges || withNewVersion.length > 0 ? leading(concerned) : undefined;
  // Whole comparisons with a release come first, since the narrower ones can then be read from them.
  const bumped = withNewVersion.map((baseline) => ({ baseline, since: sinceReleaseOf(project, baseline) }));
  const findings = againstReleases(project, comparison.findings, baselines);
  const harms = findings.filter(({ isUnreleased }) => !isUnreleased);
  const assessed = combined([
    ...bumped.map((one) => ofNewVersion(project, { ...comparison, harms }, baselines, one)),
    { ...comparison, findings },
    main ? skewBreaks(project, main, "pr") : {},
  ]);
  return {
    ...assessed,
    findings: uniqueBy(assessed.findings, identityOf),
    notices: [...assessed.notices, ...assumptions(project, concerned)],
    edited: () => project.packagesHolding(changed).map(baselines.of),
    baselines: concerned,
    answering: baselines.answering,
    sinceRelease() {
      const tree = releaseBeforeBase(project, baselines.of(baselines.repository));
      return tree ? project.compareWithHead(tree).findings : comparison.findings;
    },
  };
}
