// Judged findings as the report shows them: repeats grouped, lines looked up, worst first.

import { compareText, missingFrom, unique, uniqueBy } from "../data/collections.ts";
import { clipped, listed } from "../data/words.ts";
import type { Quote } from "../model/evidence.ts";
import { affectedIn, valuesProofIn, witnessIn } from "../model/evidence.ts";
import { type Site, valuesShowing } from "../model/finding.ts";
import { statementKeyOf } from "../model/identity.ts";
import { messageFor, whereOf, wordsForUsers } from "../model/message.ts";
import type { Repeat, ReportedFinding } from "../model/report.ts";
import { rank } from "../model/rule.ts";
import { subjectText } from "../model/subject.ts";
import type { Location } from "../yaml/document.ts";
import type { Judged } from "./gate.ts";
import type { Repeats } from "./repeats.ts";
import { elsewhere, groupedRepeats, sharedOrigin, sourceOf } from "./repeats.ts";
import { taskOf } from "./tasks.ts";
import { waiverSuggester } from "./waivers.ts";

const LONGEST_MESSAGE = 2000;
const MERGED_EARLIER = "That was merged earlier, and this change sets the version that ships it.";

function quotesOf({ place, was, gone, level }: Judged): { before?: Quote; after?: Quote } {
  const quote = (location: Location | undefined): Quote | undefined =>
    location?.quote && location.exact !== false
      ? { file: location.file, line: location.line, text: clipped(location.quote, 300) }
      : undefined;
  const [before, after] = level === "note" ? [] : gone ? [quote(place())] : [quote(was?.()), quote(place())];
  return { ...(before && before.text.trim() !== after?.text.trim() && { before }), ...(after && { after }) };
}

/** Nobody has to do anything about what no release has. */
const isForUsers = ({ standing }: Judged): boolean => standing.is !== "unreleased";

const saysTheSame = (one: Judged, other: Judged): boolean =>
  statementKeyOf(one.finding) === statementKeyOf(other.finding);

/** A CRD's fields lie deep, and their last two steps tell them apart. */
const shortNameOf = ({ kind, path, subject }: Site): string =>
  (kind === undefined ? path : path?.split(".").slice(-2).join(".")) ?? subjectText(subject);

function messageOfGroup(group: Repeats): string {
  const others = group.filter((member) => !saysTheSame(member, group[0]));
  const otherFields = unique(others.map(({ finding }) => shortNameOf(finding.site)));
  const names = unique(group.filter(isForUsers).flatMap(({ affected }) => affected.map(({ name }) => name)));
  const sentences = [
    clipped(messageFor(group[0]), LONGEST_MESSAGE),
    elsewhere(missingFrom(others, group).map(({ finding }) => finding.site)),
    others.length > 0 && `${sharedOrigin(group[0])} ${listed(otherFields, 8)}.`,
    names.length > 0 && `It affects ${clipped(listed(names, 4), 400)}.`,
    group.every(({ standing }) => standing.is === "earlier") && MERGED_EARLIER,
  ];
  return sentences.filter(Boolean).join(" ");
}

function repeatOf(found: Judged): Repeat {
  const { subject, kind, path } = whereOf(found.finding.site);
  const { migration, procedure, hits } = isForUsers(found) ? found.finding.remedy : {};
  return { subject, kind, path, migration, procedure, hits, ...found.keys };
}

function proofsOf(found: Judged): Pick<ReportedFinding, "witness" | "values" | "renames"> {
  const { evidence, finding } = found;
  const [witness, values] = [witnessIn(evidence), valuesShowing({ evidence, context: finding.context })];
  const renames = valuesProofIn(evidence)?.renames ?? [];
  return isForUsers(found)
    ? { ...(witness && { witness }), ...(values && { values }), ...(renames.length > 0 && { renames }) }
    : {};
}

function reported(group: Repeats, waiversFor: ReturnType<typeof waiverSuggester>): ReportedFinding {
  const [first, ...rest] = group;
  const {
    finding: { rule, remedy },
    level,
    cause,
    declared,
    madeIn,
    fails,
  } = first;
  const { subject, kind, path, migration, procedure, hits } = repeatOf(first);
  // Asking finds a member's line, which takes a while, so it ends at the first that has a task.
  const task = taskOf(group.find(taskOf) ?? first);
  const newName = rule.newName?.(first.finding.facts, whereOf(first.finding.site));
  const source = sourceOf(first);
  const { file, line } = first.place();
  const affected = uniqueBy(
    group.filter(isForUsers).flatMap((member) => [...member.affected, ...affectedIn(member.evidence)]),
    (object) => object.name + object.file + object.reason,
  );
  const copies = unique(group.flatMap((member) => member.copies)).filter((copy) => copy !== file);
  const waivers = fails ? waiversFor(group) : [];
  return {
    rule: rule.id,
    level,
    subject,
    ...(kind && { kind }),
    ...(path !== undefined && { path }),
    ...(cause && { cause }),
    file,
    line,
    ...(source && { source }),
    message: messageOfGroup(group),
    fix: clipped(remedy.fix ?? rule.fix, LONGEST_MESSAGE),
    ...(remedy.suggestion !== undefined && { suggestion: remedy.suggestion }),
    ...(first.pin && { pin: { file: first.pin().file, line: first.pin().line } }),
    ...proofsOf(first),
    ...first.keys,
    fails,
    ...(declared && { declared }),
    ...(madeIn && { madeIn: { commit: madeIn.commit, title: madeIn.title } }),
    ...(fails && { waiver: waivers[0] }),
    ...(waivers.length > 1 && { waivers }),
    ...(first.gone && { inBase: true }),
    ...quotesOf(first),
    ...(copies.length > 0 && { copies }),
    ...(rest.length > 0 && {
      repeats: rest.map((other) => ({
        ...repeatOf(other),
        ...(!saysTheSame(other, first) && { rule: other.finding.rule.id, message: messageFor(other) }),
      })),
    }),
    ...(affected.length > 0 && { affected }),
    ...(migration && { migration }),
    ...(procedure && { procedure }),
    ...(hits && { hits }),
    ...(first.storedIn && { storedIn: first.storedIn }),
    ...(task && { task, change: clipped(wordsForUsers(first.finding), LONGEST_MESSAGE) }),
    ...(newName !== undefined && { newName }),
  };
}

export function present(judged: readonly Judged[]): ReportedFinding[] {
  const waiversFor = waiverSuggester(judged.filter(({ level }) => level !== "note"));
  return groupedRepeats(judged)
    .map((group) => reported(group, waiversFor))
    .sort(
      (a, b) =>
        rank(b.level) - rank(a.level) ||
        Number(b.fails) - Number(a.fails) ||
        compareText(a.file, b.file) ||
        a.line - b.line ||
        compareText(a.message, b.message),
    );
}
