// Judged findings as the report shows them: repeats grouped, lines looked up, worst first.

import { compareText, groupBy, unique, uniqueBy } from "../data/collections.ts";
import { clipped, isAbridged, listed } from "../data/words.ts";
import type { Finding } from "../model/finding.ts";
import type { Quote, ReportedFinding } from "../model/report.ts";
import { rank } from "../model/rule.ts";
import { sameSubject, subjectText } from "../model/subject.ts";
import { keysOf } from "./fingerprint.ts";
import type { Judged } from "./gate.ts";
import { waiverSuggester } from "./waivers.ts";

const LONGEST_MESSAGE = 2000;

/** One change to an embedded type shows up at every place, and in every version, that embeds it. */
function repeatKey({ finding, declared, fingerprint }: Judged): string {
  const { rule, level, change, extent, path = "" } = finding;
  const cutOff = change !== undefined && isAbridged(change) ? extent : undefined;
  return change === undefined
    ? fingerprint
    : JSON.stringify([rule.id, level, change, /[^.]*(\.\*)*$/.exec(path)?.[0], declared, cutOff]);
}

function elsewhere(first: Finding, others: readonly Finding[]): string {
  const paths = unique(others.flatMap(({ path }) => (path && path !== first.path ? [path] : [])));
  const subjects = unique(
    others.filter(({ subject }) => !sameSubject(subject, first.subject)).map(({ subject }) => subjectText(subject)),
  );
  const parts = [
    paths.length > 0 ? `at ${listed(paths, 4)}` : [],
    subjects.length > 0 ? `in ${listed(subjects, 4)}` : [],
  ].flat();
  return parts.length > 0 ? ` The same ${parts.join(", and ")}.` : "";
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
  const { rule, level, subject, path, witness, values, renames = [], migration } = finding;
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
    ...(path !== undefined && { path }),
    file,
    line,
    message:
      clipped(finding.message, LONGEST_MESSAGE) +
      elsewhere(finding, others) +
      (names.length > 0 ? ` It affects ${clipped(listed(names, 4), 400)}.` : ""),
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
        path: other.finding.path,
        ...keysOf(other.finding),
      })),
    }),
    ...(affected.length > 0 && { affected }),
    ...(migration && { migration }),
  };
}

export function present(judged: readonly Judged[]): ReportedFinding[] {
  const shortestFirst = judged.toSorted(
    (a, b) => (a.finding.path ?? "").split(".").length - (b.finding.path ?? "").split(".").length,
  );
  const waiversFor = waiverSuggester(judged.map(({ finding }) => finding).filter(({ level }) => level !== "note"));
  const findings = [...groupBy(shortestFirst, repeatKey).values()].map((group) => reported(group, waiversFor));
  return findings.sort(
    (a, b) =>
      rank(b.level) - rank(a.level) ||
      Number(b.fails) - Number(a.fails) ||
      compareText(a.file, b.file) ||
      a.line - b.line ||
      compareText(a.message, b.message),
  );
}
