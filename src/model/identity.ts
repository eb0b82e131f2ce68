// When two findings are the same one, and when one repeats another.

import { perObject } from "../data/cache.ts";
import { uniqueBy } from "../data/collections.ts";
import type { Json } from "../data/json.ts";
import { canonical, isObject } from "../data/json.ts";
import { withoutMarks } from "../data/marks.ts";
import type { Context, Finding, Site, Statement } from "./finding.ts";
import type { Located } from "./stages.ts";
import { findingIn } from "./stages.ts";
import { subjectText } from "./subject.ts";

const isStatement = (value: unknown): value is Statement =>
  isObject(value) && typeof (value as Partial<Statement>).rule?.at === "function";

/** The facts that make a finding what it is. */
function essenceOf({ rule, facts }: Statement, alsoLeftOut: readonly string[] = []): Json {
  const leftOut = [...(rule.incidental ?? []), ...alsoLeftOut];
  const kept = Object.entries(facts)
    .filter(([name]) => !leftOut.includes(name))
    .map(([name, value]) => [name, isStatement(value) ? essenceOf(value) : value]);
  return [rule.id, Object.fromEntries(kept)];
}

/** Marks are numbered anew in each run, so they can't tell two findings apart. */
function keyOf(essence: Json, { values, release, edge, architecture }: Context): string {
  return withoutMarks(canonical([essence, { values, release, edge, architecture }]));
}

/** A site without its lines, which move. */
export const addressOf = ({ subject, path }: Pick<Site, "subject" | "path">): string =>
  `${subjectText(subject)}\n${path ?? ""}`;

/** The same for one finding wherever its file or line moves, and however it is worded. */
export const identityOf: (finding: Finding) => string = perObject(
  (finding: Finding) => `${addressOf(finding.site)}\n${keyOf(essenceOf(finding), finding.context)}`,
);

/** What a finding says, wherever it says it. Its repeats say the same. */
export function statementKeyOf(finding: Finding): string {
  return keyOf(essenceOf(finding, finding.rule.perPlace), finding.context);
}

/** Faults are about the change: those that the base already had are dropped. */
export function newSince<Found extends Finding | Located>(before: Iterable<Found>, after: Iterable<Found>): Found[] {
  const found = [...after];
  const identity = (one: Found): string => identityOf(findingIn(one));
  const known = new Set(found.length > 0 ? [...before].map(identity) : []);
  return found.filter((one) => !known.has(identity(one)));
}

/** The first of each identity. */
export function distinctFindings<Found extends Finding | Located>(found: Iterable<Found>): Found[] {
  return uniqueBy(found, (one) => identityOf(findingIn(one)));
}
