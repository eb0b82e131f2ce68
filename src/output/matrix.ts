import { groupBy, unique } from "../data/collections.ts";
import { clipped, counted, listed } from "../data/words.ts";
import type { Matrix, MatrixCell } from "../release/matrix.ts";
import { cell, forLog, inline } from "./escape.ts";

const LEGEND =
  "Rows are clients, columns are APIs. ✓ works. ~ works, and the older side drops fields. ✗ fails, for the numbered cause.";

interface Layout {
  readonly rows: readonly (readonly string[])[];
  readonly causes: readonly string[];
  readonly rollbacks: readonly string[];
}

function rollbackLine({ client, server, works, dropped, rollbackSafe, rollback }: MatrixCell): string {
  const [reason, ...others] = rollback?.reasons ?? [];
  const more = others.length > 0 ? ` And ${counted(others.length, "more reason")}.` : "";
  if (reason) return `${client} to ${server}: ${rollback?.outcome}. ${clipped(reason, 240)}${more}`;
  const fields = Object.entries(dropped).map(([api, paths]) => `${listed(paths, 3)} of ${api}`);
  const loss = works ? `It drops ${listed(fields, 3)}` : "The older release doesn't serve the stored version";
  return `${client} to ${server}: ${rollbackSafe ? "safe" : `lossy. ${loss}`}.`;
}

function layoutOf({ releases, cells }: Matrix): Layout {
  const causeOf = ({ unserved }: MatrixCell): string =>
    listed(
      [...groupBy(unserved, (api) => api.slice(api.indexOf(".") + 1))].map(
        ([api, crds]) => `${api} (${crds.length > 1 ? counted(crds.length, "CRD") : crds[0].split(".")[0]})`,
      ),
    );
  const causes = unique(cells.filter(({ works }) => !works).map(causeOf));
  const symbol = (entry: MatrixCell): string =>
    !entry.works ? `✗${causes.indexOf(causeOf(entry)) + 1}` : Object.keys(entry.dropped).length > 0 ? "~" : "✓";
  const names = releases.map(({ name }) => name);
  return {
    rows: [
      ["", ...names],
      ...[...groupBy(cells, ({ client }) => client)].map(([client, row]) => [client, ...row.map(symbol)]),
    ],
    causes: causes.map((cause) => `The client speaks ${cause}, which the API doesn't serve.`),
    rollbacks: cells
      .filter(({ client, server }) => names.indexOf(client) === names.indexOf(server) + 1)
      .map(rollbackLine),
  };
}

export function matrixText(matrix: Matrix): string {
  const { rows, causes, rollbacks } = layoutOf(matrix);
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const table = rows.map((row) =>
    row
      .map((text, column) => text.padEnd(widths[column] ?? 0))
      .join(" ")
      .trimEnd(),
  );
  const lines = [
    ...table,
    "",
    LEGEND,
    ...causes.map((cause, index) => `  ${index + 1}. ${cause}`),
    "",
    "Rolling back:",
    ...rollbacks.map((line) => `  ${line}`),
  ];
  return `${lines.map(forLog).join("\n")}\n`;
}

export function matrixMarkdown(matrix: Matrix): string {
  const { rows, causes, rollbacks } = layoutOf(matrix);
  const [header = [], ...body] = rows.map((row, line) =>
    row.map((text, column) => (line === 0 || column === 0 ? cell(inline(text)) : text)),
  );
  const table = [header, header.map(() => "---"), ...body].map((row) => `| ${row.join(" | ")} |`);
  const blocks = [
    table,
    [LEGEND],
    causes.map((cause, index) => `${index + 1}. ${inline(cause)}`),
    ["Rolling back:"],
    rollbacks.map((line) => `- ${inline(line)}`),
  ];
  return `${blocks
    .filter(({ length }) => length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}
