import { isEmpty } from "../data/json.ts";
import type { Finding } from "../model/finding.ts";
import { identityOf, reworded } from "../model/finding.ts";
import { isHarmful } from "../model/rule.ts";
import { sameSubject } from "../model/subject.ts";

/** Whether a finding says something about upgrading, and so depends on what has been released. */
export function dependsOnRelease({ level, rule, step, values }: Finding): boolean {
  // What is wrong only under some values is wrong only if a release took them.
  return level !== "note" && (!rule.absolute || !isEmpty(values)) && !step;
}

/** Whether `released`, a finding between the last release and the head, is about the same thing as `finding`. */
function bearsOn(released: Finding, finding: Finding): boolean {
  if (released.level === "note" || !sameSubject(released.subject, finding.subject) || released.path !== finding.path)
    return false;
  const hasSameConcern = released.rule.concern === finding.rule.concern;
  // On one field, any harm counts: the release may have had another type or limit there than the base.
  if (finding.path !== undefined) return hasSameConcern;
  return released.rule === finding.rule || (hasSameConcern && finding.rule.concern !== undefined);
}

/** The last release, by what has happened since. */
export interface Released {
  readonly name: string;
  readonly toHead: readonly Finding[];
  toBase(): readonly Finding[];
}

/** The harm to the release's users that is this change's doing, as against an earlier change's on the same field. */
function shareOf(finding: Finding, released: Finding, release: Released): Finding | undefined {
  const [own, theirs] = [finding.demand, released.demand];
  if (own && theirs) {
    // Another type hides whatever else the head demands there.
    const refusal = [own.name, "type"].includes(theirs.name) ? theirs.refusalUnder(own.formerSchema) : undefined;
    return refusal && { ...released, ...refusal };
  }
  const identity = identityOf(released);
  const isEarlier = identity !== identityOf(finding) && release.toBase().some((old) => identityOf(old) === identity);
  return isEarlier ? undefined : released;
}

/** A change to something that no release has hurts nobody. */
export function inLightOfRelease(finding: Finding, release: Released): Finding {
  const [share] = release.toHead
    .filter((released) => bearsOn(released, finding))
    .flatMap((released) => shareOf(finding, released, release) ?? []);
  if (share) {
    // Whether a field is new, and which object shows the break, is for the release to say.
    const cause = finding.cause && finding.cause !== "newly-declared" ? finding.cause : share.cause;
    const isSameHarm = isHarmful(finding.level) && isHarmful(share.level);
    return isSameHarm ? { ...finding, cause, witness: (finding.demand && share.witness) ?? finding.witness } : finding;
  }
  return {
    ...finding,
    ...reworded(finding, (text) => `${text} Users of ${release.name} aren't affected.`),
    level: "note",
    cause: undefined,
    witness: undefined,
    values: undefined,
    renames: [],
    affected: undefined,
    migration: undefined,
    procedure: undefined,
    isUnreleased: true,
    change: finding.change && `${finding.change} unreleased`,
  };
}
