import { perObject } from "../data/cache.ts";
import { groupBy } from "../data/collections.ts";
import { isEmpty } from "../data/json.ts";
import type { Cause } from "../model/cause.ts";
import { witnessIn } from "../model/evidence.ts";
import type { Demand, Finding } from "../model/finding.ts";
import { valuesShowing } from "../model/finding.ts";
import { addressOf, identityOf, newSince } from "../model/identity.ts";
import { isHarmful } from "../model/rule.ts";
import type { Assessed, Located, Standing } from "../model/stages.ts";
import { assessed } from "../model/stages.ts";

/** Whether a finding says something about upgrading, and so depends on what has been released. */
export function dependsOnRelease(finding: Finding): boolean {
  const { level, rule, context } = finding;
  // What is wrong only under some values is wrong only if a release took them.
  return level !== "note" && (!rule.absolute || !isEmpty(valuesShowing(finding))) && !context.step;
}

/** Whether `released`, a finding at the same site between the last release and the head, is about the same thing. */
function bearsOn(released: Finding, finding: Finding): boolean {
  if (released.level === "note") return false;
  const hasSameConcern = released.rule.concern === finding.rule.concern;
  // On one field, any harm counts: the release may have had another type or limit there than the base.
  if (finding.site.path !== undefined) return hasSameConcern;
  return released.rule === finding.rule || (hasSameConcern && finding.rule.concern !== undefined);
}

/** The last release, by what has happened since. */
export interface Released {
  readonly name: string;
  readonly toHead: readonly Located[];
  /** Only given where `needsBase` says so. */
  readonly toBase: readonly Located[];
}

const byAddress = perObject((findings: readonly Located[]) =>
  groupBy(findings, ({ finding }) => addressOf(finding.site)),
);

function harmsBeside(finding: Finding, toHead: readonly Located[]): Located[] {
  return (byAddress(toHead).get(addressOf(finding.site)) ?? []).filter((released) =>
    bearsOn(released.finding, finding),
  );
}

const demandOf = ({ site }: Finding): Demand | undefined => site.inSchema?.demand;

/** Whether the release's users meet another harm there, which may be an earlier change's doing. */
export function needsBase(finding: Finding, toHead: readonly Located[]): boolean {
  return harmsBeside(finding, toHead).some(
    ({ finding: other }) => !(demandOf(finding) && demandOf(other)) && identityOf(other) !== identityOf(finding),
  );
}

/** The harm to the release's users that is this change's doing, as against an earlier change's on the same field. */
function shareOf(finding: Finding, released: Assessed, release: Released): Assessed | undefined {
  const [own, theirs] = [finding, released.finding].map(demandOf);
  if (own && theirs) {
    // Another type hides whatever else the head demands there.
    const refusal = [own.name, "type"].includes(theirs.name) ? theirs.refusalUnder(own.formerSchema) : undefined;
    return refusal && { ...released, evidence: refusal.witness };
  }
  const isEarlier =
    identityOf(released.finding) !== identityOf(finding) && newSince(release.toBase, [released]).length === 0;
  return isEarlier ? undefined : released;
}

function standingWithoutShare({ rule, site }: Finding, { name, toHead }: Released): Standing {
  const isBehindEarlierFault =
    rule.findsOnlyFirst === true &&
    toHead.some(({ finding }) => finding.rule === rule && finding.site.subject.name === site.subject.name);
  return { is: "unreleased", release: name, isBehindEarlierFault };
}

/** Where it can't be told what the release has, it may have what the change breaks, and not have deprecated it. */
export const takenAsReleased = (found: Located): Assessed => ({ ...assessed(found), wasDeprecated: false });

/** An installation that has stopped rendering since the release shows nothing of what the release's users would meet. */
const isHiddenSince = ({ foundIn }: Located, { toHead }: Released): boolean =>
  toHead.some((other) => other.finding.rule.hidesInstallation && other.foundIn === foundIn);

/** A change to something that no release has hurts nobody. */
export function inLightOfRelease(found: Located, release: Released): Assessed {
  const { finding } = found;
  const [share] = harmsBeside(finding, release.toHead).flatMap(
    (released) => shareOf(finding, assessed(released), release) ?? [],
  );
  if (!share && isHiddenSince(found, release)) return takenAsReleased(found);
  if (!share) return { ...assessed(found, standingWithoutShare(finding, release)), level: "note", causes: [] };
  const own = assessed(found);
  if (!isHarmful(own.level)) return own;

  if (!isHarmful(share.level)) return { ...own, wasDeprecated: false };
  // Whether a field or a check is new, what was deprecated, and which object shows the break, is for the release to say.
  const isOfRelease = (cause: Cause): boolean => cause === "newly-declared" || cause === "new-validation";
  const causes = [...own.causes.filter((cause) => !isOfRelease(cause)), ...share.causes.filter(isOfRelease)];
  return {
    ...own,
    causes,
    wasDeprecated: share.wasDeprecated,
    evidence: (demandOf(finding) && witnessIn(share.evidence)) ?? own.evidence,
  };
}

/** Whether what one change did is a part of a harm to the release's users. */
export function isPartOf(made: Finding, released: Located): boolean {
  const release = { name: "", toHead: [released], toBase: [] };
  return harmsBeside(made, release.toHead).some((harm) => shareOf(made, assessed(harm), release));
}
