import { uniqueBy } from "../data/collections.ts";
import { compareVersions, parseVersion } from "../data/version.ts";
import { type Finding, identityOf, isHarmful } from "../model/rule.ts";
import { compareTrees, packagesIn } from "../run/compare.ts";
import { changedFiles } from "../tree/changes.ts";
import { skewBreaks, withStoringRelease } from "./promises.ts";
import { type Assessment, type Circumstances, timelineOf } from "./timeline.ts";
import { dependsOnRelease, inLightOfRelease } from "./unreleased.ts";
import { titleOf, versionFaults } from "./version-checks.ts";
import { keyOf, type Standing } from "./versions.ts";

/** The change against its base, in the light of the last release. */
export async function assessPullRequest(circumstances: Circumstances): Promise<Assessment> {
  const { base, head, history, terms, skew } = circumstances;
  const comparison = await compareTrees(base, head, terms);
  const changed = changedFiles(base, head, terms);
  const timeline = timelineOf(circumstances);
  const owners = [
    ...packagesIn(head, changed),
    ...comparison.touched,
    ...comparison.findings.flatMap(({ owners: own }) => own ?? []).filter(({ kind }) => kind !== "repository"),
  ];
  const concernsRepository =
    comparison.findings.some(({ step }) => !step) ||
    comparison.touched.length > 0 ||
    changed.some((path) => /^(VERSION|Makefile|\.upgate\.ya?ml)$/.test(path));
  const standings = uniqueBy(
    [
      ...(concernsRepository || (comparison.hasChanges && comparison.pictures.length === 0)
        ? [timeline.repository]
        : []),
      ...owners,
    ],
    keyOf,
  ).map(timeline.standingFor);
  const setters = standings.filter(({ replaced }) => replaced !== undefined);
  const isBase = ({ release }: Standing): boolean =>
    !release || changedFiles(history?.treeOf(release) ?? base, base, terms).length === 0;
  const sinceReleaseOf = async (standing: Standing, onlyCrds?: ReadonlySet<string>): Promise<typeof comparison> =>
    standing.release && !isBase(standing) ? timeline.since(standing.release, onlyCrds) : comparison;

  const findings: Finding[] = [];
  for (const standing of setters) {
    const since = await sinceReleaseOf(standing);
    const own = since.findings.filter((finding) => !finding.step && timeline.answering(finding).includes(standing));
    // A change that sets the version answers for every break since the last release.
    const earlier = own.filter(
      (finding) =>
        isHarmful(finding.level) &&
        dependsOnRelease(finding) &&
        !comparison.findings.some(
          ({ rule, subject, path }) => rule === finding.rule && subject === finding.subject && path === finding.path,
        ),
    );
    const isReleased =
      standing.release && parseVersion(standing.to) && compareVersions(standing.to, standing.from) === 0;
    const hasOtherContent =
      standing.package.kind === "repository"
        ? since.hasChanges
        : since.touched.some((other) => keyOf(other) === keyOf(standing.package));
    const facts = {
      isRelease: false,
      successors: skew?.successors ?? {},
      findings: own,
      clash: isReleased && hasOtherContent ? standing.release?.name : undefined,
      overtakenBy: undefined,
      changesContent: comparison.findings.length > 0,
    };
    findings.push(...(isReleased ? [] : earlier), ...versionFaults(standing, facts));
    comparison.unchecked.push(
      ...(since === comparison ? [] : since.unchecked.filter(({ reason }) => !reason.startsWith("in the base"))),
    );
  }

  const judged = new Map(standings.map((standing) => [standing, isBase(standing)]));
  const crds = new Set(
    comparison.findings.filter(dependsOnRelease).map(({ subject }) => subject.split("/")[0] as string),
  );
  const needsAll = comparison.findings.some(({ rule }) => rule.id === "crd/renamed");
  for (const finding of comparison.findings) {
    const [standing] = dependsOnRelease(finding) ? timeline.answering(finding) : [];
    const since =
      standing?.release && !judged.get(standing)
        ? await timeline.since(standing.release, needsAll ? undefined : crds)
        : undefined;
    const isKnown = since !== undefined && since.unchecked.length === 0;
    findings.push(
      await withStoringRelease(
        circumstances,
        isKnown ? inLightOfRelease(finding, since.findings, standing?.release?.name ?? "") : finding,
      ),
    );
  }

  const main = standings.find(({ to }) => to !== undefined) ?? standings[0];
  if (main && (comparison.hasChanges || setters.length > 0))
    findings.push(...(await skewBreaks(circumstances, main, comparison)));
  for (const problem of history?.problems ?? [])
    comparison.notices.push(`Releases are unknown, because ${problem}. The base is taken as released.`);
  for (const standing of standings.filter(
    ({ to, replaced }) => to !== undefined && !parseVersion(to) && replaced === undefined,
  )) {
    comparison.notices.push(
      `The version ${standing.to} of the ${titleOf(standing)} isn't SemVer, so it is taken as no bump.`,
    );
  }
  return {
    ...comparison,
    findings: uniqueBy(findings, identityOf),
    standings,
    answering: timeline.answering,
    sinceRelease: async () => (await sinceReleaseOf(timeline.standingFor(timeline.repository))).findings,
  };
}
