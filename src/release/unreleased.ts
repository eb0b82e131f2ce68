import { requiredAdded, requiredLosesDefault } from "../checks/crd/schema-rules.ts";
import type { Finding } from "../model/rule.ts";

/** Whether a finding says something about upgrading, and so depends on what has been released. */
export function dependsOnRelease({ level, rule, step }: Finding): boolean {
  return level !== "note" && !rule.absolute && !step;
}

const isAboutPresence = ({ rule }: Finding): boolean => rule === requiredAdded || rule === requiredLosesDefault;
const crdOf = ({ subject }: Finding): string => subject.split("/")[0] as string;

/** Whether `released`, a finding between the last release and the head, is about the same thing as `finding`. */
function bearsOn(released: Finding, finding: Finding): boolean {
  if (released.level === "note" || crdOf(released) !== crdOf(finding)) return false;
  if (finding.path === undefined && released.path === undefined) {
    const isVersionLoss = ({ rule }: Finding): boolean =>
      /^crd\/(version-unserved|(stored|unserved)-version-removed)$/.test(rule.id);
    return (
      released.subject === finding.subject &&
      (released.rule === finding.rule || (isVersionLoss(released) && isVersionLoss(finding)))
    );
  }
  return (
    released.subject === finding.subject &&
    released.path === finding.path &&
    isAboutPresence(released) === isAboutPresence(finding)
  );
}

/** A change to something that no release has hurts nobody. */
export function inLightOfRelease(finding: Finding, sinceRelease: readonly Finding[], release: string): Finding {
  if (sinceRelease.some((released) => bearsOn(released, finding))) return finding;
  return {
    ...finding,
    level: "note",
    witness: undefined,
    affected: undefined,
    migration: undefined,
    isUnreleased: true,
    message: `${finding.message} Users of ${release} aren't affected.`,
    change: finding.change && `${finding.change} unreleased`,
  };
}
