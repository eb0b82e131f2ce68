// Judged findings as the report shows them: repeats grouped, lines looked up, worst first.

import { compareText, groupBy, unique, uniqueBy } from "../data/collections.ts";
import { clipped, counted, isAbridged, listed } from "../data/words.ts";
import type { Quote, Source } from "../model/evidence.ts";
import type { Finding } from "../model/finding.ts";
import type { ReportedFinding } from "../model/report.ts";
import { rank } from "../model/rule.ts";
import { subjectText } from "../model/subject.ts";
import { keysOf } from "./fingerprint.ts";
import type { Judged } from "./gate.ts";
import { waiverSuggester } from "./waivers.ts";

const LONGEST_MESSAGE = 2000;
const PLACES_ROOM = 700;
const MOST_PLACE_GROUPS = 6;
const MERGED_EARLIER = " That was merged earlier, and this change sets the version that ships it.";

/** One cause shows up in many places: wherever a type is embedded, in each version, CRD and catalog. */
function repeatKey({ finding, declared, fingerprint }: Judged): string {
  const { rule, level, cause, change, extent, path = "" } = finding;
  const field = rule.spansFields ? "" : /[^.]*(\.\*)*$/.exec(path)?.[0];
  const cutOff = change !== undefined && isAbridged(change) ? extent : undefined;
  return change === undefined ? fingerprint : JSON.stringify([rule.id, level, cause, change, field, declared, cutOff]);
}

const sourceOf = (finding: Finding): Source | undefined => (finding.level === "note" ? undefined : finding.source?.());

/** The marker of a named type makes the same change to fields of any name. */
function markerKey(judged: Judged): string {
  const { rule, level, cause, change } = judged.finding;
  const source = change === undefined ? undefined : sourceOf(judged.finding);
  return source?.isChanged
    ? JSON.stringify([rule.id, level, cause, change, judged.declared, source])
    : repeatKey(judged);
}

const kindOf = ({ kind, subject }: Finding): string | undefined => kind ?? subject.kind;

/** As many items as fit in a number of characters. */
function listedWithin(items: readonly string[], room: number): string {
  let used = 0;
  const past = items.findIndex((item) => {
    used += item.length + 2;
    return used > room;
  });
  return listed(items, past < 0 ? items.length : Math.max(1, past));
}

/** Where else a change is, by kind and field. */
function elsewhere(first: Finding, others: readonly Finding[]): string {
  const titleOf = ({ kind, subject }: Finding): string =>
    kind ? [kind, subject.version ?? []].flat().join(" ") : subjectText(subject);
  const pathsOf = (some: readonly Finding[]): string[] => unique(some.flatMap(({ path }) => path ?? []));
  const [own, ...rest] = groupBy([first, ...others], titleOf).values();
  const ownPaths = pathsOf(own ?? []);
  const alike = groupBy(rest, (some) => pathsOf(some).sort().join());
  const room = PLACES_ROOM / (alike.size + 1);
  const inOthers = [...alike].slice(0, MOST_PLACE_GROUPS).map(([paths, groups]) => {
    const where = paths === ownPaths.toSorted().join() ? "" : ` at ${listedWithin(pathsOf(groups[0]), room)}`;
    return `in ${listedWithin(
      groups.map(([finding]) => titleOf(finding)),
      room,
    )}${where}`;
  });
  const parts = [
    ...(ownPaths.length > 1 ? [`at ${listedWithin(ownPaths.slice(1), room)}`] : []),
    ...inOthers,
    ...(alike.size > MOST_PLACE_GROUPS
      ? [`in ${counted([...alike.values()].slice(MOST_PLACE_GROUPS).flat().length, "more kind")}`]
      : []),
  ];
  return parts.length > 0 ? ` The same ${parts.join("; ")}.` : "";
}

function quotesOf({ place, was, gone, level }: Finding): { before?: Quote; after?: Quote } {
  const quote = (location: ReturnType<Finding["place"]> | undefined): Quote | undefined =>
    location?.quote && location.exact !== false
      ? { file: location.file, line: location.line, text: clipped(location.quote, 300) }
      : undefined;
  const [before, after] = level === "note" ? [] : gone ? [quote(place())] : [quote(was?.()), quote(place())];
  return { ...(before && before.text.trim() !== after?.text.trim() && { before }), ...(after && { after }) };
}

function reported(
  group: readonly [Judged, ...Judged[]],
  waiversFor: ReturnType<typeof waiverSuggester>,
): ReportedFinding {
  const [{ finding, declared, fails }, ...rest] = group;
  const { rule, level, subject, path, cause, witness, values, renames = [], migration, procedure } = finding;
  const kind = kindOf(finding);
  const source = sourceOf(finding);
  const others = rest.map((other) => other.finding);
  const { file, line } = finding.place();
  const affected = uniqueBy(
    group.flatMap((member) => member.finding.affected ?? []),
    ({ name, file: source, reason }) => name + source + reason,
  );
  const names = unique(affected.map(({ name }) => name)).filter((name) => !finding.message.includes(name));
  const copies = unique(group.flatMap((member) => member.finding.copies ?? [])).filter((copy) => copy !== file);
  const waivers = fails ? waiversFor([finding, ...others]) : [];
  return {
    rule: rule.id,
    level,
    subject: subjectText(subject),
    ...(kind && { kind }),
    ...(path !== undefined && { path }),
    ...(cause && { cause }),
    file,
    line,
    ...(source && { source }),
    message:
      clipped(finding.message, LONGEST_MESSAGE) +
      elsewhere(finding, others) +
      (names.length > 0 ? ` It affects ${clipped(listed(names, 4), 400)}.` : "") +
      (group.every((member) => member.finding.isEarlier) ? MERGED_EARLIER : ""),
    fix: clipped(finding.fix ?? rule.fix, LONGEST_MESSAGE),
    ...(witness && { witness }),
    ...(values && { values }),
    ...(renames.length > 0 && { renames }),
    ...keysOf(finding),
    fails,
    ...(declared && { declared }),
    ...(fails && { waiver: waivers[0] }),
    ...(waivers.length > 1 && { waivers }),
    ...(finding.gone && { inBase: true }),
    ...quotesOf(finding),
    ...(copies.length > 0 && { copies }),
    ...(rest.length > 0 && {
      repeats: rest.map((other) => ({
        subject: subjectText(other.finding.subject),
        kind: kindOf(other.finding),
        path: other.finding.path,
        migration: other.finding.migration,
        procedure: other.finding.procedure,
        ...keysOf(other.finding),
      })),
    }),
    ...(affected.length > 0 && { affected }),
    ...(migration && { migration }),
    ...(procedure && { procedure }),
  };
}

export function present(judged: readonly Judged[]): ReportedFinding[] {
  const shortestFirst = judged.toSorted(
    (a, b) => (a.finding.path ?? "").split(".").length - (b.finding.path ?? "").split(".").length,
  );
  const waiversFor = waiverSuggester(judged.map(({ finding }) => finding).filter(({ level }) => level !== "note"));
  const repeats = groupBy(shortestFirst, repeatKey).values();
  const groups = [...groupBy(repeats, ([first]) => markerKey(first)).values()].map(
    (alike) => alike.flat() as [Judged, ...Judged[]],
  );
  const findings = groups.map((group) => reported(group, waiversFor));
  return findings.sort(
    (a, b) =>
      rank(b.level) - rank(a.level) ||
      Number(b.fails) - Number(a.fails) ||
      compareText(a.file, b.file) ||
      a.line - b.line ||
      compareText(a.message, b.message),
  );
}
