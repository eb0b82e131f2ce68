import { groupBy, unique } from "../data/collections.ts";
import { clipped, counted, listed } from "../data/words.ts";
import type { Report } from "../model/report.ts";
import { codeBlock, codeSpan, inline } from "./escape.ts";
import { folded } from "./finding-markdown.ts";
import { markdownBlocks, markdownTable } from "./layout.ts";
import type { NoteItem, NoteLink, NoteSection, Notes } from "./notes-data.ts";
import { notesOf } from "./notes-data.ts";

// Release-ready Markdown for the people who upgrade.

/** GitHub takes 125,000 characters for a release, and the rest is left for the project's own text. */
const LONGEST_NOTES = 100_000;

/** How much is shown. Each is tried in turn, until the notes fit. */
interface Detail {
  readonly commands: number;
  readonly items: number;
  readonly hasSteps: boolean;
}

const DETAILS: readonly Detail[] = [
  { commands: 6, items: 200, hasSteps: true },
  { commands: 1, items: 60, hasSteps: true },
  { commands: 0, items: 30, hasSteps: true },
  { commands: 0, items: 8, hasSteps: false },
];

/** Users search their own files for each flag or value, while long paths mostly repeat one embedded field. */
const SHORT_NAME = 50;
const LONGEST_TEXT = 500;
const LONGEST_COMMAND = 2000;

/** GitHub links a bare commit id by itself. */
const linkOf = ({ commit, url }: NoteLink): string => (url ? `[${commit.slice(0, 7)}](${url})` : commit.slice(0, 10));

const namesOf = (names: readonly string[], most: number): string =>
  listed(
    names.map((name) => codeSpan(clipped(name, 120))),
    most,
  );

const under = (block: string): string => block.replace(/^(?=.)/gm, "  ");

function bulletOf(
  { about, text, isBreaking, rule, alsoAt, why, madeIn, commands = [], isRough }: NoteItem,
  detail: Detail,
): string {
  const words = [
    isBreaking && rule && "**Breaking.**",
    about.length > 0 && `${namesOf(about, 4)}:`,
    inline(clipped(text, LONGEST_TEXT)),
    alsoAt && `The same at ${namesOf(alsoAt, alsoAt.some((path) => path.length > SHORT_NAME) ? 3 : 30)}.`,
    why && `Why: ${inline(clipped(why, LONGEST_TEXT))}`,
    madeIn && `(${linkOf(madeIn)})`,
  ];
  const shown = commands.filter(({ length }) => length < LONGEST_COMMAND).slice(0, detail.commands);
  const caption = `List the objects that it ${isRough ? "may hit" : "hits"}${shown.length < commands.length ? `, for ${shown.length} of its ${commands.length} kinds` : ""}, before you upgrade`;
  const listing = shown.length > 0 ? `\n${under(folded(caption, codeBlock("sh", shown.join("\n"))))}\n` : "";
  return `- ${words.filter(Boolean).join(" ")}${listing}`;
}

/** What is new asks for nothing, so one bullet says it for each kind. */
function newsOf(items: readonly NoteItem[]): string[] {
  return [...groupBy(items, ({ about }) => namesOf(about, 4))].map(([about, own]) => {
    const names = own.flatMap(({ newName }) => newName ?? []);
    const others = own.filter(({ newName }) => newName === undefined).map(({ text }) => inline(clipped(text, 200)));
    const sentences = [
      ...(names.length > 0 ? [`${namesOf(names, 8)} ${names.length > 1 ? "are" : "is"} new.`] : []),
      ...others.slice(0, 3),
    ];
    return `- ${about && `${about}: `}${sentences.join(" ")}${others.length > 3 ? ` And ${others.length - 3} more.` : ""}`;
  });
}

function renameTable(renames: NoteSection["renames"]): string {
  const hasSeveralCharts = unique(renames.map(({ chart }) => chart)).length > 1;
  const hasLinks = renames.some(({ madeIn }) => madeIn);
  const cells = (chart: string, from: string, to: string, link: string): string[] => [
    ...(hasSeveralCharts ? [chart] : []),
    from,
    to,
    ...(hasLinks ? [link] : []),
  ];
  const rows = renames.map(({ chart, from, to, madeIn }) =>
    cells(codeSpan(chart), codeSpan(from), codeSpan(to), madeIn ? linkOf(madeIn) : ""),
  );
  return `**Breaking.** These values have new keys, and the old ones no longer work:\n\n${markdownTable(cells("Chart", "Old key", "New key", "Change"), rows)}`;
}

function sectionBlocks({ task, title, advice, items, renames, steps }: NoteSection, detail: Detail): string[] {
  const bullets = task === "new" ? newsOf(items) : items.map((item) => bulletOf(item, detail));
  const leftOut = bullets.slice(detail.items).length + renames.slice(detail.items).length;
  return [
    `### ${title}`,
    advice,
    renames.length > 0 ? renameTable(renames.slice(0, detail.items)) : "",
    bullets.slice(0, detail.items).join("\n"),
    leftOut > 0 ? `${leftOut} more didn't fit here.` : "",
    ...(detail.hasSteps || steps.length === 0 ? steps : ["The commands for this didn't fit here."]),
  ];
}

function openingOf({ covers, through, sections, unchecked }: Notes): string[] {
  const hasBreaks = sections.some(
    ({ items, renames }) => renames.length > 0 || items.some(({ isBreaking }) => isBreaking),
  );
  const files = unique(unchecked.map(({ file }) => file)).length;
  const sentences = [
    covers
      ? `These notes cover ${covers}, as they are declared.`
      : sections.length === 0 && "Nothing was found to compare.",
    files > 0 && `These notes may be incomplete: ${counted(files, "file was", "files were")} not checked.`,
    covers && !hasBreaks && files === 0 && "Nothing there is known to break.",
    sections.some(({ items }) => items.some(({ commands }) => commands?.length)) &&
      "The commands need `kubectl` and `jq`.",
  ];
  const detour = `**The direct upgrade is refused.** Upgrade to ${inline(through.join(", then to "))} first, and follow the notes there.`;
  return [through.length > 0 ? detour : "", sentences.filter(Boolean).join(" ")];
}

export function renderNotes(report: Report): string {
  const notes = notesOf(report);
  const opening = [`## Upgrading${notes.from ? ` from ${inline(notes.from)}` : ""}`, ...openingOf(notes)];
  let text = "";
  for (const detail of DETAILS) {
    text = markdownBlocks([...opening, ...notes.sections.flatMap((section) => sectionBlocks(section, detail))]);
    if (text.length <= LONGEST_NOTES) break;
  }
  return clipped(text, LONGEST_NOTES);
}
