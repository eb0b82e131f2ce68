// The upgrade notes as data: what users have to do, in an order that works. notes.ts writes them as Markdown.

import { valueRenamed } from "../checks/values/rules.ts";
import { groupBy, unique } from "../data/collections.ts";
import { isFixture } from "../data/conventions.ts";
import type { Checked } from "../model/comparison.ts";
import type { Hits, Rename } from "../model/evidence.ts";
import type { MadeIn, Repeat, Report, ReportedFinding } from "../model/report.ts";
import type { Task } from "../model/rule.ts";
import { isHarmful } from "../model/rule.ts";
import { folderOf, isUnder, relativeTo } from "../tree/paths.ts";
import { applyingCrds, migrationSteps, procedureSteps } from "./migrations.ts";
import { listingCommands, rewritingScript, savingScript } from "./object-commands.ts";
import { checkedWords } from "./phrases.ts";
import type { Heading } from "./tasks.ts";
import { FOLLOW_UPS, PREPARATIONS } from "./tasks.ts";

export interface NoteLink extends MadeIn {
  readonly url?: string;
}

export interface NoteItem {
  /** The kinds, the chart or the program that it is about. */
  readonly about: readonly string[];
  readonly text: string;
  readonly isBreaking: boolean;
  readonly rule?: string;
  readonly newName?: string;
  /** Other fields with the same change. */
  readonly alsoAt?: readonly string[];
  /** The reason in its waiver. */
  readonly why?: string;
  readonly madeIn?: NoteLink;
  /** Run before the upgrade, they list the objects that it hits or, with `isRough`, may hit. */
  readonly commands?: readonly string[];
  readonly isRough?: boolean;
}

export interface NoteSection extends Heading {
  readonly task: Task | "save-fields" | "apply-crds";
  readonly items: readonly NoteItem[];
  readonly renames: readonly (Rename & { readonly chart: string; readonly madeIn?: NoteLink })[];
  /** Markdown, with the commands to run. */
  readonly steps: readonly string[];
}

export interface Notes {
  readonly schemaVersion: 1;
  readonly from: string | undefined;
  /** What was compared, in words. */
  readonly covers: string;
  /** The releases to upgrade to first. */
  readonly through: readonly string[];
  readonly sections: readonly NoteSection[];
  readonly unchecked: Report["unchecked"];
}

const placesOf = (finding: ReportedFinding): Repeat[] => [finding, ...(finding.repeats ?? [])];

const hitsIn = (findings: readonly ReportedFinding[]): Hits[] =>
  findings.flatMap(placesOf).flatMap(({ hits }) => hits ?? []);

function linkTo(madeIn: MadeIn | undefined, { webAddress }: Report): { madeIn?: NoteLink } {
  return madeIn ? { madeIn: { ...madeIn, ...(webAddress && { url: `${webAddress}/commit/${madeIn.commit}` }) } } : {};
}

/** A default that only repeats a change to one of its fields. */
function isEcho({ task, subject, path = "", madeIn }: ReportedFinding, all: readonly ReportedFinding[]): boolean {
  const isCause = (other: ReportedFinding): boolean =>
    other.madeIn?.commit === madeIn?.commit &&
    other.level !== "note" &&
    placesOf(other).some((place) => place.subject === subject && place.path?.startsWith(`${path}.`));
  return task === "set-defaults" && all.some(isCause);
}

/** One change is found in the source and again along a bundle's edges, at several fields, or in several parts of one object. */
function causesIn(findings: readonly ReportedFinding[]): [ReportedFinding, ...ReportedFinding[]][] {
  const causeOf = ({
    rule,
    kind,
    subject,
    path = "",
    change = "",
    procedure,
    madeIn,
    newName,
  }: ReportedFinding): unknown[] =>
    procedure?.step === "recreate"
      ? [subject]
      : [
          rule,
          kind ?? subject,
          newName ?? (madeIn && path ? [madeIn.commit, change.replace(path, "")] : [path, change]),
        ];
  return [
    ...groupBy(
      findings.filter((finding) => !isEcho(finding, findings)),
      (finding) => JSON.stringify(causeOf(finding)),
    ).values(),
  ];
}

function itemOf(alike: [ReportedFinding, ...ReportedFinding[]], report: Report): NoteItem {
  const [{ rule, level, subject, path, change: words = "", declared, storedIn, procedure, newName }] = alike;
  const change =
    procedure?.step === "recreate" && path ? `${subject} changes at ${path}, which can't be updated.` : words;
  const [places, hits] = [alike.flatMap(placesOf), hitsIn(alike)];
  const alsoAt = unique(
    places.flatMap((place) => (place.path === undefined || place.path === path ? [] : [place.path])),
  );
  const detour =
    storedIn && storedIn !== report.baseline && report.baseline
      ? ` If you run ${storedIn} or older, upgrade to ${report.baseline} first, and migrate there.`
      : "";
  const titles = unique(
    places.map((place) => (place.kind && !place.subject.startsWith(`${place.kind}/`) ? place.kind : place.subject)),
  );
  return {
    about: titles.length === 1 && titles[0] === subject && change.includes(subject) ? [] : titles,
    text: change + detour,
    isBreaking: isHarmful(level),
    rule,
    ...(newName !== undefined && { newName }),
    ...(alsoAt.length > 0 && { alsoAt }),
    ...(declared?.by === "waiver" && declared.reason && { why: declared.reason }),
    ...linkTo(alike.find(({ madeIn }) => madeIn)?.madeIn, report),
    ...(hits.length > 0 && { commands: listingCommands(hits), isRough: hits.some(({ isRough }) => isRough) }),
  };
}

