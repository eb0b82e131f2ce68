import { groupBy, runsOf, unique } from "../data/collections.ts";
import { clipped, counted, listed } from "../data/words.ts";
import type { Matrix, MatrixCell } from "../release/matrix.ts";
import { inline } from "./escape.ts";
import { markdownBlocks, markdownTable, textBlocks, textTable, wrapped } from "./layout.ts";

const LEGEND =
  "Rows are clients, columns are APIs. ✓ works. ~ works, and the older side drops fields. ✗ fails, for the numbered cause.";

/** Past this, columns have the numbers of their rows in place of names. */
const MOST_NAMED_COLUMNS = 8;
const COLUMNS_OF_A_TABLE = 20;

interface MatrixLayout {
  /** Each with its header first. */
  readonly tables: readonly (readonly (readonly string[])[])[];
  readonly causes: readonly string[];
  readonly rollbacks: readonly string[];
}

function rollbackLine({ client, server, works, dropped, rollbackSafe, rollback }: MatrixCell): string {
  const [reason, ...others] = rollback?.reasons ?? [];
  const more = others.length > 0 ? ` And ${counted(others.length, "more reason")}.` : "";
  if (reason) return `${client} to ${server}: ${rollback?.outcome}. ${clipped(reason, 240)}${more}`;
  const fields = Object.entries(dropped).map(([api, paths]) => `${listed(paths, 2)} of ${api}`);
  const loss = works
    ? `It drops ${clipped(listed(fields, 2), 240)}`
    : "The older release doesn't serve the stored version";
  return `${client} to ${server}: ${rollbackSafe ? "safe" : `lossy. ${loss}`}.`;
}

const causeOf = ({ unserved }: MatrixCell): string =>
  listed(
    [...groupBy(unserved, (api) => api.slice(api.indexOf(".") + 1))].map(
      ([api, crds]) => `${api} (${crds.length > 1 ? counted(crds.length, "CRD") : crds[0].split(".")[0]})`,
    ),
    3,
  );

function layoutOf({ releases, cells }: Matrix): MatrixLayout {
  const causes = unique(cells.filter(({ works }) => !works).map(causeOf));
  const names = releases.map(({ name }) => name);
  const symbolAt = (row: number, column: number): string => {
    const entry = cells[row * names.length + column] as MatrixCell;
    return !entry.works ? `✗${causes.indexOf(causeOf(entry)) + 1}` : Object.keys(entry.dropped).length > 0 ? "~" : "✓";
  };
  const isWide = names.length > MOST_NAMED_COLUMNS;
  // Neighbours that fare alike, as clients and as APIs, are one row and one column.
  const lines = runsOf([...names.keys()], (own) =>
    isWide ? names.map((_, other) => symbolAt(own, other) + symbolAt(other, own)).join() : own,
  ).map((run, index) => {
    const title = unique([run[0], run.at(-1) ?? 0].map((at) => names[at])).join(" to ");
    return { at: run[0], column: isWide ? `${index + 1}` : title, row: isWide ? `${index + 1}: ${title}` : title };
  });
  const tables = [...groupBy(lines, (line) => Math.floor(lines.indexOf(line) / COLUMNS_OF_A_TABLE)).values()].map(
    (columns) => [
      ["", ...columns.map(({ column }) => column)],
      ...lines.map(({ at, row }) => [row, ...columns.map((column) => symbolAt(at, column.at))]),
    ],
  );
  return {
    tables,
    causes: causes.map((cause) => `The client speaks ${cause}, which the API doesn't serve.`),
    rollbacks: cells
      .filter(({ client, server }) => names.indexOf(client) === names.indexOf(server) + 1)
      .map(rollbackLine),
  };
}

export function matrixText(matrix: Matrix): string {
  const { tables, causes, rollbacks } = layoutOf(matrix);
  const listItem = (text: string): string[] => wrapped(text, "   ").map((line) => `  ${line}`);
  return textBlocks([
    ...tables.map((rows) => textTable(rows)),
    [...wrapped(LEGEND), ...causes.flatMap((cause, index) => listItem(`${index + 1}. ${cause}`))],
    ["Rolling back:", ...rollbacks.flatMap(listItem)],
  ]);
}

export function matrixMarkdown(matrix: Matrix): string {
  const { tables, causes, rollbacks } = layoutOf(matrix);
  return markdownBlocks([
    ...tables.map(([header = [], ...rows]) =>
      markdownTable(
        header.map(inline),
        rows.map(([name = "", ...symbols]) => [inline(name), ...symbols]),
      ),
    ),
    LEGEND,
    causes.map((cause, index) => `${index + 1}. ${inline(cause)}`).join("\n"),
    "Rolling back:",
    rollbacks.map((line) => `- ${inline(line)}`).join("\n"),
  ]);
}
