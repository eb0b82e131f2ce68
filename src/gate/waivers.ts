import type { Config, Waiver } from "../config/config.ts";
import { perObject } from "../data/cache.ts";
import { groupBy, missingFrom, unique, uniqueBy } from "../data/collections.ts";
import { compareVersions } from "../data/version.ts";
import { fingerprintsOf } from "../migrations/stored.ts";
import type { Finding, VersionStep } from "../model/finding.ts";
import { whereOf } from "../model/message.ts";
import type { WaiverScope } from "../model/report.ts";
import { PLACEHOLDER_REASON } from "../model/report.ts";
import type { Assessed } from "../model/stages.ts";
import { assessed } from "../model/stages.ts";
import { subjectText } from "../model/subject.ts";
import { placeholderReason, unusedWaiver } from "../rulebook/waiver-rules.ts";
import { matches, quotePattern } from "../schema/pattern/regex.ts";
import { topOf } from "../yaml/document.ts";
import { keysOf } from "./fingerprint.ts";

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

const isWildcard = (path: string | undefined): path is string => path?.includes("**") === true;

/** For a subject with `*`, which stands for any part of a name or a version. */
function matchesGlob(pattern: string, subject: string): boolean {
  const regex = `^${pattern.split("*").map(quotePattern).join("[^/]*")}$`;
  return scopesCovering(subject, SUBJECT_SEPARATORS).some((scope) => scope !== undefined && matches(regex, scope));
}

const isGlob = (subject: string | undefined): subject is string => subject?.includes("*") === true;
const scopeKey = (...parts: (string | undefined)[]): string => JSON.stringify(parts);

/** Waivers by their scope, with all subjects and paths that have a wildcard under one key. */
const byScope = perObject((waivers: readonly Waiver[]) =>
  groupBy(waivers, ({ rule, subject, path, fingerprint }) =>
    scopeKey(rule, isGlob(subject) ? "*" : subject, isWildcard(path) ? "**" : path, fingerprint),
  ),
);

/** The waivers that cover a finding, in the order of the file. They are looked up, since there may be thousands. */
export function waiversCovering(found: Assessed, waivers: readonly Waiver[]): Waiver[] {
  if (waivers.length === 0) return [];
  const { path, subject: own } = found.finding.site;
  const keys = [undefined, found.finding.rule.id].flatMap((rule) =>
    [...scopesCovering(subjectText(own), SUBJECT_SEPARATORS), "*"].flatMap((subject) =>
      [...scopesCovering(path, PATH_SEPARATORS), "**"].flatMap((scope) =>
        [undefined, ...fingerprintsOf(keysOf(found))].map((fingerprint) => scopeKey(rule, subject, scope, fingerprint)),
      ),
    ),
  );
  return unique(keys.flatMap((key) => byScope(waivers).get(key) ?? []))
    .filter((waiver) => !isWildcard(waiver.path) || (path !== undefined && matchesWildcard(waiver.path, path)))
    .filter((waiver) => !isGlob(waiver.subject) || matchesGlob(waiver.subject, subjectText(own)))
    .sort((a, b) => a.line - b.line);
}

/** Gives the waivers that declare a group of repeated findings, and no other finding. */
export function waiverSuggester(all: readonly Assessed[]): (group: readonly Assessed[]) => WaiverScope[] {
  const reach = all.flatMap(({ finding: { rule, site } }) =>
    scopesCovering(subjectText(site.subject), SUBJECT_SEPARATORS).flatMap((subject) =>
      scopesCovering(site.path, PATH_SEPARATORS).map((path) => scopeKey(rule.id, subject, path)),
    ),
  );
  const covered = groupBy(reach, (key) => key);
  const narrowest = (found: Assessed): WaiverScope => {
    const { rule, site } = found.finding;
    const { subject, path } = whereOf(site);
    const coversMore = site.inSchema?.hasFieldsBelow || covered.get(scopeKey(rule.id, subject, path))?.length !== 1;
    return { rule: rule.id, subject, path, ...(coversMore && { fingerprint: keysOf(found).fingerprint }) };
  };
  return (group) => uniqueBy(group.map(narrowest), (waiver) => JSON.stringify(waiver));
}

export interface WaiverContext {
  readonly config: Config;
  /** The base's, if the change edits the configuration. */
  readonly formerConfig?: Config | undefined;
  /** The steps whose bump could declare a finding, and whether what is being checked sets that version. */
  stepsOf(finding: Assessed): readonly (VersionStep & { readonly isSet: boolean })[];
}

export const hasPlaceholder = ({ reason }: Pick<Waiver, "reason">): boolean => reason === PLACEHOLDER_REASON;

function hasLapsed({ until }: Waiver, finding: Assessed, { stepsOf }: WaiverContext): boolean {
  return until !== undefined && stepsOf(finding).some(({ from }) => compareVersions(from, until) >= 0);
}

export function waiverFor(finding: Assessed, context: WaiverContext): Waiver | undefined {
  return waiversCovering(finding, context.config.waivers).find((waiver) => !hasLapsed(waiver, finding, context));
}

/** Such a waiver may still be for a break that an earlier change made. */
export function hasIdleWaiver({ waivers }: Config, findings: readonly Assessed[]): boolean {
  return (
    missingFrom(
      findings.flatMap((found) => waiversCovering(found, waivers)),
      waivers,
    ).length > 0
  );
}

/** Waivers that have lapsed, match nothing or give no reason. */
export function reviewWaivers(
  context: WaiverContext,
  findings: readonly Assessed[],
  sinceRelease: readonly Assessed[],
): Assessed[] {
  const { config, formerConfig } = context;
  const coveredAmong = (some: readonly Assessed[]): ((waiver: Waiver) => Assessed[]) => {
    const pairs = some.flatMap((finding) =>
      waiversCovering(finding, config.waivers).map((waiver) => ({ waiver, finding })),
    );
    const byWaiver = groupBy(pairs, ({ waiver }) => waiver);
    return (waiver) => byWaiver.get(waiver)?.map(({ finding }) => finding) ?? [];
  };
  const [current, earlier] = [coveredAmong(findings), coveredAmong(sinceRelease)];
  const scopeOf = ({ rule, subject, path, fingerprint }: Waiver): string =>
    [rule, subject, path, fingerprint].filter(Boolean).join(" ");
  const formerScopes = formerConfig && new Set(formerConfig.waivers.map(scopeOf));
  const findingAbout = (waiver: Waiver): Finding | undefined => {
    const site = { subject: { name: config.file }, place: topOf(config.file, waiver.line) };
    const scope = scopeOf(waiver);
    const now = current(waiver);
    const matched = now.length > 0 ? now : earlier(waiver);
    if (matched.length === 0) return unusedWaiver.at(site, { scope });
    if (matched.every((finding) => hasLapsed(waiver, finding, context)))
      return unusedWaiver.at(site, { scope, lapsedIn: waiver.until });
    const isNew = formerScopes?.has(scope) === false;
    return hasPlaceholder(waiver) && (now.length > 0 || isNew) ? placeholderReason.at(site, { scope }) : undefined;
  };
  return config.waivers.flatMap((waiver) => findingAbout(waiver) ?? []).map((finding) => assessed(finding));
}
