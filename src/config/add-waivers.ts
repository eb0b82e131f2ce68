import { type Document, isMap, isNode, isSeq, parseDocument, stringify } from "yaml";
import type { Waiver } from "./config.ts";

export type NewWaiver = Omit<Waiver, "line">;

function asItems(waivers: readonly NewWaiver[], indent: number): string {
  return stringify(waivers, { lineWidth: 0, version: "1.1" }).replace(/^(?=.)/gm, " ".repeat(indent));
}

/** The text with lines put in after the one that holds an offset. */
function insertedAfter(text: string, offset: number, lines: string): string {
  const end = text.indexOf("\n", offset - 1) + 1;
  return text.slice(0, end) + lines + text.slice(end);
}

/** A valid configuration with more waivers. In block style, all that was there stays as it was typed. */
export function withWaivers(given: string, waivers: readonly NewWaiver[]): string {
  const text = given === "" || given.endsWith("\n") ? given : `${given}\n`;
  const document = parseDocument(text.replace(/(\n(---|\.\.\.)\s*)+$/, "\n"), { schema: "failsafe" });
  const { contents } = document;
  const columnAt = (offset: number): number => offset - text.lastIndexOf("\n", offset - 1) - 1;
  const list = document.get("waivers", true);
  if (isSeq(list) && !list.flow && list.range) {
    const last = list.items.at(-1);
    return insertedAfter(
      text,
      (isNode(last) && last.range?.[1]) || list.range[1],
      asItems(waivers, columnAt(list.range[0])),
    );
  }
  if (!isMap(contents)) return `${text}waivers:\n${asItems(waivers, 2)}`;
  if (!contents.flow && !document.has("waivers")) {
    const indent = columnAt(contents.range[0]);
    return insertedAfter(text, contents.range[1], `${" ".repeat(indent)}waivers:\n${asItems(waivers, indent + 2)}`);
  }
  // Flow style, or a list that is empty: the library lays it out anew, with its comments.
  const edited: Document = document;
  const items = isSeq(list) ? list : edited.createNode([]);
  items.flow = false;
  for (const waiver of waivers) items.add(edited.createNode(waiver));
  if (isNode(list) && !isSeq(list)) items.commentBefore = list.comment;
  edited.set("waivers", items);
  return edited.toString({ lineWidth: 0 });
}
