// Reads the configuration, and ends early where there is nothing to compare.

import { type Config, DEFAULT_CONFIG } from "../config/config.ts";
import { loadConfig } from "../config/load.ts";
import type { Caches } from "../data/cache.ts";
import { UsageError } from "../data/errors.ts";
import { NO_CHANGED_GO } from "../go/files.ts";
import { emptyReport, type Report } from "../model/report.ts";
import type { Tree } from "../tree/tree.ts";
import { announcedInChange, placedAnnouncements } from "./announced.ts";
import { type ChangedFiles, changedFiles, fileFilter, hasShippedChange } from "./changed-files.ts";
import type { CheckOptions } from "./options.ts";
import type { Sources } from "./sources.ts";

/** The base's configuration only says what the change does to it, so a broken one counts as none. */
export async function trustedConfig({ configFile, configText }: Sources, tree: Tree): Promise<Config> {
  try {
    return await loadConfig(configFile, configText(tree));
  } catch (error) {
    if (error instanceof UsageError) return DEFAULT_CONFIG;
    throw error;
  }
}

const NO_FILES: ChangedFiles = { changed: [], changedUnshipped: [], changedGo: () => NO_CHANGED_GO, submodules: [] };

export async function checkSources(sources: Sources, options: CheckOptions, caches?: Caches): Promise<Report> {
  const { base, head, mode, configFile, configText } = sources;
  const own = await loadConfig(configFile, configText(head));
  const isReconfigured = mode === "pr" && configText(base) !== configText(head);
  const formerConfig = isReconfigured ? await trustedConfig(sources, base) : undefined;
  // A change doesn't get to say how its own breaks are declared.
  const config = { ...own, labels: sources.labels ?? own.labels, declaredBy: (formerConfig ?? own).declaredBy };
  const files = mode === "pr" ? changedFiles(base, head, fileFilter(config, sources.isExplicit)) : NO_FILES;
  // Most pull requests touch no manifest and no declaration, and end here without loading any rule.
  const announcements = mode === "pr" ? announcedInChange(sources, options.description) : [];
  const isUntouched =
    placedAnnouncements(sources, announcements).length === 0 &&
    files.changedUnshipped.length + files.submodules.length === 0 &&
    !hasShippedChange(files);
  if (mode === "pr" && !isReconfigured && !options.objects?.length && isUntouched)
    return { ...emptyReport(mode), notices: sources.notices ?? [] };

  const { reportOn } = await import("./sequence.ts");
  return reportOn({ sources, options, config, formerConfig, files, announcements }, caches);
}