function stepsFor(findings: readonly ReportedFinding[]): string[] {
  const places = findings.flatMap(placesOf);
  const renamed = hitsIn(findings).filter(({ renamedTo }) => renamedTo);
  return unique([
    ...procedureSteps(places.flatMap(({ procedure }) => procedure ?? [])),
    ...migrationSteps(places.flatMap(({ migration }) => migration ?? [])),
    ...(renamed.length > 0
      ? [`This copies the values that you saved into the renamed fields:\n\n${rewritingScript(renamed)}`]
      : []),
  ]);
}

/** The table says all that there is to say of a value that only has another key. */
const isInTable = ({ renames, rule }: ReportedFinding): boolean => renames !== undefined && rule === valueRenamed.id;

/** Users need each statement of a finding that gathers several. */
function statementsOf(finding: ReportedFinding): ReportedFinding[] {
  const { repeats = [], migration, procedure, hits, renames, newName, path, ...shared } = finding;
  const [same, others] = [repeats.filter(({ message }) => !message), repeats.filter(({ message }) => message)];
  return [
    { ...finding, repeats: same },
    ...others.map((other) => ({ ...shared, ...other, change: other.message }) as ReportedFinding),
  ];
}

function taskSection(task: Task, heading: Heading, report: Report): NoteSection {
  const findings = report.findings
    .filter((finding) => finding.task === task && task !== "announced")
    .flatMap(statementsOf);
  const announced = task === "announced" ? (report.announcements ?? []) : [];
  return {
    task,
    ...heading,
    items: [
      ...announced.map(({ text, madeIn }) => ({ about: [], text, isBreaking: true, ...linkTo(madeIn, report) })),
      ...causesIn(findings.filter((finding) => !isInTable(finding))).map((alike) => itemOf(alike, report)),
    ],
    renames: findings.flatMap(({ renames = [], subject, madeIn }) =>
      renames.map((rename) => ({ ...rename, chart: subject, ...linkTo(madeIn, report) })),
    ),
    steps: stepsFor(findings),
  };
}

const NO_ITEMS = { items: [], renames: [] };

function savingSection({ findings }: Report): NoteSection {
  const renamed = hitsIn(findings.filter(({ task }) => task === "fill-in")).filter(({ renamedTo }) => renamedTo);
  return {
    task: "save-fields",
    title: "Save the values of renamed fields",
    advice: "Do this just before you upgrade: the new CRDs drop the old fields. A later step puts the values back.",
    ...NO_ITEMS,
    steps: renamed.length > 0 ? [savingScript(renamed)] : [],
  };
}

/** `helm upgrade` leaves a chart's `crds/` alone, so whatever changed there has to be applied by hand. */
function crdsSection({ checked, findings }: Report): NoteSection {
  const files = findings.filter(({ inBase }) => !inBase).flatMap(({ file, copies = [] }) => [file, ...copies]);
  const holdsChange = ({ file: chart }: Checked): boolean =>
    files.some(
      (file) => isUnder(folderOf(chart), file) && /^(charts\/[^/]+\/)*crds\//.test(relativeTo(folderOf(chart), file)),
    );
  const charts = checked.filter((one) => one.kind === "chart" && !isFixture(one.file) && holdsChange(one));
  return {
    task: "apply-crds",
    title: "Apply the CRDs by hand",
    advice: "`helm upgrade` doesn't update the CRDs in a chart's `crds/` folder, and these have changed.",
    ...NO_ITEMS,
    steps: unique(charts.map(({ name }) => applyingCrds(name))),
  };
}

export function notesOf(report: Report): Notes {
  const sectionsOf = (headings: Partial<Record<Task, Heading>>): NoteSection[] =>
    Object.entries(headings).map(([task, heading]) => taskSection(task as Task, heading, report));
  const sections = [...sectionsOf(PREPARATIONS), savingSection(report), crdsSection(report), ...sectionsOf(FOLLOW_UPS)];
  return {
    schemaVersion: 1,
    from: report.baseline,
    covers: checkedWords({ ...report, checked: report.checked.filter(({ file }) => !isFixture(file)) }),
    through: report.upgradeThrough ?? [],
    sections: sections.filter(({ items, renames, steps }) => items.length + renames.length + steps.length > 0),
    unchecked: report.unchecked,
  };
}
