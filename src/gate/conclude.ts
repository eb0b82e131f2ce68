import type { Config } from "../config/config.ts";
import { unique, uniqueBy } from "../data/collections.ts";
import type { Unchecked } from "../model/comparison.ts";
import type { Finding } from "../model/finding.ts";
import type { Picture } from "../model/picture.ts";
import {
  emptyReport,
  type Mode,
  type PackageReport,
  type Report,
  type ReportedFinding,
  type Verdict,
} from "../model/report.ts";
import { type Baseline, hasChangedIn } from "../release/baseline.ts";
import { bumpFor, coversBreak, largest, nextVersion } from "../release/bump.ts";
import type { Assessment } from "../release/project.ts";
import { configured, type Judged, judge, type Policy } from "./gate.ts";
import { present } from "./present.ts";
import { unusedWaivers } from "./waivers.ts";

const MOST_PICTURES = 6;

/** Each finding at its configured level, with what declares it; and a note for each waiver that matches nothing. */
export function judgeAll(assessment: Assessment, config: Config, isApproved: Policy["isApproved"]): Judged[] {
  const bump = (finding: Finding): string | undefined => {
    const steps = finding.step ? [finding.step] : assessment.answering(finding);
    const covered = steps.every(({ from, to }) => coversBreak(from, to, config.skew?.successors ?? {}));
    return covered ? `the bump from ${steps[0]?.from} to ${steps[0]?.to}` : undefined;
  };
  const { findings, sinceRelease } = assessment;
  const mayBeUnused = unusedWaivers(config, findings).length > 0;
  const unused = mayBeUnused ? unusedWaivers(config, [...findings, ...sinceRelease()]) : [];
  return configured([...findings, ...unused], config).map((finding) =>
    judge(finding, { config, bumpFor: bump, isApproved }),
  );
}

function packageReport(baseline: Baseline, assessment: Assessment, findings: readonly Finding[]): PackageReport {
  const { package: owner, from, to, release } = baseline;
  const own = findings.filter((finding) => !finding.step && assessment.answering(finding).includes(baseline));
  const requiredBump = largest([
    hasChangedIn(assessment, owner) ? "patch" : "none",
    ...own.map((finding) => bumpFor(finding, from ?? to)),
  ]);
  return {
    kind: owner.kind,
    name: owner.name,
    version: to,
    baseline: release?.name,
    requiredBump,
    nextVersion: nextVersion(from, requiredBump),
  };
}

function verdictOf([worst]: readonly ReportedFinding[], unchecked: readonly Unchecked[]): Verdict {
  if (worst && worst.level !== "note") return worst.level;
  // What couldn't be read may hurt, so it is never clean.
  return unchecked.length > 0 ? "warning" : "clean";
}

const hasStranded = ({ nodes }: Picture): number => Number(nodes.some(({ mark }) => mark === "stranded"));

/** The gate's decision, as a report. */
export function conclude(assessment: Assessment, judged: readonly Judged[], mode: Mode): Report {
  const kept = judged.map(({ finding }) => finding);
  const findings = present(judged);
  const unchecked = uniqueBy(assessment.unchecked, ({ file, line }) => `${file} ${line}`).map(
    ({ file, line, reason }) => ({ file, line, reason }),
  );
  const packages = assessment.baselines.map((baseline) => packageReport(baseline, assessment, kept));
  const published = kept.flatMap((finding) => (finding.step ? [bumpFor(finding, finding.step.from)] : []));
  const known = packages.filter(({ version, baseline }) => version ?? baseline);
  const main = known.find(({ requiredBump }) => requiredBump === largest(known.map((other) => other.requiredBump)));
  return {
    ...emptyReport(mode),
    verdict: verdictOf(findings, unchecked),
    passed: unchecked.length === 0 && !findings.some(({ fails }) => fails),
    requiredBump: largest([
      assessment.hasChanges ? "patch" : "none",
      ...published,
      ...packages.map(({ requiredBump }) => requiredBump),
    ]),
    baseline: main?.baseline,
    nextVersion: main?.nextVersion,
    findings,
    checked: uniqueBy(assessment.checked, ({ kind, name, file }) =>
      kind === "crd" ? name : `${kind} ${name} ${file}`,
    ),
    skipped: uniqueBy(assessment.skipped, ({ file }) => file),
    unchecked,
    notices: unique(assessment.notices),
    packages: known,
    graphs: assessment.pictures.toSorted((a, b) => hasStranded(b) - hasStranded(a)).slice(0, MOST_PICTURES),
  };
}
