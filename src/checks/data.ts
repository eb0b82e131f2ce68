// Objects that hold users' data.

import { get, isEmpty, textAt } from "../data/json.ts";
import { shown } from "../data/words.ts";
import { isKept, type Manifest, siteAt, siteOfRemoved, subjectOf, titleOf } from "../install/manifest.ts";
import { withoutMarks } from "../install/unknown.ts";
import { deletedBy, successorOf, type Upgrade } from "../install/upgrade.ts";
import { WORKLOADS } from "../kubernetes/kinds.ts";
import { quantityOf } from "../kubernetes/quantity.ts";
import type { Finding } from "../model/finding.ts";
import { defineRule } from "../model/rule.ts";
import { defineCheck } from "./check.ts";
import { chartExample, claimExample, filesExample } from "./examples.ts";
import { immutableFieldChanged } from "./immutable/check.ts";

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
  if (isDeleted)
    yield dataLost.at(
      site,
      `${title} ${how}, so helm upgrade deletes it with ${object.kind === "Namespace" ? "all that is in it" : "its data"}.`,
    );
  else if (object.kind !== "Namespace" || isKept(object))
    yield dataLeftBehind.at(site, `${title} ${how}; installed clusters keep it as it is.`);
}

export const data = defineCheck({
  kinds: ["PersistentVolumeClaim", "Namespace", ...WORKLOADS],
  *upgrade(upgrade) {
    for (const object of deletedBy(upgrade))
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
