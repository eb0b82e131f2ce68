import { unique } from "../../data/collections.ts";
import { isIllustration, snapshotVersionOf } from "../../data/conventions.ts";
import { equal } from "../../data/json.ts";
import type { Installation } from "../../install/installation.ts";
import { formerInstallations } from "../../install/installation.ts";
import type { Manifest } from "../../install/manifest.ts";
import { namesakeOf, siteAt } from "../../install/manifest.ts";
import type { Upgrade } from "../../install/upgrade.ts";
import { CRD_KIND, declaresCrd, isCrd, readCrd } from "../../kubernetes/crd.ts";
import { isBuiltIn } from "../../kubernetes/kinds.ts";
import type { Change } from "../../model/change.ts";
import { defineRule } from "../../model/finding.ts";
import type { Refusing } from "../../model/rule.ts";
import type { Located } from "../../model/stages.ts";
import { located } from "../../model/stages.ts";
import type { Touched } from "../check.ts";
import { defineCheck } from "../check.ts";
import { filesExample, objectExample } from "../examples.ts";
import { lacksType } from "../go/foreign-crds.ts";
import { crdFor, objectionOf } from "../helm/own-objects.ts";

// Does another chart of the repository still render what the CRD takes?

const chart = (name: string): string => `${name}/Chart.yaml: {$chart: {name: ${name}}}`;
const crdUpTo = (maximum: number): string =>
  `operator/templates/crd.yaml: {$field: {type: integer, maximum: ${maximum}}}`;

export const siblingRefused = defineRule({
  id: "policy/sibling-chart-refused",
  level: "blocker",
  title: "Another chart of the repository renders an object that the CRD refuses",
  absolute: true,
  why: "With its default values, that chart can no longer be installed beside the operator.",
  fix: "Change the other chart with the CRD.",
  example: filesExample(
    `${chart("operator")}, ${crdUpTo(10)}, ${chart("instance")}, instance/templates/a.yaml: ${objectExample("example.com/v1", "Widget", "spec: {size: 8}")}`,
    crdUpTo(5),
  ),
  nearMiss: ["maximum: 5", "maximum: 8"],
  task: "internal",
  words: ({ chart: name, reason }: { chart: string } & Refusing, at) =>
    `The chart ${name} renders ${at.subject}, which its CRD now refuses: ${at.path || "it"} ${reason}.`,
});

const isCustom = ({ apiVersion, role }: Manifest): boolean => role === "managed" && !isBuiltIn(apiVersion);

/** A loose copy of another project's CRD may be years behind the one on the cluster. */
const isBorrowed = ({ head, goCodeOf }: Change, { kind }: Installation, crd: Manifest): boolean =>
  kind === "manifests" && goCodeOf !== undefined && lacksType(goCodeOf(head), readCrd(crd).kind);

const crdsOf = (installations: readonly Installation[], change: Change): Manifest[] =>
  installations
    .filter(({ isIllustration }) => !isIllustration)
    .flatMap((one) => one.allOf(CRD_KIND).filter((crd) => isCrd(crd.value) && !isBorrowed(change, one, crd)))
    .filter(({ file }) => snapshotVersionOf(file) === undefined);

/** The kinds whose CRD, or whose objects in a chart, the change edits. */
function kindsInPlay(upgrades: readonly Upgrade[]): { ofCrds: string[]; ofObjects: string[] } {
  const edited = (upgrade: Upgrade): Manifest[] =>
    upgrade.pairs.filter(({ before, after }) => !equal(before.value, after.value)).map(({ after }) => after);
  const inCharts = upgrades
    .filter(({ before, after }) => before && after?.kind === "chart")
    .flatMap((upgrade) => [...edited(upgrade), ...upgrade.added]);
  return {
    ofCrds: unique(
      upgrades
        .flatMap(edited)
        .filter(({ value }) => isCrd(value))
        .map((crd) => readCrd(crd).kind),
    ),
    ofObjects: unique(inCharts.filter(isCustom).map(({ kind }) => kind)),
  };
}

function* refusedSiblings({ change, upgrades, inventory }: Touched): Iterable<Located> {
  const { head, focus, isManifest } = change;
  const { ofCrds, ofObjects } = focus ? { ofCrds: [], ofObjects: [] } : kindsInPlay(upgrades);
  const kinds = [...ofCrds, ...ofObjects];
  if (kinds.length === 0) return;
  const namesKind =
    (some: readonly string[]) =>
    (text: string): boolean =>
      some.some((kind) => text.includes(`kind: ${kind}\n`));
  const paths = head.paths().filter(isManifest);
  const templates =
    ofCrds.length > 0
      ? head.search(
          paths.filter((path) => /(^|\/)templates\//.test(path)),
          (text) => !declaresCrd(text) && namesKind(ofCrds)(text),
        )
      : [];
  const isDefinition = (text: string): boolean => declaresCrd(text) && namesKind(kinds)(text);
  const definitions =
    ofObjects.length + templates.length > 0
      ? head.search(
          paths.filter((path) => /crd/i.test(path)),
          isDefinition,
        )
      : [];
  if (templates.length + definitions.length === 0) return;

  const sides = inventory.load({
    files: unique([...templates, ...definitions, ...change.changed]),
    isWanted: (_file, text) => isDefinition(text),
  });
  const [oldCrds, crds] = [crdsOf(sides.before, change), crdsOf(sides.after, change)];
  const objectionOfAll = (object: Manifest, all: readonly Manifest[]): ReturnType<typeof objectionOf> => {
    const objections = all.filter((crd) => crdFor(object, [crd])).map((crd) => objectionOf(crd, object));
    return objections.every(Boolean) ? objections[0] : undefined;
  };
  for (const [after, before] of formerInstallations(sides)) {
    const objects =
      after.kind === "chart" && !isIllustration(after.file)
        ? after.objects.filter((object) => isCustom(object) && kinds.includes(object.kind))
        : [];
    for (const object of objects.filter((one) => !one.condition && !crdFor(one, after.allOf(CRD_KIND)))) {
      const former = namesakeOf(object, before.allOf(object.kind));
      const objection = objectionOfAll(object, crds);
      if (objection && !(former && objectionOfAll(former, oldCrds)))
        yield located(
          siblingRefused.at(siteAt(object, objection.path, former), { chart: after.name, reason: objection.reason }),
          { owners: after.owner ? [after.owner] : [], foundIn: after.file },
        );
    }
  }
}

export const siblingCharts = defineCheck({ kinds: "all", repository: refusedSiblings });
