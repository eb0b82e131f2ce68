import type { Config, Waiver } from "../config/config.ts";
import { once } from "../data/cache.ts";
import { groupBy, uniqueBy } from "../data/collections.ts";
import { compareVersions } from "../data/version.ts";
import type { Finding } from "../model/finding.ts";
import type { WaiverScope } from "../model/report.ts";
import { PLACEHOLDER_REASON } from "../model/report.ts";
import { subjectText } from "../model/subject.ts";
import { topOf } from "../yaml/document.ts";
import { keysOf } from "./fingerprint.ts";
import { placeholderReason, unusedWaiver } from "./rules.ts";

const [SUBJECT_SEPARATORS, PATH_SEPARATORS] = [/[/@]/g, /[.[]/g];

/** What a waiver may say in order to cover a subject or a path: `spec.size` covers `spec.size.max`, but not `spec.sizes`. */
function scopesCovering(text: string | undefined, separators: RegExp): (string | undefined)[] {
  return text === undefined
    ? [undefined]
    : [undefined, ...[...text.matchAll(separators)].map(({ index }) => text.slice(0, index)), text];
}

const stepsIn = (path: string): string[] => path.split(/\.|(?=\[)/);

/** For a path with `**`, which stands for any number of steps. It covers what is below, like any other path. */
function matchesWildcard(pattern: string, path: string): boolean {
  const steps = stepsIn(path);
  let reached = [0];
  for (const wanted of stepsIn(pattern)) {
    const [first = steps.length + 1] = reached;
    reached =
      wanted === "**"
        ? Array.from({ length: steps.length + 1 - first }, (_, skipped) => first + skipped)
        : reached.filter((index) => steps[index] === wanted).map((index) => index + 1);
  }
  return reached.length > 0;
}

function coversPath(pattern: string | undefined, path: string | undefined): boolean {
  if (scopesCovering(path, PATH_SEPARATORS).includes(pattern)) return true;
  return pattern?.includes("**") === true && path !== undefined && matchesWildcard(pattern, path);
}

export function waives({ rule, subject, path, fingerprint }: Partial<WaiverScope>, finding: Finding): boolean {
  return (
    (rule === undefined || rule === finding.rule.id) &&
    scopesCovering(subjectText(finding.subject), SUBJECT_SEPARATORS).includes(subject) &&
    coversPath(path, finding.path) &&
    (fingerprint === undefined || fingerprint === keysOf(finding).fingerprint)
  );
}

/** Gives the waivers that declare a group of repeated findings, and no other finding. */
export function waiverSuggester(all: readonly Finding[]): (group: readonly Finding[]) => WaiverScope[] {
  const keyOf = (rule: string, subject: string | undefined, path: string | undefined): string =>
    JSON.stringify([rule, subject, path]);
  const reach = all.flatMap((finding) =>
    scopesCovering(subjectText(finding.subject), SUBJECT_SEPARATORS).flatMap((subject) =>
      scopesCovering(finding.path, PATH_SEPARATORS).map((path) => keyOf(finding.rule.id, subject, path)),
    ),
  );
  const covered = groupBy(reach, (key) => key);
  const narrowest = (finding: Finding): WaiverScope => {
    const { rule, path, hasFieldsBelow } = finding;
    const subject = subjectText(finding.subject);
    const coversMore = hasFieldsBelow || covered.get(keyOf(rule.id, subject, path))?.length !== 1;
    return { rule: rule.id, subject, path, ...(coversMore && { fingerprint: keysOf(finding).fingerprint }) };
  };
  return (group) => uniqueBy(group.map(narrowest), (waiver) => JSON.stringify(waiver));
}

/** From the version that users run to the one that they are offered. */
export interface VersionStep {
  readonly from: string | undefined;
  readonly to: string | undefined;
}

export interface WaiverContext {
  readonly config: Config;
  /** The base's, if the change edits the configuration. */
  readonly formerConfig?: Config | undefined;
  /** The steps whose bump could declare a finding. */
  stepsOf(finding: Finding): readonly VersionStep[];
}

export const hasPlaceholder = ({ reason }: Pick<Waiver, "reason">): boolean => reason === PLACEHOLDER_REASON;

function hasLapsed({ until }: Waiver, finding: Finding, { stepsOf }: WaiverContext): boolean {
  return until !== undefined && stepsOf(finding).some(({ from }) => compareVersions(from, until) >= 0);
}

export function waiverFor(finding: Finding, context: WaiverContext): Waiver | undefined {
  return context.config.waivers.find((waiver) => waives(waiver, finding) && !hasLapsed(waiver, finding, context));
}

/** Waivers that have lapsed, match nothing or give no reason. `sinceRelease` is only asked if `findings` leave a doubt. */
export function reviewWaivers(
  context: WaiverContext,
  findings: readonly Finding[],
  sinceRelease: () => readonly Finding[],
): Finding[] {
  const { config, formerConfig } = context;
  const earlier = once(sinceRelease);
  const scopeOf = ({ rule, subject, path, fingerprint }: Waiver): string =>
    [rule, subject, path, fingerprint].filter(Boolean).join(" ");
  return config.waivers.flatMap((waiver) => {
    const site = { subject: { name: config.file }, place: topOf(config.file, waiver.line) };
    const title = `The waiver for ${scopeOf(waiver)}`;
    const now = findings.filter((finding) => waives(waiver, finding));
    const matched = now.length > 0 ? now : earlier().filter((finding) => waives(waiver, finding));
    if (matched.length === 0) return unusedWaiver.at(site, `${title} no longer matches anything.`);
    if (matched.every((finding) => hasLapsed(waiver, finding, context)))
      return unusedWaiver.at(site, `${title} lapsed when ${waiver.until} came out.`);
    const isNew = formerConfig?.waivers.every((old) => scopeOf(old) !== scopeOf(waiver));
    return hasPlaceholder(waiver) && (now.length > 0 || isNew)
      ? placeholderReason.at(site, `${title} still has the placeholder for its reason.`, { change: "has no reason" })
      : [];
  });
}
