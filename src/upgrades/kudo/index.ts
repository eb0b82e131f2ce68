import { groupBy, unique } from "../../data/collections.ts";
import { Unreadable } from "../../data/errors.ts";
import type { Change } from "../../model/change.ts";
import type { Checked, Outcome } from "../../model/comparison.ts";
import type { Finding } from "../../model/finding.ts";
import { newSince } from "../../model/identity.ts";
import { located } from "../../model/stages.ts";
import { foldersAbove, inside, isUnder } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Ecosystem } from "../ecosystem.ts";
import { compareGraphs } from "../graph/compare.ts";
import { pruned } from "../graph/rules.ts";
import { type KudoPackage, kudoFoldersIn, objectNameOf, ownerOf, readPackage } from "./package.ts";
import { graphOf, repositoryFaults } from "./repository.ts";
import { invalidPackage } from "./rules.ts";
import { comparePackages } from "./upgrade.ts";
import { verify } from "./verify.ts";

/** `known` are folders that were packages, and stay so for as long as they have an operator.yaml, however mangled. */
function readAll(
  tree: Tree,
  files: readonly string[],
  known: readonly string[] = [],
): { packages: KudoPackage[]; broken: Unreadable[] } {
  const folders = unique([
    ...kudoFoldersIn(tree, files),
    ...known.filter((folder) => tree.id(inside(folder, "operator.yaml"))),
  ]);
  tree.preload(folders.map((folder) => inside(folder, "params.yaml")));
  const read = folders.map((folder) => readPackage(tree, folder));
  return {
    packages: read.filter((item): item is KudoPackage => !(item instanceof Unreadable)),
    broken: read.filter((item) => item instanceof Unreadable),
  };
}

const malformed = (error: Unreadable): Finding =>
  invalidPackage.at(
    { subject: { name: error.file }, place: () => error },
    { reason: `${error.file} is ${error.message}` },
  );

const checkedOf = ({ name, operator }: KudoPackage): Checked => ({ kind: "kudo", name, file: operator.file });

const operatorFilesAbove = (paths: readonly string[]): string[] =>
  unique(paths.flatMap(foldersAbove)).map((folder) => inside(folder, "operator.yaml"));

function* compare(change: Change): Iterable<Outcome> {
  const { base, head, changed, ships } = change;
  if ([base, head].every((tree) => kudoFoldersIn(tree, operatorFilesAbove(changed)).length === 0)) return;
  const before = readAll(base, base.paths().filter(ships));
  const after = readAll(
    head,
    head.paths().filter(ships),
    before.packages.map(({ folder }) => folder),
  );
  const isTouched = ({ folder }: KudoPackage): boolean => changed.some((path) => isUnder(folder, path));
  const gone = new Set(before.packages.filter(({ folder }) => !head.id(inside(folder, "operator.yaml"))));
  const findings = [
    ...newSince(before.broken.map(malformed), after.broken.map(malformed)),
    ...newSince(repositoryFaults(before.packages, isTouched), repositoryFaults(after.packages, isTouched)),
  ];
  yield { findings };
  for (const current of after.packages.filter(isTouched)) {
    const moved = [...gone].filter(({ name }) => name === current.name);
    const old =
      before.packages.find(({ folder }) => folder === current.folder) ??
      moved.find((other) => objectNameOf(other) === objectNameOf(current)) ??
      moved.at(-1);
    const owners = [ownerOf(current)];
    const own = [...newSince(old ? verify(old) : [], verify(current)), ...(old ? comparePackages(old, current) : [])];
    const isNewVersion = old && objectNameOf(old) !== objectNameOf(current);
    yield {
      findings: own.map((finding) => located(finding, { owners })),
      checked: [checkedOf(current)],
      touched: owners,
      hasChanges: true,
      pictures: isNewVersion ? compareGraphs(graphOf([old]), graphOf([old, current]), []).pictures : [],
    };
    if (old) gone.delete(old);
  }
  for (const old of gone) {
    const remains = after.packages.some(({ name }) => name === old.name);
    const site = { subject: { name: old.name }, place: ownerOf(old).place, gone: true };
    yield remains
      ? {
          findings: [
            pruned.at(site, { versions: [objectNameOf(old)], names: [objectNameOf(old)], hasNoChannels: true }),
          ],
        }
      : compareGraphs(graphOf([old]), undefined, []);
    yield { checked: [checkedOf(old)] };
  }
}

export const kudo: Ecosystem = {
  compare,
  survey(tree, files) {
    const { packages, broken } = readAll(tree, files);
    const graphs = [...groupBy(packages, ({ name }) => name).values()].map(graphOf);
    return {
      graphs,
      findings: [
        ...broken.map(malformed),
        ...packages.flatMap((found) => [...verify(found)]),
        ...repositoryFaults(packages, () => false),
      ],
    };
  },
  packagesIn: (tree, files) => readAll(tree, files).packages.map(ownerOf),
};
