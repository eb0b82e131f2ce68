// Rules on how the packages of one repository stand to each other.
import { groupBy, keyed } from "../../data/collections.ts";
import { get, textAt } from "../../data/json.ts";
import { compareVersions } from "../../data/version.ts";
import type { Finding } from "../../model/finding.ts";
import { resolveIn } from "../../tree/paths.ts";
import type { GraphNode, UpgradeGraph } from "../graph/model.ts";
import { type KudoPackage, type Named, objectNameOf, ownerOf } from "./package.ts";
import * as rules from "./rules.ts";

/** KUDO's order: by appVersion, then by operatorVersion. */
const inOrder = (packages: readonly KudoPackage[]): KudoPackage[] =>
  packages.toSorted((a, b) => compareVersions(a.appVersion, b.appVersion) || compareVersions(a.version, b.version));

const dependenciesOf = ({ tasks }: KudoPackage): Named[] =>
  tasks.filter(({ value }) => get(value, "kind") === "KudoOperator");

/** Each pin is an exact match, and one that is left out matches any. */
function resolved(from: KudoPackage, { value }: Named, packages: readonly KudoPackage[]): KudoPackage | undefined {
  const [name = "", version, appVersion] = ["package", "operatorVersion", "appVersion"].map(
    (key) => textAt(value, "spec", key) || undefined,
  );
  if (name.startsWith(".")) return packages.find(({ folder }) => folder === resolveIn(from.folder, name));
  return inOrder(packages).findLast(
    (other) =>
      other.name === name &&
      (version ?? other.version) === other.version &&
      (appVersion ?? other.appVersion) === other.appVersion,
  );
}

function cycleThrough(start: KudoPackage, packages: readonly KudoPackage[]): KudoPackage[] | undefined {
  const trails = new Map([[start, [start]]]);
  for (const [at, trail] of trails) {
    for (const next of dependenciesOf(at).flatMap((task) => resolved(at, task, packages) ?? [])) {
      if (next === start) return trail;
      if (!trails.has(next)) trails.set(next, [...trail, next]);
    }
  }
  return undefined;
}

/** `isTouched` picks the package to point at, where several are involved. */
export function* repositoryFaults(
  packages: readonly KudoPackage[],
  isTouched: (kudo: KudoPackage) => boolean,
): Iterable<Finding> {
  for (const [name, alike] of groupBy(packages, objectNameOf)) {
    const site = { subject: { name: alike[0].name }, place: ownerOf(alike.findLast(isTouched) ?? alike[0]).place };
    if (alike.length > 1) yield rules.nameCollision.at(site, { folders: alike.map(({ folder }) => folder), name });
  }
  const reported = new Set<KudoPackage>();
  for (const kudo of packages.toSorted((a, b) => Number(isTouched(b)) - Number(isTouched(a)))) {
    const cycle = reported.has(kudo) ? undefined : cycleThrough(kudo, packages);
    const names = (cycle ?? []).map(({ name }) => name).sort();
    for (const member of cycle ?? []) reported.add(member);
    if (cycle)
      yield rules.dependencyCycle.at(
        { subject: { name: names[0] ?? "" }, place: (dependenciesOf(kudo)[0] as Named).place("spec", "package") },
        { packages: names },
      );
    for (const task of dependenciesOf(kudo)) {
      const pins = ["operatorVersion", "appVersion"].flatMap((key) =>
        textAt(task.value, "spec", key) ? [`${key} ${textAt(task.value, "spec", key)}`] : [],
      );
      if (pins.length === 0 || resolved(kudo, task, packages)) continue;
      yield rules.dependencyMissing.at(
        { subject: { name: kudo.name }, place: task.place("spec") },
        { dependency: textAt(task.value, "spec", "package"), pins },
      );
    }
  }
}

/** The versions of one operator. `kudo upgrade` goes to any higher operatorVersion. */
export function graphOf(packages: readonly KudoPackage[]): UpgradeGraph {
  const sorted = inOrder(packages);
  const nodeOf = (kudo: KudoPackage): GraphNode => ({
    name: objectNameOf(kudo),
    version: kudo.appVersion && sorted.length > 1 ? `${kudo.version}+app.${kudo.appVersion}` : kudo.version,
    place: ownerOf(kudo).place,
  });
  const nodes = keyed(sorted.map(nodeOf));
  const ways = sorted.toReversed().flatMap((to) =>
    sorted
      .slice(0, sorted.indexOf(to))
      .filter((from) => compareVersions(from.version, to.version) < 0)
      .map((from) => ({
        to: objectNameOf(to),
        from: objectNameOf(from),
        kind: "upgrade",
        grade: "open" as const,
        place: ownerOf(to).place,
      })),
  );
  const newest = sorted.at(-1) as KudoPackage;
  const { name } = newest;
  const place = newest.operator.place("name");
  const channel = { name, place, members: [...nodes.keys()], head: objectNameOf(newest), ways };
  return {
    name,
    place,
    nodes,
    channels: keyed([channel]),
    resolver: { needsMembership: false, advise: () => rules.upgradeRefused.fix },
  };
}
