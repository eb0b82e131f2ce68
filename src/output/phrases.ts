// What every output says of a whole report. An idle run loads only this.

import { groupBy, unique } from "../data/collections.ts";
import { asCode, counted, listed } from "../data/words.ts";
import type { Checked } from "../model/comparison.ts";
import type { Report } from "../model/report.ts";
import { LEVELS } from "../model/rule.ts";

const NOUNS: Readonly<Record<Checked["kind"], string>> = {
  crd: "CRD",
  chart: "chart",
  pin: "installed chart",
  kustomization: "kustomization",
  manifests: "manifest file",
  bundle: "bundle",
  catalog: "OLM package",
  kudo: "KUDO package",
  "update-graph": "update-graph file",
  program: "Go program",
};

/** "12 CRDs and 1 chart"; empty if nothing was compared. */
export function checkedWords({ checked }: Report): string {
  const byKind = groupBy(checked, ({ kind }) => kind as string);
  const counts = Object.entries(NOUNS).flatMap(([kind, noun]) =>
    byKind.has(kind) ? [counted(byKind.get(kind)?.length ?? 0, noun)] : [],
  );
  return listed(counts, counts.length);
}

const isIncomplete = ({ unchecked, findings }: Report): boolean =>
  unchecked.length > 0 && !findings.some(({ fails }) => fails);

export function headline(report: Report): string {
  const { verdict, passed } = report;
  const compared = checkedWords(report);
  if (isIncomplete(report)) return "The check is incomplete";
  if (verdict === "clean" && report.skipped.length > 0)
    return compared ? `Nothing breaks in ${compared}, but not all was compared` : "Nothing that changed was compared";
  if (verdict === "clean") return compared ? `No break in ${compared}` : "Nothing was found to compare";
  if (verdict === "warning") return "Nothing is known to break, but look at the warnings";
  if (passed) return `This change ${verdict === "blocker" ? "has a blocker" : "is breaking"}, and that is declared`;
  return verdict === "blocker" ? "This change can't be installed or upgraded to" : "This change breaks existing users";
}

/** What was compared, unless the headline has said it. */
export function comparedLine(report: Report): string {
  if (report.verdict === "clean") return "";
  const compared = checkedWords(report);
  if (!compared) return "Nothing was compared.";
  return report.unchecked.length > 0 ? `Compared, as far as they could be read: ${compared}.` : `Compared ${compared}.`;
}

export function tally({ findings, unchecked, skipped }: Report): string {
  const counts = LEVELS.toReversed().flatMap((level) => {
    const count = findings.filter((finding) => finding.level === level).length;
    return count > 0 ? [counted(count, level === "breaking" ? "break" : level)] : [];
  });
  const files = (count: number, fate: string): string[] => (count > 0 ? [`${counted(count, "file")} ${fate}`] : []);
  const unread = unique(unchecked.map(({ file }) => file));
  return (
    listed([...counts, ...files(unread.length, "not checked"), ...files(skipped.length, "skipped")]) || "no findings"
  );
}

/** A repository that installs charts, and has no version, makes no releases to speak of. */
const onlyInstalls = ({ checked, packages }: Report): boolean =>
  packages.length === 0 && checked.some(({ kind }) => kind === "pin");

export function releaseLine(report: Report): string {
  const { requiredBump, baseline, nextVersion, mode, unchecked, versioning } = report;
  if (onlyInstalls(report)) return "";
  const since = baseline
    ? ` Last release: ${baseline}.`
    : mode === "pr" && requiredBump !== "none"
      ? " No current release tag is known, so the base counts as released."
      : "";
  if (unchecked.length > 0)
    return `The required bump is unknown${requiredBump === "none" ? "" : `, and at least ${requiredBump}`}.${since}`;
  const unlessDeclared =
    versioning === "declared" && requiredBump === "major" ? " A declared break only needs a minor one." : "";
  return `Required bump: ${requiredBump}${nextVersion ? `, to ${nextVersion}` : ""}.${unlessDeclared}${since}`;
}

/** All that lets a failed check pass, the cheapest first. */
export function waysOutOf({ findings, waysOut, mode }: Report): string[] {
  if (!findings.some(({ fails }) => fails)) return [];
  const { label, hasPullRequest, isAnnounceable, refusesWaivers, version, versionFile } = waysOut ?? {};
  const which = findings.some(({ fails, level }) => fails && level === "blocker")
    ? " This declares breaks, not blockers."
    : "";
  const command = `upgate waive${mode === "release" ? " --mode release" : ""} --reason TEXT`;
  const pull = mode === "release" ? "the pull request that made each break, even after its merge" : "the pull request";
  const ways = [
    isAnnounceable &&
      `Announce the break: put ${asCode("!")} before the colon of the title, or ${asCode("BREAKING CHANGE:")} in the text.${which}`,
    label &&
      (hasPullRequest
        ? `A maintainer sets the label ${asCode(label)} on ${pull}.${which}`
        : `Pass ${asCode("--approved")}, once a maintainer has agreed.${which}`),
    (!refusesWaivers || which) && `Add a waiver with a reason to \`.upgate.yaml\`: ${asCode(command)} writes it.`,
    waysOut?.isCoveredByBump &&
      `Raise the version${versionFile ? ` in ${asCode(versionFile)}` : ""}${version ? ` to ${version}` : " far enough for a break"}.${which}`,
    "Mend the change, as each finding suggests.",
  ];
  return ways.filter((way) => typeof way === "string" && way !== "") as string[];
}

/** The required bump, for a contributor who needn't do anything about it. */
export function bumpForContributor(report: Report): string {
  const { requiredBump, nextVersion, baseline, mode, unchecked, needsVersionChange } = report;
  if (mode === "release" || unchecked.length > 0) return releaseLine(report);
  if (requiredBump === "none" || onlyInstalls(report)) return "";
  const hasBreak = report.findings.some(({ level }) => level === "breaking");
  if (report.versioning === "declared" && hasBreak && !needsVersionChange)
    return "Once it is declared, a break may go into any release but a patch.";

  const step = nextVersion ? `, ${nextVersion}${baseline ? ` after ${baseline}` : ""}` : "";
  return `With this change, the next release is at least a ${requiredBump} one${step}.${needsVersionChange ? "" : " That is for whoever makes the release: this pull request needn't change the version."}`;
}
