// The table of `upgate paths`.

import { loadConfig } from "../config/load.ts";
import type { Caches } from "../data/cache.ts";
import { inOwnRun } from "../data/cache.ts";
import { unique } from "../data/collections.ts";
import { UsageError } from "../data/errors.ts";
import { listed } from "../data/words.ts";
import type { CompareOptions } from "../model/change.ts";
import type { Package } from "../model/package.ts";
import { isRepository } from "../model/package.ts";
import type { Located } from "../model/stages.ts";
import type { Checkout, History } from "../release/history.ts";
import { openHistory } from "../release/history.ts";
import type { PathRow, Paths, UpgradePath } from "../release/paths.ts";
import { pathFinder } from "../release/paths.ts";
import type { Project } from "../release/project.ts";
import { packageNamed, releasesBefore } from "../release/release.ts";
import { repositoryPackage } from "../release/repository-version.ts";
import { reasonOf, rollbackOf } from "../release/rollback.ts";
import { openSupplies } from "../supply/supplies.ts";
import { plainOptions } from "./api.ts";
import type { ReleasedTree } from "./between-releases.ts";
import { focusOnPackage, installedOver, releasedTrees, stepsTo } from "./between-releases.ts";
import { fileFilter } from "./changed-files.ts";
import type { CheckOptions } from "./options.ts";
import { projectOf } from "./project.ts";
import { revisionSources } from "./sources.ts";

export interface PathsOptions extends CheckOptions {
  readonly last?: number | undefined;
}

/** The repository, unless it has no tags of its own and one package has. */
function ownerOf({ head, history, packagesIn }: Project, name: string | undefined): Package {
  if (name !== undefined) return packageNamed(packagesIn(), name);
  const tagged =
    history?.releases("").length === 0 ? packagesIn().filter((owner) => history.prefixFor(owner) !== "") : [];
  const names = unique(tagged.map((owner) => owner.name));
  if (names.length > 1)
    throw new UsageError(`Name a package with --package: ${listed(names, 12)} have tags of their own.`);
  return tagged[0] ?? repositoryPackage(head);
}

function upgradeReasons({ direct: { blockers, breaks, doubts } }: UpgradePath<ReleasedTree>): readonly string[] {
  const reasons = (found: readonly Located[]): string[] => unique(found.map(({ finding }) => reasonOf(finding)));
  if (blockers.length > 0) return reasons(blockers);
  return doubts.length > 0 ? doubts : reasons(breaks);
}

function tableOf(project: Project, history: History, compareOptions: CompareOptions, options: PathsOptions): Paths {
  const owner = ownerOf(project, options.package);
  const name = isRepository(owner) ? undefined : owner.name;
  const { version, earlier } = releasesBefore(project, owner);
  const releases = releasedTrees(history, earlier.slice(0, options.last)).filter(({ tree }) =>
    project.counterpart(owner, tree),
  );
  if (releases.length === 0) throw new UsageError("No earlier stable release is tagged, such as v1.2.3.");

  const focus = focusOnPackage([project.head, ...releases.map(({ tree }) => tree)], compareOptions, name);
  const pathFrom = pathFinder(releases, stepsTo(project.head, { ...compareOptions, focus }));
  const { keptByHelm } = project.apiOf(project.head);
  const from = releases.map((release, index): PathRow => {
    options.onProgress?.(`Comparing with ${release.tag.name} (${index + 1} of ${releases.length})`);
    const path = pathFrom(release);
    const rollback = rollbackOf(installedOver(project.head, release.tree, { ...compareOptions, focus }), keptByHelm);
    return {
      version: release.tag.version,
      tag: release.tag.name,
      upgrade: path.upgrade,
      via: path.via.map(({ tag }) => tag.version),
      rollback: rollback.outcome,
      upgradeReasons: upgradeReasons(path),
      rollbackReasons: unique(rollback.reasons),
    };
  });
  return {
    schemaVersion: 1,
    release: version?.replace(/^v/, "") ?? "unreleased",
    from,
    leftOut: earlier.slice(options.last ?? earlier.length).length,
  };
}

export async function pathsOf(options: PathsOptions): Promise<{ paths: Paths; problems: readonly string[] }> {
  const sources = revisionSources({ ...options, mode: "release" });
  const config = await loadConfig(sources.configFile, sources.configText(sources.head));
  const [history, filter] = [openHistory(sources.checkout as Checkout), fileFilter(config)];
  const fetching = options.fetch
    ? { base: sources.head, hosts: config.fetchHosts, onProgress: options.onProgress }
    : undefined;
  const supplies = openSupplies({
    history: () => history,
    ships: filter.ships,
    charts: options.charts ?? [],
    fetching,
  });
  const compareOptions = {
    ...plainOptions(filter),
    supplies,
    clusters: { base: config.kubernetes, head: config.kubernetes },
  };
  const project = projectOf(sources, history, config, filter);
  const caches: Caches = new Map();
  const paths = await supplies.serve(async () =>
    inOwnRun(() => tableOf(project, history, compareOptions, options), caches),
  );
  return { paths, problems: [...history.problems(), ...supplies.failures().map(({ reason }) => reason)] };
}
