import type { Config } from "../config/config.ts";
import { unique, uniqueBy } from "../data/collections.ts";
import { emptyReport, type Mode, type PackageReport, type Report } from "../model/report.ts";
import { type Finding, rank } from "../model/rule.ts";
import { bumpFor, coversBreak, largest, nextVersion } from "../release/bump.ts";
import type { Assessment } from "../release/timeline.ts";
import { keyOf, type Standing } from "../release/versions.ts";
import { configured, type Judged, judge, type Policy } from "./gate.ts";
import { present } from "./present.ts";
import { unusedWaivers } from "./waivers.ts";

const MOST_PICTURES = 6;

export function judgeAll(
  assessment: Assessment,
  config: Config,
  isApproved: Policy["isApproved"],
  findings = assessment.findings,
): Judged[] {
  const bump = (finding: Finding): string | undefined => {
    const steps = finding.step ? [finding.step] : assessment.answering(finding);
    const covered = steps.every(({ from, to }) => coversBreak(from, to, config.skew?.successors ?? {}));
    return covered ? `the bump from ${steps[0]?.from} to ${steps[0]?.to}` : undefined;
  };
  return configured(findings, config).map((finding) => judge(finding, { config, bumpFor: bump, isApproved }));
}

function packageReport(
  standing: Standing,
  { answering, touched, hasChanges }: Assessment,
  findings: readonly Finding[],
): PackageReport {
  const { package: owner, from, to, release } = standing;
  const own = findings.filter((finding) => !finding.step && answering(finding).includes(standing));
  const isChanged = owner.kind === "repository" ? hasChanges : touched.some((other) => keyOf(other) === keyOf(owner));
  const requiredBump = largest([isChanged ? "patch" : "none", ...own.map((finding) => bumpFor(finding, from ?? to))]);
  return {
    kind: owner.kind,
    name: owner.name,
    version: to,
    baseline: release?.name,
    requiredBump,
    nextVersion: nextVersion(from, requiredBump),
  };
}

/** The gate's decision, as a report. */
export async function conclude(
  assessment: Assessment,
  config: Config,
  mode: Mode,
  isApproved: Policy["isApproved"],
): Promise<Report> {
  const idle =
    unusedWaivers(config, assessment.findings).length > 0
      ? unusedWaivers(config, [...assessment.findings, ...(await assessment.sinceRelease())])
      : [];
  const judged = judgeAll(assessment, config, isApproved, [...assessment.findings, ...idle]);
  const kept = judged.map(({ finding }) => finding);
  const findings = present(judged);
  const unchecked = uniqueBy(assessment.unchecked, ({ file, line }) => `${file} ${line}`);
  const packages = assessment.standings.map((standing) => packageReport(standing, assessment, kept));
  const published = kept.flatMap((finding) => (finding.step ? [bumpFor(finding, finding.step.from)] : []));
  const top = findings.find(({ level }) => rank(level) > 0)?.level;
  const known = packages.filter(({ version, baseline }) => version ?? baseline);
  const main = known.find(({ requiredBump }) => requiredBump === largest(known.map((other) => other.requiredBump)));
  return {
    ...emptyReport(mode),
    verdict: top === undefined || top === "note" ? "clean" : top,
    passed: unchecked.length === 0 && !findings.some(({ fails }) => fails),
    requiredBump: largest([
      assessment.hasChanges ? "patch" : "none",
      ...published,
      ...packages.map(({ requiredBump }) => requiredBump),
    ]),
    baseline: main?.baseline,
    nextVersion: main?.nextVersion,
    findings,
    unchecked,
    notices: unique(assessment.notices),
    packages: known,
    graphs: assessment.pictures
      .toSorted(
        (a, b) =>
          Number(b.nodes.some(({ mark }) => mark === "stranded")) -
          Number(a.nodes.some(({ mark }) => mark === "stranded")),
      )
      .slice(0, MOST_PICTURES),
  };
}
