import { groupBy, uniqueBy } from "../data/collections.ts";
import { compareVersions, parseVersion } from "../data/version.ts";
import type { CompareOptions, Focus } from "../model/change.ts";
import type { Comparison, Outcome } from "../model/comparison.ts";
import { combined } from "../model/comparison.ts";
import { distinctFindings, identityOf, newSince } from "../model/identity.ts";
import { isRepository } from "../model/package.ts";
import type { Mode } from "../model/report.ts";
import type { Located } from "../model/stages.ts";
import { assessed } from "../model/stages.ts";
import type { Assessment } from "../release/assessment.ts";
import type { Baseline } from "../release/baseline.ts";
import { leading } from "../release/baseline.ts";
import { nextVersion } from "../release/bump.ts";
import { pathFinder } from "../release/paths.ts";
import type { Project } from "../release/project.ts";
import { releasesBefore } from "../release/release.ts";
import { windowBroken } from "../release/rules.ts";
import { windowOf } from "../release/skew.ts";
import { folderOf } from "../tree/paths.ts";
import { focusOnPackage, releasedTrees, stepsTo } from "./between-releases.ts";

// Keeps the promise of `upgradesFrom`, and finds the way round an upgrade that is refused.

/** What a pull request touches, which is all in which it can have closed a way. */
function focusOnChecked({ checked }: Comparison): Focus {
  return {
    crds: new Set(checked.filter(({ kind }) => kind === "crd").map(({ name }) => name)),
    installations: new Set(checked.flatMap(({ file }) => [file, folderOf(file) || "."])),
  };
}

function windowOfPackage(
  project: Project,
  baseline: Baseline,
  minors: number,
  assessment: Assessment,
  mode: Mode,
  options: CompareOptions,
): Outcome {
  const { history, base, head, skew } = project;
  const { package: owner, release, from, to } = baseline;
  const isNew = parseVersion(to) !== undefined && compareVersions(to, from) > 0;
  const version = isNew ? to : nextVersion(release?.version, "minor");
  if (!history || !release || !version) return {};

  const past = history.releases(release.prefix).filter((tag) => compareVersions(tag.version, release.version) <= 0);
  const releases = releasedTrees(history, windowOf(version, past, { minors, successors: skew?.successors ?? {} }));
  const ofPackage = focusOnPackage([head], options, isRepository(owner) ? undefined : owner.name);
  const asked = {
    ...options,
    isAboutRefusals: true,
    focus: ofPackage ?? (mode === "pr" ? focusOnChecked(assessment) : undefined),
  };
  const pathFrom = pathFinder(releases, stepsTo(head, asked));

  const refusals = releases.flatMap((older) => {
    const { direct, via } = pathFrom(older);
    const unsaid = newSince<Located>(assessment.findings, direct.blockers);
    const wereThere = mode === "pr" && unsaid.length > 0 ? stepsTo(base, asked).toHead(older).blockers : [];
    return newSince(wereThere, unsaid).map((found) => ({ found, older, via }));
  });
  const findings = [...groupBy(refusals, ({ found }) => identityOf(found.finding)).values()].map((alike) => {
    const [{ found, via }] = alike;
    const facts = {
      refusal: found.finding,
      releases: alike.map(({ older }) => older.tag.version).reverse(),
      via: via.map(({ tag }) => tag.version),
    };
    return { ...found, finding: windowBroken.at(found.finding.site, facts) };
  });
  const unchecked = releases.flatMap((older) =>
    pathFrom(older)
      .direct.doubts.slice(0, 1)
      .map((doubt) => ({ ...owner.place(), reason: `in the upgrade from ${older.tag.name}, ${doubt.slice(0, -1)}` })),
  );
  return { findings, unchecked: mode === "release" ? unchecked : [] };
}

/** Adds a blocker for each thing that refuses a direct upgrade from a release within `minors` minor versions. */
export function withUpgradeWindow(
  assessment: Assessment,
  project: Project,
  minors: number | undefined,
  mode: Mode,
  options: CompareOptions,
): Assessment {
  if (minors === undefined || !assessment.hasChanges) return assessment;
  const tagged = uniqueBy(
    assessment.baselines.filter(({ release }) => release),
    ({ release }) => release?.prefix,
  );
  const { findings, unchecked } = combined(
    tagged.map((baseline) => windowOfPackage(project, baseline, minors, assessment, mode, options)),
  );
  return {
    ...assessment,
    findings: [...assessment.findings, ...distinctFindings(findings).map((found) => assessed(found))],
    unchecked: [...assessment.unchecked, ...unchecked],
  };
}

const MOST_RELEASES_BETWEEN = 30;

/** Where the release that the notes start from can't upgrade directly: the releases to go through, if any help. */
export function wayRound(project: Project, { baselines, findings }: Assessment, options: CompareOptions): string[] {
  const [{ history, head }, main] = [project, leading(baselines)];
  const start = main?.release;
  if (
    !history ||
    !main ||
    !start ||
    !findings.some(({ level, finding }) => level === "blocker" && !finding.rule.absolute)
  )
    return [];
  const between = releasesBefore(project, main.package).earlier.filter(
    (tag) => compareVersions(tag.version, start.version) > 0,
  );
  const releases = releasedTrees(history, [...between.slice(-MOST_RELEASES_BETWEEN), start]);
  const from = releases.at(-1);
  if (!from || between.length === 0) return [];
  const focus = focusOnPackage([head], options, isRepository(main.package) ? undefined : main.package.name);
  return pathFinder(
    releases,
    stepsTo(head, { ...options, isAboutRefusals: true, focus }),
  )(from).via.map(({ tag }) => tag.version);
}
