// two trees → changed files → findings → releases → gate → report

import { type Config, shipsUnder } from "../config/config.ts";
import { loadConfig } from "../config/load.ts";
import { emptyRunCaches } from "../data/cache.ts";
import { emptyReport, type Report } from "../model/report.ts";
import { changedFiles } from "../tree/changes.ts";
import { isDataFile } from "../tree/paths.ts";
import type { CheckOptions } from "./options.ts";
import type { Sources } from "./sources.ts";

export function filterFor(
  config: Config,
  { isExplicit }: Pick<Sources, "isExplicit">,
): { ships(path: string): boolean; isManifest(path: string): boolean } {
  const ships = isExplicit ? () => true : shipsUnder(config);
  return { ships, isManifest: (path) => isExplicit === true || (isDataFile(path) && ships(path)) };
}

export async function checkSources(sources: Sources, options: CheckOptions): Promise<Report> {
  try {
    const { base, head, mode, configFile, configText } = sources;
    const own = await loadConfig(configFile, configText(head));
    const config = { ...own, labels: sources.labels ?? own.labels };
    // Most pull requests touch no manifest, and end here without loading any rule.
    const isIdle =
      mode === "pr" &&
      changedFiles(base, head, filterFor(config, sources)).length === 0 &&
      configText(base) === configText(head);
    if (isIdle) return emptyReport(mode);
    const { reviewSources } = await import("./sequence.ts");
    return await reviewSources(sources, config, options, (chosen) => filterFor(chosen, sources));
  } finally {
    emptyRunCaches();
  }
}
