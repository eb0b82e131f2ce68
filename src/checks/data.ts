// Objects that hold users' data.

import { missingFrom } from "../data/collections.ts";
import type { Json } from "../data/json.ts";
import { get, isEmpty, textAt } from "../data/json.ts";
import { shown } from "../data/words.ts";
import { isDeletedByUpgrade, staysAfterInstall } from "../install/helm/hooks.ts";
import { isKept, type Manifest, namesakeOf, siteAt, siteOfRemoved, subjectOf, titleOf } from "../install/manifest.ts";
import type { ObjectPair } from "../install/upgrade.ts";
import { deletedBy, successorOf, type Upgrade } from "../install/upgrade.ts";
import { WORKLOADS } from "../kubernetes/kinds.ts";
import { quantityOf } from "../kubernetes/quantity.ts";
import type { Finding } from "../model/finding.ts";
import { defineRule } from "../model/finding.ts";
import type { Where } from "../model/rule.ts";
import { defineCheck } from "./check.ts";
import { chartExample, claimExample, filesExample } from "./examples.ts";
import { immutableFieldChanged } from "./immutable/check.ts";
import { objectUndecided } from "./undecided.ts";

const KEEP = "annotations: {helm.sh/resource-policy: keep}";

type Departure = "becomes a hook" | "is only rendered on a first install" | "moves to another namespace" | "is removed";
type DataLoss =
  | { readonly how: Departure | "is now a hook that runs on an upgrade"; readonly isKept?: boolean }
  /** `namespace` is the successor's, where it has the same name. */
  | { readonly successor: string; readonly namespace: string | undefined };

function dataLossWords(loss: DataLoss, at: Where): string {
  if ("successor" in loss)
    return `${at.subject} gives way to ${loss.successor}${loss.namespace === undefined ? "" : ` in ${loss.namespace}`}, whose pods start on empty volumes.`;
  const contents = at.kind === "Namespace" ? "all that is in it" : "its data";
  return `${at.subject} ${loss.how}, so helm upgrade deletes it with ${contents}${loss.isKept ? ", whatever its resource policy" : ""}.`;
}

export const dataLost = defineRule({
  id: "kubernetes/data-lost",
  level: "breaking",
  title: "The upgrade deletes or abandons data",
  why: "The upgrade deletes the data, or starts the pods on empty volumes.",
  fix: "Keep the object and its name. In a chart, first release it with helm.sh/resource-policy: keep.",
  example: chartExample(`templates/claim.yaml: ${claimExample()}`, "templates/claim.yaml: null"),
  nearMiss: ["null", `null, templates/data.yaml: ${claimExample()}`],
  task: "back-up",
  words: dataLossWords,
});
export const dataLeftBehind = defineRule({
  id: "kubernetes/data-left-behind",
  level: "warning",
  title: "Data stays on the cluster with nothing to look after it",
  why: "The data stays on the cluster, and nothing that is installed looks after it any more.",
  fix: "Tell users whether they still need it.",
  example: chartExample(`templates/claim.yaml: ${claimExample("1Gi", KEEP)}`, "templates/claim.yaml: null"),
  nearMiss: ["null", `null, templates/data.yaml: ${claimExample("1Gi", KEEP)}`],
  task: "check-reliance",
  words: ({ how }: { how: Departure | "is removed, and its claims stay" }, at) =>
    how === "is removed, and its claims stay"
      ? `${at.subject} ${how}.`
      : `${at.subject} ${how}; installed clusters keep it as it is.`,
});
export const claimGrows = defineRule({
  id: "kubernetes/claim-resized",
  level: "warning",
  title: "A claim grows, or names a class",
  why: "A claim only grows where its storage class allows expansion, and only gets a class where the cluster gave it none.",
  fix: "Keep the claim as it was, or tell users what their storage has to allow.",
  example: filesExample(`claim.yaml: ${claimExample()}`, `claim.yaml: ${claimExample("2Gi")}`),
  nearMiss: ["2Gi", "1024Mi"],
  task: "check-reliance",
  words: (facts: { was: Json | undefined; now: Json | undefined } | { className: string }, at) =>
    "className" in facts
      ? `${at.subject} now names the class ${shown(facts.className)}, which is refused where the cluster gave it another.`
      : `${at.subject} grows from ${facts.was} to ${facts.now}.`,
});

