// helm upgrade never touches crds/, so the chart's own custom resources meet the CRDs that the base installed.

import { type DataPath, objectAt, without } from "../../data/json.ts";
import { appliesCrdsFirst } from "../../install/helm/crd-hook.ts";
import { runsOn, staysAfterInstall } from "../../install/helm/hooks.ts";
import type { Installation } from "../../install/installation.ts";
import { type Manifest, siteAt } from "../../install/manifest.ts";
import { isEditedPair, replacedBy } from "../../install/upgrade.ts";
import { CRD_KIND, isCrd, readCrd, versionNamed } from "../../kubernetes/crd.ts";
import { groupOf, isBuiltIn } from "../../kubernetes/kinds.ts";
import type { Finding } from "../../model/finding.ts";
import { defineRule } from "../../model/finding.ts";
import type { Refusing } from "../../model/rule.ts";
import { Undecided, withinBudget } from "../../schema/budget.ts";
import { asSent, store } from "../../schema/store.ts";
import { validate } from "../../schema/validate.ts";
import { defineCheck } from "../check.ts";
import { chartExample, objectExample } from "../examples.ts";

const widget = (size: string): string =>
  `templates/widget.yaml: ${objectExample("example.com/v1", "Widget", `spec: {size: ${size}}`)}`;
const upTo = (maximum: number): string => `crds/crd.yaml: {$field: {type: integer, maximum: ${maximum}}}`;

export const crdNeverInstalled = defineRule({
  id: "helm/crd-not-installed-on-upgrade",
  level: "warning",
  title: "A CRD is new in crds/",
  why: "helm upgrade never installs what is new in crds/, so the operator may start without its CRD.",
  fix: "Tell users to apply the CRD before they upgrade, or ship it as a template.",
  example: chartExample("values.yaml: {}", upTo(5)),
  nearMiss: ["crds/", "templates/"],
  task: "check-reliance",
  spans: "objects",
  perPlace: ["crd", "chart"],
  words: ({ crd, chart }: { crd: string; chart: string }) =>
    `${crd} is new in the crds/ folder of the chart ${chart}, which helm upgrade never installs.`,
});
export const ownObjectRefused = defineRule({
  id: "helm/own-object-refused",
  level: "blocker",
  title: "The installed CRD refuses the chart's own object",
  why: "The CRD that is on the cluster when Helm applies the chart's own object doesn't take it.",
  fix: "Use only what the installed CRD has for one more release. Otherwise users have to apply the CRDs before they upgrade.",
  example: chartExample(`${upTo(5)}, ${widget("5")}`, `${upTo(10)}, ${widget("10")}`),
  nearMiss: ["size: 10", "size: 4"],
  task: "adapt",
  words: (facts: { absentCrd: string; isOnInstall?: true } | ({ isInCrds: boolean } & Refusing), at) =>
    "absentCrd" in facts
      ? `${at.subject} needs ${facts.absentCrd}, which isn't on the cluster when ${facts.isOnInstall ? "a first install looks up its kind" : "helm upgrade applies it"}.`
      : `${at.subject} is refused by ${facts.isInCrds ? "the CRD that the base installed from crds/" : "its CRD"}: ${at.path || "it"} ${facts.reason}.`,
});

export const crdFor = (object: Manifest, crds: readonly Manifest[]): Manifest | undefined =>
  crds.find(
    (crd) => isCrd(crd.value) && readCrd(crd).kind === object.kind && readCrd(crd).group === groupOf(object.apiVersion),
  );

/** The first thing that a CRD has against an object. Server-side apply also refuses the fields that it would prune. */
export function objectionOf(crd: Manifest, object: Manifest): { path: DataPath; reason: string } | undefined {
  const version = versionNamed(readCrd(crd), object.apiVersion.split("/")[1]);
  if (!version?.served) return { path: ["apiVersion"], reason: "isn't served" };
  const found = withinBudget(() => {
    const pruned: DataPath[] = [];
    const stored = store(version.schema(), asSent(without(objectAt(object.value), ["status"])), pruned);
    return [...pruned.map((path) => ({ path, reason: "isn't declared" })), ...validate(version.schema(), stored)];
  });
  return found instanceof Undecided ? undefined : found.find(({ path }) => !object.unknownAt(...path));
}

