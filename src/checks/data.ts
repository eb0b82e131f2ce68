// Objects that hold users' data.

import { missingFrom } from "../data/collections.ts";
import { get, isEmpty, textAt } from "../data/json.ts";
import { shown } from "../data/words.ts";
import { isDeletedByUpgrade, staysAfterInstall } from "../install/helm/hooks.ts";
import { isKept, type Manifest, siteAt, siteOfRemoved, subjectOf, titleOf } from "../install/manifest.ts";
import { withoutMarks } from "../install/unknown.ts";
import type { ObjectPair } from "../install/upgrade.ts";
import { deletedBy, successorOf, type Upgrade } from "../install/upgrade.ts";
import { WORKLOADS } from "../kubernetes/kinds.ts";
import { quantityOf } from "../kubernetes/quantity.ts";
import type { Finding } from "../model/finding.ts";
import { defineRule } from "../model/rule.ts";
import { defineCheck } from "./check.ts";
import { chartExample, claimExample, filesExample } from "./examples.ts";
import { immutableFieldChanged, objectUndecided } from "./immutable/check.ts";

const KEEP = "annotations: {helm.sh/resource-policy: keep}";

export const dataLost = defineRule({
  id: "kubernetes/data-lost",
  level: "breaking",
  why: "The upgrade deletes the data, or starts the pods on empty volumes.",
  fix: "Keep the object and its name. In a chart, first release it with helm.sh/resource-policy: keep.",
  example: chartExample(`templates/claim.yaml: ${claimExample()}`, "templates/claim.yaml: null"),
});
export const dataLeftBehind = defineRule({
  id: "kubernetes/data-left-behind",
  level: "warning",
  why: "The data stays on the cluster, and nothing that is installed looks after it any more.",
  fix: "Tell users whether they still need it.",
  example: chartExample(`templates/claim.yaml: ${claimExample("1Gi", KEEP)}`, "templates/claim.yaml: null"),
});
export const claimGrows = defineRule({
  id: "kubernetes/claim-resized",
  level: "warning",
  why: "A claim only grows where its storage class allows expansion, and only gets a class where the cluster gave it none.",
  fix: "Keep the claim as it was, or tell users what their storage has to allow.",
  example: filesExample(`claim.yaml: ${claimExample()}`, `claim.yaml: ${claimExample("2Gi")}`),
});

const SIZE = ["spec", "resources", "requests", "storage"];
const CLASS = ["spec", "storageClassName"];

function* removedData(object: Manifest, upgrade: Upgrade): Iterable<Finding> {
  const hook = upgrade.pairs.find(({ before }) => before === object)?.after;
  const onInstall = upgrade.after?.fresh?.allOf(object.kind).find(({ name }) => name === object.name);
  const [title, site] = [
    titleOf(object),
    hook || onInstall ? siteAt(hook ?? onInstall ?? object) : siteOfRemoved(object),
  ];
  if (object.kind === "StatefulSet") {
    const successor = successorOf(object, upgrade);
    if (isEmpty(get(object.value, "spec", "volumeClaimTemplates"))) return;
    if (!successor) return yield dataLeftBehind.at(site, `${title} is removed, and its claims stay.`);
    const message = `${title} gives way to ${titleOf(successor)}${successor.name === object.name ? ` in ${successor.namespace}` : ""}, whose pods start on empty volumes.`;
    return yield dataLost.at({ ...siteAt(successor), subject: subjectOf(object) }, message);
  }
  const how = hook ? "becomes a hook" : onInstall ? "is only rendered on a first install" : "is removed";
  const isDeleted = upgrade.after?.upgradedBy === "helm" && !isKept(object);
  if (isDeleted) yield dataLost.at(site, `${title} ${how}, so helm upgrade deletes it with ${contentsOf(object)}.`);
  else if (object.kind !== "Namespace" || isKept(object))
    yield dataLeftBehind.at(site, `${title} ${how}; installed clusters keep it as it is.`);
}

const HOLDS_DATA = ["PersistentVolumeClaim", "Namespace"];
const contentsOf = ({ kind }: Manifest): string => (kind === "Namespace" ? "all that is in it" : "its data");

function* keptData({ before, after }: ObjectPair): Iterable<Finding> {
  if (staysAfterInstall(before) && isDeletedByUpgrade(after) && !isDeletedByUpgrade(before)) {
    const site = { ...siteAt(after), place: after.place("metadata", "annotations", "helm.sh/hook") };
    const despite = isKept(after) ? ", whatever its resource policy" : "";
    yield dataLost.at(
      site,
      `${titleOf(after)} is now a hook that runs on an upgrade, so helm upgrade deletes it with ${contentsOf(after)}${despite}.`,
      { fix: "Don't run it as a hook of an upgrade: Helm deletes a hook to make it anew." },
    );
  } else if (after.condition && !before.condition && after.role === "managed" && !isKept(before))
    yield objectUndecided.at(
      siteAt(after),
      `${titleOf(after)} now depends on ${after.condition.construct}. Where that leaves it out, helm upgrade deletes it with ${contentsOf(after)}.`,
      {
        fix: "Check by hand that an upgrade still renders it, or first release it with helm.sh/resource-policy: keep.",
      },
    );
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
    if (growth > 0) yield claimGrows.at(siteAt(after, SIZE, before), `${titleOf(after)} grows from ${was} to ${now}.`);
    if (growth < 0)
      yield immutableFieldChanged.at(
        siteAt(after, SIZE, before),
        `${titleOf(after)} shrinks from ${was} to ${now}, and a claim can't.`,
        { fix: "Keep the size." },
      );
    const named = textAt(after.value, ...CLASS);
    if (named !== undefined && textAt(before.value, ...CLASS) === undefined)
      yield claimGrows.at(
        siteAt(after, CLASS, before),
        `${titleOf(after)} now names the class ${withoutMarks(shown(named))}, which is refused where the cluster gave it another.`,
      );
  },
});
