import { loadConfig } from "../config/load.ts";
import { uniqueBy } from "../data/collections.ts";
import { chartTagPrefixes } from "../data/conventions.ts";
import { UsageError } from "../data/errors.ts";
import { minorLine } from "../data/version.ts";
import { forLog, jsonForLog } from "../output/escape.ts";
import { matrixMarkdown, matrixText } from "../output/matrix.ts";
import { type Checkout, openHistory } from "../release/history.ts";
import { matrixOf } from "../release/matrix.ts";
import { rollbackOf } from "../release/rollback.ts";
import { apiOf, plainOptions } from "../run/api.ts";
import { focusOnPackage, installedOver } from "../run/between-releases.ts";
import { fileFilter } from "../run/changed-files.ts";
import { revisionSources } from "../run/sources.ts";
import { showProgress } from "./output.ts";

export interface MatrixOptions {
  readonly repo?: string;
  readonly config?: string;
  readonly format: "text" | "markdown" | "json";
  readonly last?: number;
  readonly patches?: boolean;
  readonly package?: string;
}

const RENDERERS = { text: matrixText, markdown: matrixMarkdown, json: jsonForLog } as const;
const ALL_PATCHES_UP_TO = 20;

export async function matrixCommand(options: MatrixOptions): Promise<number> {
  const sources = revisionSources({ ...options, mode: "release" });
  const config = await loadConfig(sources.configFile, sources.configText(sources.head));
  const history = openHistory(sources.checkout as Checkout);
  const name = options.package ?? "";
  const all = history.releases(history.prefixFor({ name, tagPrefixes: chartTagPrefixes(name) }));
  const chosen =
    options.patches || all.length <= ALL_PATCHES_UP_TO ? all : uniqueBy(all, ({ version }) => minorLine(version));
  const tags = chosen.slice(0, options.last).reverse();
  const filter = fileFilter(config);
  const problems: string[] = [];
  const releases = tags.flatMap((tag, index) => {
    showProgress(`Reading ${tag.name} (${index + 1} of ${tags.length})`);
    const tree = history.treeOf(tag);
    const api = tree && apiOf(tree, filter);
    for (const error of api?.faults ?? [])
      problems.push(`in ${tag.name}, ${error.file}:${error.line}: ${error.message}`);
    return tree && api && api.crds.size > 0 ? [{ name: tag.name, tree, ...api }] : [];
  });
  const matrix = matrixOf(releases, (newer, older, areNeighbours) => {
    // Only the JSON shows the way back past a release.
    if (!areNeighbours && options.format !== "json") return undefined;
    showProgress(`Rolling ${newer.name} back to ${older.name}`);
    const focus = focusOnPackage([newer.tree, older.tree], filter, options.package);
    return rollbackOf(installedOver(newer.tree, older.tree, { ...plainOptions(filter), focus }), newer.keptByHelm);
  });
  showProgress("");
  problems.push(...history.problems());
  for (const problem of problems) process.stderr.write(`${forLog(`upgate: not checked: ${problem}`)}\n`);
  if (releases.length === 0) throw new UsageError("No stable release tag, such as v1.2.3, has a CRD.");
  process.stdout.write(RENDERERS[options.format](matrix));
  return problems.length > 0 ? 2 : 0;
}
