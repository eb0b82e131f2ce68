import { groupBy, uniqueBy } from "../data/collections.ts";
import { compareVersions, minorLine, parseVersion } from "../data/version.ts";
import { type Comparison, combined, type Outcome } from "../model/comparison.ts";
import type { Finding } from "../model/finding.ts";
import { addressOf, distinctFindings } from "../model/identity.ts";
import { isRepository, type Package, packageKey, packageTitle } from "../model/package.ts";
import { isHarmful } from "../model/rule.ts";
import type { Assessed, Located } from "../model/stages.ts";
import { assessed } from "../model/stages.ts";
import type { Tree } from "../tree/tree.ts";
import type { Assessment, ReleaseAnswers, ReleaseQuestion } from "./assessment.ts";
import {
  type Baseline,
  type Baselines,
  baselinesOf,
  hasChangedIn,
  hasOwnTags,
  leading,
  pullRequestBaseline,
} from "./baseline.ts";
import type { Project } from "./project.ts";
import { VERSION_FILES } from "./repository-version.ts";
import { skewBreaks } from "./skew.ts";
import { withStoringRelease } from "./stored-versions.ts";
import { dependsOnRelease, inLightOfRelease, needsBase, takenAsReleased } from "./unreleased.ts";
import { versionFaults } from "./version-checks.ts";

/** The last release's tree, unless the base stands for it: there is none, or nothing shipped has changed since. */
function releaseBeforeBase({ history, isSameAsBase }: Project, { release }: Baseline): Tree | undefined {
  const tree = release && history?.treeOf(release);
  return tree && !isSameAsBase(tree) ? tree : undefined;
}

/**
 * Where patches are cut from a release branch, this branch only copies their versions. The change that copied the last
 * one answered for all before it, so the next patch starts from there.
 */
function lastCopiedVersion(
  project: Project,
  { package: owner, replaced, to }: Baseline,
  release: Tree,
): Tree | undefined {
  const { history, counterpart } = project;
  const isReleased = history
    ?.releases(history.prefixFor(owner))
    .some(({ version }) => compareVersions(version, replaced) === 0);
  if (!isReleased || minorLine(replaced) !== minorLine(to)) return undefined;
  const branch = history?.branchEditsOf(release);
  const hasVersion = (tree: Tree): boolean => counterpart(owner, tree)?.version === replaced;
  return branch && !hasVersion(branch.fork) ? branch.editsOf(owner.place().file).findLast(hasVersion) : undefined;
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
    findings.some(({ finding }) => !finding.context.step) ||
    touched.length > 0 ||
    (hasChanges && pictures.length === 0);
  const owners = findings.flatMap(({ owners = [] }) => owners).filter((owner) => !isRepository(owner));
  return uniqueBy(
    [...(setsRepository || changesShipped ? [repository] : []), ...project.packagesIn(changed), ...touched, ...owners],
    packageKey,
  );
}

export interface PullRequestPlan {
  /** From the base to the head. */
  readonly comparison: Comparison;
  readonly changed: readonly string[];
  readonly baselines: Baselines;
  readonly concerned: readonly Baseline[];
  /** The packages whose version the change sets, and all that has happened to each since its release. */
  readonly bumped: readonly { readonly baseline: Baseline; readonly question: ReleaseQuestion | undefined }[];
  /** Findings that only count if the release has what they are about. */
  readonly doubtful: readonly {
    readonly baseline: Baseline;
    readonly findings: readonly Located[];
    readonly toHead: ReleaseQuestion;
    readonly toBase: ReleaseQuestion;
  }[];
}

export function planPullRequest(project: Project, comparison: Comparison, changed: readonly string[]): PullRequestPlan {
  const baselines = baselinesOf(project.head, (owner) => pullRequestBaseline(project, owner));
  const concerned = packagesConcerned(project, comparison, changed, baselines.repository).map(baselines.of);
  const bumped = concerned
    .filter(({ replaced }) => replaced !== undefined)
    .map((baseline) => {
      const tagged = releaseBeforeBase(project, baseline);
      const release = tagged && (lastCopiedVersion(project, baseline, tagged) ?? tagged);
      const about = hasOwnTags(project, baseline.package) ? { packages: [baseline.package] } : undefined;
      return { baseline, question: release && ({ release, to: "head", about } as const) };
    });
  const dependent = comparison.findings.filter(({ finding }) => dependsOnRelease(finding));
  const doubtful = [...groupBy(dependent, (found) => baselines.answering(found)[0] as Baseline)].flatMap(
    ([baseline, findings]) => {
      const asked = { release: releaseBeforeBase(project, baseline), about: { findings } };
      return asked.release
        ? ([{ baseline, findings, toHead: { ...asked, to: "head" }, toBase: { ...asked, to: "base" } }] as const)
        : [];
    },
  );
  return { comparison, changed, baselines, concerned, bumped, doubtful };
}

export function questionsToHead({ bumped, doubtful }: PullRequestPlan): ReleaseQuestion[] {
  return [...bumped.flatMap(({ question }) => question ?? []), ...doubtful.map(({ toHead }) => toHead)];
}

