// What the assessments of a pull request and of a release both need to know about the head and its past.

import { remember } from "../data/cache.ts";
import type { Finding, Package } from "../model/rule.ts";
import { type Comparison, compareTrees, packagesIn, type Terms } from "../run/compare.ts";
import { folderOf, nameOf } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";
import type { History } from "./history.ts";
import type { Skew } from "./skew.ts";
import type { Tag } from "./tags.ts";
import { answering, keyOf, repositoryPackage, type Standing, standingOf } from "./versions.ts";

export interface Circumstances {
  readonly base: Tree;
  readonly head: Tree;
  readonly history: History | undefined;
  readonly isRelease: boolean;
  readonly terms: Terms;
  readonly skew: Skew | undefined;
  /** The terms for a comparison with a release, whose configuration may have claimed other clusters. */
  termsSince(release: Tree): Terms;
}

/** The findings of a check, with what the gate needs to know about versions. */
export interface Assessment extends Comparison {
  readonly standings: readonly Standing[];
  answering(finding: Finding): Standing[];
  /** Everything since the last release; undefined if that is what `findings` already is. */
  sinceRelease(): Promise<readonly Finding[]>;
}

export interface Timeline {
  readonly repository: Package;
  standingFor(owner: Package): Standing;
  answering(finding: Finding): Standing[];
  since(release: Tag, onlyCrds?: ReadonlySet<string>): Promise<Comparison>;
}

function counterpart(owner: Package, tree: Tree, ships: (path: string) => boolean): Package | undefined {
  if (owner.kind === "repository") return repositoryPackage(tree);
  const { file } = owner.place();
  const inPlace = tree.id(file) ? packagesIn(tree, [file])[0] : undefined;
  const elsewhere = (): Package[] =>
    packagesIn(
      tree,
      tree.paths().filter((path) => nameOf(path) === nameOf(file) && folderOf(path) !== folderOf(file) && ships(path)),
    );
  // KUDO packages in separate folders are separate lines.
  return inPlace ?? (owner.kind === "kudo" ? undefined : elsewhere().find((other) => keyOf(other) === keyOf(owner)));
}

export function timelineOf(circumstances: Circumstances, baselineOf?: (owner: Package) => Tag | undefined): Timeline {
  const { head, history, terms } = circumstances;
  const repository = repositoryPackage(head);
  const standings = new Map<string, Standing>();
  const comparisons = new Map<string, Promise<Comparison>>();
  const sources = {
    ...circumstances,
    counterpart: (owner: Package, tree: Tree) => counterpart(owner, tree, terms.ships),
  };
  const standingFor = (owner: Package): Standing =>
    remember(standings, `${keyOf(owner)} ${owner.version}`, () => standingOf(owner, sources, baselineOf?.(owner)));
  return {
    repository,
    standingFor,
    answering: (finding) => answering(finding, standingFor, repository),
    since(release, onlyCrds) {
      const tree = history?.treeOf(release) as Tree;
      return (
        comparisons.get(release.commit) ??
        remember(comparisons, onlyCrds ? `${release.commit} some` : release.commit, () =>
          compareTrees(tree, head, { ...circumstances.termsSince(tree), onlyCrds }),
        )
      );
    },
  };
}
