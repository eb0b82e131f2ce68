// One cause shows up in many places: wherever a type is embedded, in each version, CRD and catalog.

import { groupBy, unique } from "../data/collections.ts";
import { counted, listed } from "../data/words.ts";
import type { Source } from "../model/evidence.ts";
import type { Site } from "../model/finding.ts";
import { statementKeyOf } from "../model/identity.ts";
import { isHarmful } from "../model/rule.ts";
import { inAnyCatalog, subjectText } from "../model/subject.ts";
import type { Judged } from "./gate.ts";

export type Repeats = readonly [first: Judged, ...others: Judged[]];

const PLACES_ROOM = 700;
const MOST_PLACE_GROUPS = 6;

export const sourceOf = (found: Judged): Source | undefined => (found.level === "note" ? undefined : found.source());

/** What its repeats share: they say the same, and fare the same. */
function verdictKey(found: Judged): string {
  const { finding, level, cause, declared, standing, madeIn } = found;
  const statement = sharedOrigin(found) ?? [statementKeyOf(finding), cause];
  return JSON.stringify([statement, level, declared, standing.is === "unreleased", madeIn?.commit]);
}

/** How the other findings are introduced that have one origin, whatever each says. */
const SHARED_ORIGINS = {
  inherited: "Embedded types also change at",
  declared: "Also newly declared:",
  released: "Versions also move at",
  takenIn: "Dependencies also change at",
  caughtUp: "It also catches up at",
} as const;

/** All that has such an origin is one finding, unless the team wants to be stopped for each part. */
export function sharedOrigin({ finding, cause, level }: Judged): string | undefined {
  if (isHarmful(level)) return undefined;
  if (cause === "upstream-type") return SHARED_ORIGINS.inherited;
  if (finding.context.catchesUpWith !== undefined && finding.level !== "note") return SHARED_ORIGINS.caughtUp;
  if (cause === "newly-declared") return SHARED_ORIGINS.declared;
  if (cause === "dependency") return SHARED_ORIGINS.takenIn;
  if (cause === "follows-version") return SHARED_ORIGINS.released;
  return level === "warning" ? finding.rule.gathersAs : undefined;
}

function repeatKey(found: Judged): string {
  const { rule, site } = found.finding;
  if (sharedOrigin(found) || rule.spans === "both") return verdictKey(found);
  const object = site.kind === undefined && rule.spans !== "objects" ? inAnyCatalog(site.subject) : "";
  const field = rule.spans === "fields" ? "" : /[^.]*(\.\*)*$/.exec(site.path ?? "")?.[0];
  return `${verdictKey(found)} ${object} ${field}`;
}

/** The marker of a named type makes the same change to fields of any name. */
function markerKey(found: Judged): string {
  const source = found.finding.site.kind === undefined || sharedOrigin(found) ? undefined : sourceOf(found);
  return source?.isChanged ? verdictKey(found) + JSON.stringify(source) : repeatKey(found);
}

/** Each group has its shortest path first. */
export function groupedRepeats(judged: readonly Judged[]): Repeats[] {
  const depthOf = ({ finding }: Judged): number => (finding.site.path ?? "").split(".").length;
  const repeats = groupBy(
    judged.toSorted((a, b) => depthOf(a) - depthOf(b)),
    repeatKey,
  ).values();
  return [...groupBy(repeats, ([first]) => markerKey(first)).values()].map(
    (alike) => alike.flat() as [Judged, ...Judged[]],
  );
}

/** As many items as fit in a number of characters. */
function listedWithin(items: readonly string[], room: number): string {
  let used = 0;
  const past = items.findIndex((item) => {
    used += item.length + 2;
    return used > room;
  });
  return listed(items, past < 0 ? items.length : Math.max(1, past));
}

/** The sentence that says where else a change is, by kind and field. Empty if it is nowhere else. */
export function elsewhere(sites: readonly Site[]): string {
  const titleOf = ({ kind, subject }: Site): string =>
    kind ? [kind, subject.version ?? []].flat().join(" ") : subjectText(subject);
  const pathsOf = (some: readonly Site[]): string[] => unique(some.flatMap(({ path }) => path ?? []));
  const [own, ...rest] = groupBy(sites, titleOf).values();
  const ownPaths = pathsOf(own ?? []);
  const alike = groupBy(rest, (some) => pathsOf(some).sort().join());
  const room = PLACES_ROOM / (alike.size + 1);
  const inOthers = [...alike].slice(0, MOST_PLACE_GROUPS).map(([paths, groups]) => {
    const where = paths === ownPaths.toSorted().join() ? "" : ` at ${listedWithin(pathsOf(groups[0]), room)}`;
    const titles = groups.map(([site]) => titleOf(site));
    return `in ${listedWithin(titles, room)}${where}`;
  });
  const unnamed = [...alike.values()].slice(MOST_PLACE_GROUPS).flat();
  const parts = [
    ...(ownPaths.length > 1 ? [`at ${listedWithin(ownPaths.slice(1), room)}`] : []),
    ...inOthers,
    ...(unnamed.length > 0 ? [`in ${counted(unnamed.length, "more kind")}`] : []),
  ];
  return parts.length > 0 ? `The same ${parts.join("; ")}.` : "";
}
