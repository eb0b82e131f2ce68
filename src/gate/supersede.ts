import { groupBy } from "../data/collections.ts";
import { rank } from "../model/rule.ts";
import type { Assessed } from "../model/stages.ts";
import type { Levelled } from "./levels.ts";

function hides({ finding, level }: Assessed, other: Assessed): boolean {
  const { rule, site } = other.finding;
  const isAboutIt = site.path === undefined || site.path === finding.site.path;
  return finding.rule.supersedes?.includes(rule) === true && rank(level) >= rank(other.level) && isAboutIt;
}

/** One finding hides another only once both have their final level, or a lowered one would take a higher one with it. */
export function withoutSuperseded(findings: readonly Levelled[]): Levelled[] {
  const nameOf = ({ finding }: Assessed): string => finding.site.subject.name;
  const hiding = groupBy(
    findings.filter(({ finding }) => finding.rule.supersedes),
    nameOf,
  );
  return findings.filter((other) => !hiding.get(nameOf(other))?.some((found) => hides(found, other)));
}
