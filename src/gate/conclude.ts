import { versioningOf } from "../config/config.ts";
import { unique, uniqueBy } from "../data/collections.ts";
import { CONTENT_MISSING } from "../data/errors.ts";
import type { Unchecked } from "../model/comparison.ts";
import { MEND_OR_EXCLUDE } from "../model/comparison.ts";
import type { Picture } from "../model/picture.ts";
import type { PlacedAnnouncement } from "../model/report.ts";
import { emptyReport, type Report, type ReportedFinding, type Verdict } from "../model/report.ts";
import { isHarmful } from "../model/rule.ts";
import type { Assessed, Located } from "../model/stages.ts";
import { assessed } from "../model/stages.ts";
import type { Assessment } from "../release/assessment.ts";
import { bumpFor, largest } from "../release/bump.ts";
import { breakAnnounced, bumpMissing } from "../release/rules.ts";
import { topOf } from "../yaml/document.ts";
import { missingBumps, packageReport } from "./bumps.ts";
import { type Judged, judge, type Policy } from "./gate.ts";
import type { Levelled } from "./levels.ts";
import { configured } from "./levels.ts";
import { present } from "./present.ts";
import { withoutSuperseded } from "./supersede.ts";
import { reviewWaivers } from "./waivers.ts";
import { waysOutOf } from "./ways-out.ts";

const MOST_PICTURES = 6;

export interface Gate extends Omit<Policy, "stepsOf"> {
  /** Those of the change itself, unless it only edits docs and tests. */
  readonly announcements: readonly PlacedAnnouncement[];
}

/** The author's word stands in for a break that no finding shows. */
function unseenBreaks({ announcements }: Gate, findings: readonly Levelled[]): Assessed[] {
  const isSeen = ({ level, standing, finding }: Levelled): boolean =>
    isHarmful(standing.is === "unreleased" ? finding.level : level);
  if (findings.some(isSeen)) return [];
  return announcements.map(({ text, file, line }) =>
    assessed(breakAnnounced.at({ subject: { name: "repository" }, place: topOf(file, line) }, { text })),
  );
}

function policyOf({ answering }: Assessment, gate: Gate): Policy {
  const stepsOf: Policy["stepsOf"] = (found) => {
    const { step } = found.finding.context;
    if (step) return [{ ...step, isSet: step.from !== step.to }];
    return answering(found).map(({ from, to, replaced }) => ({
      from,
      to,
      isSet: gate.mode === "release" || replaced !== undefined,
    }));
  };
  return { ...gate, stepsOf };
}

/** Each finding at its configured level, with what declares it; and what there is to say of the waivers themselves. */
export function judgeAll(assessment: Assessment, sinceRelease: readonly Located[], gate: Gate): Judged[] {
  const { config, mode } = gate;
  const policy = policyOf(assessment, gate);
  const findings = withoutSuperseded(configured(assessment.findings, config));
  const unbumped =
    mode === "pr" && config.rules[bumpMissing.id] ? missingBumps(assessment, findings, versioningOf(config)) : [];
  const aboutWaivers = reviewWaivers(
    policy,
    [...assessment.findings, ...unbumped],
    sinceRelease.map((found) => assessed(found)),
  );
  return [...findings, ...configured([...unbumped, ...aboutWaivers, ...unseenBreaks(gate, findings)], config)].map(
    (finding) => judge(finding, policy),
  );
}

function verdictOf([worst]: readonly ReportedFinding[], unchecked: readonly Unchecked[]): Verdict {
  if (worst && worst.level !== "note") return worst.level;
  // What couldn't be read may hurt, so it is never clean.
  return unchecked.length > 0 ? "warning" : "clean";
}

const hasStranded = ({ nodes }: Picture): number => Number(nodes.some(({ mark }) => mark === "stranded"));

/** The gate's decision, as a report. */
export function conclude(assessment: Assessment, judged: readonly Judged[], gate: Gate): Report {
  const scheme = gate.config.versioning;

  const findings = present(judged);
  const unchecked = uniqueBy(assessment.unchecked, ({ file, line }) => `${file} ${line}`).map(
    ({ file, line, reason, fix = MEND_OR_EXCLUDE }) => ({
      file,
      line,
      reason,
      fix: reason.includes(CONTENT_MISSING) ? "Let the clone reach its remote, or clone without a filter." : fix,
    }),
  );
  const packages = assessment.baselines.map((baseline) => packageReport(baseline, assessment, judged, scheme));
  const published = judged.flatMap((found) => {
    const { step } = found.finding.context;
    return step ? [bumpFor(found, step.from, scheme)] : [];
  });
  const known = packages.filter(({ version, baseline }) => version ?? baseline);
  const needed = largest([
    assessment.hasChanges ? "patch" : "none",
    ...published,
    ...packages.map(({ requiredBump }) => requiredBump),
  ]);
  const requiredBump = scheme === "none" ? "none" : needed;
  const main = known.find((one) => one.requiredBump === largest(known.map((other) => other.requiredBump)));
  return {
    ...emptyReport(gate.mode),
    verdict: verdictOf(findings, unchecked),
    passed: unchecked.length === 0 && !findings.some(({ fails }) => fails),
    requiredBump,
    baseline: main?.baseline,
    nextVersion: main?.requiredBump === requiredBump ? main.nextVersion : undefined,
    waysOut: waysOutOf(judged, assessment, policyOf(assessment, gate)),
    versioning: scheme,
    ...(judged.some(({ finding }) => finding.rule.isAboutVersion) && { needsVersionChange: true }),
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