const SIZE = ["spec", "resources", "requests", "storage"];
const CLASS = ["spec", "storageClassName"];

function departureOf(object: Manifest, onInstall: Manifest | undefined): Departure {
  if (!onInstall) return "is removed";
  return onInstall.namespace === object.namespace
    ? "is only rendered on a first install"
    : "moves to another namespace";
}

function* removedData(object: Manifest, upgrade: Upgrade): Iterable<Finding> {
  const hook = upgrade.pairs.find(({ before }) => before === object)?.after;
  const onInstall = namesakeOf(object, upgrade.after?.fresh?.allOf(object.kind) ?? []);
  const site = hook || onInstall ? siteAt(hook ?? onInstall ?? object) : siteOfRemoved(object);
  if (object.kind === "StatefulSet") {
    const successor = successorOf(object, upgrade);
    if (isEmpty(get(object.value, "spec", "volumeClaimTemplates"))) return;
    if (!successor) return yield dataLeftBehind.at(site, { how: "is removed, and its claims stay" });
    const namespace = successor.name === object.name ? successor.namespace : undefined;
    return yield dataLost.at(
      { ...siteAt(successor), subject: subjectOf(object) },
      { successor: titleOf(successor), namespace },
    );
  }
  const how = hook ? "becomes a hook" : departureOf(object, onInstall);
  const isDeleted = upgrade.after?.upgradedBy === "helm" && !isKept(object);
  if (isDeleted) yield dataLost.at(site, { how });
  else if (object.kind !== "Namespace" || isKept(object)) yield dataLeftBehind.at(site, { how });
}

const HOLDS_DATA = ["PersistentVolumeClaim", "Namespace"];

function* keptData({ before, after }: ObjectPair): Iterable<Finding> {
  if (staysAfterInstall(before) && isDeletedByUpgrade(after) && !isDeletedByUpgrade(before)) {
    const site = { ...siteAt(after), place: after.place("metadata", "annotations", "helm.sh/hook") };
    yield dataLost.at(site, {
      how: "is now a hook that runs on an upgrade",
      isKept: isKept(after),
      fix: "Don't run it as a hook of an upgrade: Helm deletes a hook to make it anew.",
    });
  } else if (after.condition && !before.condition && after.role === "managed" && !isKept(before))
    yield objectUndecided.at(siteAt(after), {
      about: "new condition",
      construct: after.condition.construct,
      fix: "Check by hand that an upgrade still renders it, or first release it with helm.sh/resource-policy: keep.",
    });
}

export const data = defineCheck({
  kinds: [...HOLDS_DATA, ...WORKLOADS],
  *upgrade(upgrade) {
    const kept = upgrade.pairs.filter(({ after }) => HOLDS_DATA.includes(after.kind));
    for (const pair of kept) yield* keptData(pair);
    const remade = kept.filter(({ after }) => isDeletedByUpgrade(after)).map(({ before }) => before);
    for (const object of missingFrom(remade, deletedBy(upgrade)))
      if (object.kind !== "Deployment" && object.kind !== "DaemonSet") yield* removedData(object, upgrade);
  },
});

export const claims = defineCheck({
  kinds: ["PersistentVolumeClaim"],
  *objects(before, after) {
    if (after.role !== "managed") return;
    const [was, now] = [before, after].map(({ value }) => get(value, ...SIZE));
    const growth = (quantityOf(now) ?? Number.NaN) - (quantityOf(was) ?? Number.NaN);
    if (growth > 0) yield claimGrows.at(siteAt(after, SIZE, before), { was, now });
    if (growth < 0)
      yield immutableFieldChanged.at(siteAt(after, SIZE, before), { how: "shrink", was, now, fix: "Keep the size." });
    const named = textAt(after.value, ...CLASS);
    if (named !== undefined && textAt(before.value, ...CLASS) === undefined)
      yield claimGrows.at(siteAt(after, CLASS, before), { className: named });
  },
});