/** Seldom any: only where it is unclear which change did a harm. */
export function questionsToBase({ doubtful }: PullRequestPlan, answers: ReleaseAnswers): ReleaseQuestion[] {
  return doubtful
    .filter(({ findings, toHead }) =>
      findings.some(({ finding }) => needsBase(finding, answers.get(toHead)?.findings ?? [])),
    )
    .map(({ toBase }) => toBase);
}

/** All that has happened in the repository since its last release. Undefined where that is this change alone. */
export function questionOfEverything(project: Project, { baselines }: PullRequestPlan): ReleaseQuestion | undefined {
  const release = releaseBeforeBase(project, baselines.of(baselines.repository));
  return release && { release, to: "head" };
}

/** A change that sets a version answers for every break since the last release, and for the version itself. */
function ofNewVersion(
  project: Project,
  comparison: Comparison & { readonly harms: readonly Assessed[] },
  baselines: Baselines,
  { baseline, since: found }: { readonly baseline: Baseline; readonly since: Comparison | undefined },
): Outcome & { readonly findings: readonly Assessed[] } {
  const { package: owner, release, from, to } = baseline;
  const since = found ?? comparison;
  const own = since.findings.filter((one) => !one.finding.context.step && baselines.answering(one).includes(baseline));
  const inChange = groupBy(comparison.harms, ({ finding }) => addressOf(finding.site));
  const isInChange = ({ rule, site }: Finding): boolean =>
    inChange.get(addressOf(site))?.some(({ finding }) => finding.rule === rule) === true;
  const earlier = own.filter(
    ({ finding }) => isHarmful(finding.level) && dependsOnRelease(finding) && !isInChange(finding),
  );
  const isReleased = release !== undefined && parseVersion(to) !== undefined && compareVersions(to, from) === 0;
  const faults = versionFaults(baseline, {
    isRelease: false,
    versioning: project.versioning,
    findings: own,
    clash: isReleased && hasChangedIn(since, owner) ? release.name : undefined,
    overtakenBy: undefined,
    changesContent: comparison.findings.some(
      (one) =>
        one.finding.context.catchesUpWith === undefined &&
        (one.crds.length > 0 || (one.finding.level !== "note" && baselines.answering(one).includes(baseline))),
    ),
  });
  return {
    findings: [...(isReleased ? [] : earlier).map((one) => assessed(one, { is: "earlier" })), ...faults],
    checked: since.checked,
    // Nobody can mend a release's own files any more.
    unchecked: found?.unchecked.filter(({ isInBase }) => !isInBase) ?? [],
  };
}

/** Lowers the findings that only touch what no release has. */
function againstReleases(
  project: Project,
  { comparison, doubtful }: PullRequestPlan,
  answers: ReleaseAnswers,
): Assessed[] {
  const judged = new Map<Located, Assessed>();
  for (const { baseline, findings, toHead, toBase } of doubtful) {
    const since = answers.get(toHead);
    if (!since || since.unchecked.length > 0) {
      for (const found of findings) judged.set(found, takenAsReleased(found));
      continue;
    }
    const release = {
      name: baseline.release?.name ?? "",
      toHead: since.findings,
      toBase: answers.get(toBase)?.findings ?? [],
    };
    for (const found of findings) judged.set(found, inLightOfRelease(found, release));
  }
  return comparison.findings.map((finding) => withStoringRelease(project, judged.get(finding) ?? assessed(finding)));
}

function aboutUnreadReleases({ doubtful }: PullRequestPlan, answers: ReleaseAnswers): string[] {
  return doubtful.flatMap(({ baseline, toHead }) =>
    (answers.get(toHead)?.unchecked ?? [])
      .slice(0, 1)
      .map(
        ({ file }) => `${file} couldn't be compared with ${baseline.release?.name}, so the base is taken as released.`,
      ),
  );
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

export function assessPullRequest(project: Project, plan: PullRequestPlan, answers: ReleaseAnswers): Assessment {
  const { comparison, changed, baselines, concerned, bumped } = plan;
  const main = comparison.hasChanges || bumped.length > 0 ? leading(concerned) : undefined;
  const findings = againstReleases(project, plan, answers);
  const harms = findings.filter(({ standing }) => standing.is !== "unreleased");
  const ofVersions = bumped.map(({ baseline, question }) =>
    ofNewVersion(project, { ...comparison, harms }, baselines, { baseline, since: question && answers.get(question) }),
  );
  const ofSkew = combined(main ? [skewBreaks(project, main, "pr")] : []);
  const all = combined([...ofVersions, comparison, ofSkew]);
  return {
    ...all,
    findings: distinctFindings([
      ...ofVersions.flatMap((outcome) => outcome.findings),
      ...findings,
      ...ofSkew.findings.map((found) => assessed(found)),
    ]),
    notices: [...all.notices, ...assumptions(project, concerned), ...aboutUnreadReleases(plan, answers)],
    edited: () => project.packagesHolding(changed).map(baselines.of),
    baselines: concerned,
    answering: baselines.answering,
  };
}
