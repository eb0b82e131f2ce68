import { isEmpty } from "../data/json.ts";
import type { Finding } from "../model/finding.ts";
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

/** A change to something that no release has hurts nobody. */
export function inLightOfRelease(finding: Finding, sinceRelease: readonly Finding[], release: string): Finding {
  if (sinceRelease.some((released) => bearsOn(released, finding))) return finding;
  return {
    ...finding,
    level: "note",
    witness: undefined,
    values: undefined,
    renames: [],
    affected: undefined,
    migration: undefined,
    isUnreleased: true,
    message: `${finding.message} Users of ${release} aren't affected.`,
    change: finding.change && `${finding.change} unreleased`,
  };
}
