import { forLog, jsonForLog } from "../output/escape.ts";
import { pathsMarkdown, pathsText } from "../output/paths.ts";
import type { PathsOptions } from "../run/paths.ts";
import { pathsOf } from "../run/paths.ts";
import { showProgress } from "./output.ts";
export type PathsFormat = keyof typeof RENDERERS;

const RENDERERS = { text: pathsText, markdown: pathsMarkdown, json: jsonForLog } as const;

export async function pathsCommand(options: PathsOptions & { readonly format: PathsFormat }): Promise<number> {
  const { paths, problems } = await pathsOf(options).finally(() => showProgress(""));
  for (const problem of problems) process.stderr.write(`${forLog(`upgate: not checked: ${problem}`)}\n`);
  process.stdout.write(RENDERERS[options.format](paths));
  return problems.length > 0 ? 2 : 0;
}
