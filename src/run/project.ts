// What release policy looks up in the trees.

import type { Config } from "../config/config.ts";
import { versioningOf } from "../config/config.ts";
import { perObject } from "../data/cache.ts";
import { unique } from "../data/collections.ts";
import { chartPublishing } from "../install/helm/layout.ts";
import type { FileFilter } from "../model/change.ts";
import type { History } from "../release/history.ts";
import type { Project } from "../release/project.ts";
import type { Tree } from "../tree/tree.ts";
import { apiOf } from "./api.ts";
import { changedFiles, hasShippedChange } from "./changed-files.ts";
import { counterpartOf, packagesIn } from "./packages.ts";
import type { Sources } from "./sources.ts";

export function projectOf(
  sources: Sources,
  history: History | undefined,
  config: Config,
  options: FileFilter,
): Project {
  const { base, head } = sources;
  return {
    base,
    head,
    history,
    skew: config.skew,
    versioning: versioningOf(config),
    packagesIn: (files) => packagesIn(head, files ?? head.paths().filter(options.ships)),
    packagesHolding: (files) => packagesIn(head, unique(files.flatMap((file) => chartPublishing(head, file) ?? []))),
    counterpart: (owner, tree) => counterpartOf(owner, tree, options),
    isSameAsBase: perObject((tree: Tree) => !hasShippedChange(changedFiles(tree, base, options))),

    apiOf: perObject((tree: Tree) => apiOf(tree, options)),
  };
}