function* refusalOf(
  object: Manifest,
  former: Manifest | undefined,
  before: Installation,
  after: Installation,
): Iterable<Finding> {
  const [shipped, installed] = [
    crdFor(object, after.allOf(CRD_KIND)),
    crdFor(object, before.allOf(CRD_KIND).filter(staysAfterInstall)),
  ];
  const isTooEarly =
    object.role === "managed" || runsOn(object, "upgrade", ["pre"]) || shipped?.role === "installed-once";
  // Where the base had objects of the kind and no CRD, its users have the CRD from elsewhere.
  if (shipped && !installed && isTooEarly && shipped.role !== "optional" && before.allOf(object.kind).length === 0)
    return yield ownObjectRefused.at(siteAt(object), { absentCrd: shipped.name });
  // Helm looks up each object's API before any hook runs, so a hook can only help with the schema.
  const isServed = installed && versionNamed(readCrd(installed), object.apiVersion.split("/")[1])?.served;
  const isRefreshed = shipped?.role === "installed-once" && isServed && appliesCrdsFirst(after);
  const judge = shipped?.role === "managed" || isRefreshed ? shipped : installed;
  const objection = judge && objectionOf(judge, object);
  if (!judge || !objection || (former && installed && objectionOf(installed, former))) return;

  yield ownObjectRefused.at(siteAt(object, objection.path, former), {
    isInCrds: judge.role === "installed-once" && !isRefreshed,
    reason: objection.reason,
  });
}

/** An install looks up every object's kind before it applies any, so only crds/ brings a CRD in time. */
function tooEarlyOnInstall(chart: Installation): { object: Manifest; crd: Manifest }[] {
  const crds = chart.allOf(CRD_KIND).filter(({ role }) => role !== "optional");
  const isLate = (crd: Manifest, object: Manifest): boolean =>
    crd.role !== "installed-once" &&
    (object.role === "managed" || (crd.role === "managed" && runsOn(object, "install", ["pre"])));
  return chart.objects.flatMap((object) => {
    const crd = isBuiltIn(object.apiVersion) || object.condition ? undefined : crdFor(object, crds);
    return crd && isLate(crd, object) ? [{ object, crd }] : [];
  });
}

export const ownObjects = defineCheck({
  kinds: "all",
  *upgrade({ before, after, pairs, added, removed }) {
    if (!before || after?.upgradedBy !== "helm") return;
    const newInCrds = added.filter(({ kind, role }) => kind === CRD_KIND && role === "installed-once");
    for (const crd of newInCrds.filter(() => !appliesCrdsFirst(after))) {
      yield crdNeverInstalled.at({ ...siteAt(crd), subject: { name: crd.name } }, { crd: crd.name, chart: after.name });
    }
    const changed = [
      ...pairs.filter(isEditedPair),
      ...added.map((object) => ({ before: replacedBy(object, removed), after: object })),
    ];
    const onUpgrade = changed
      .filter(
        ({ after: object }) =>
          (object.role === "managed" || runsOn(object, "upgrade")) && !isBuiltIn(object.apiVersion),
      )
      .flatMap((pair) => [...refusalOf(pair.after, pair.before, before, after)]);
    yield* onUpgrade;
    const [early] = onUpgrade.length === 0 ? tooEarlyOnInstall(after.fresh ?? after) : [];
    if (early && tooEarlyOnInstall(before).length === 0)
      yield ownObjectRefused.at(siteAt(early.object), {
        absentCrd: early.crd.name,
        isOnInstall: true,
        fix: "Make the object a post-install and post-upgrade hook, or render it only where .Capabilities.APIVersions has its kind.",
      });
  },
});
