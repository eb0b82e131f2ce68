import { cell, forLog } from "./escape.ts";

// Tables and paragraphs, for a terminal and in Markdown.

const LINE_LENGTH = 110;

/** Lines that fit a terminal. `indent` begins all but the first. */
export function wrapped(text: string, indent = ""): string[] {
  const lines = text.match(new RegExp(String.raw`\S.{0,${LINE_LENGTH - indent.length - 1}}(?=\s|$)|\S+`, "g")) ?? [];
  return lines.map((line, index) => (index > 0 ? indent + line : line));
}

export function textTable(rows: readonly (readonly string[])[], gap = 1): string[] {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  return rows.map((row) =>
    row
      .map((text, column) => text.padEnd(widths[column] ?? 0))
      .join(" ".repeat(gap))
      .trimEnd(),
  );
}

export const textBlocks = (blocks: readonly (readonly string[])[]): string =>
  `${blocks
    .filter(({ length }) => length > 0)
    .map((lines) => lines.map(forLog).join("\n"))
    .join("\n\n")}\n`;

/** The cells are Markdown already. */
export const markdownTable = (header: readonly string[], rows: readonly (readonly string[])[]): string =>
  [header, header.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`).join("\n");

export const markdownBlocks = (blocks: readonly string[]): string =>
  `${blocks
    .filter(Boolean)
    .map((block) => block.trimEnd())
    .join("\n\n")}\n`;
