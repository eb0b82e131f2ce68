// An update is merged with the stored object, so what the server or a controller put there can stand in its way.
import type { DataPath, Json, JsonObject } from "../../data/json.ts";
import { entriesOf, get, isEmpty, listAt, objectAt, withValueAt } from "../../data/json.ts";
import type { Manifest } from "../../install/manifest.ts";
import { siteAt } from "../../install/manifest.ts";
import { hasMark } from "../../install/unknown.ts";
import { CRD_KIND } from "../../kubernetes/crd.ts";
import { isBuiltIn } from "../../kubernetes/kinds.ts";
import type { Finding } from "../../model/finding.ts";
import { defineRule } from "../../model/finding.ts";
import type { NoFacts } from "../../model/rule.ts";
import { defineCheck } from "../check.ts";
import { chartExample, filesExample, objectExample } from "../examples.ts";

export const recreateRefused = defineRule({
  id: "helm/strategy-switch-refused",
  level: "blocker",
  title: "A Deployment switches to Recreate under Helm 4",
  why: "Helm 4 applies server-side, which keeps the rollingUpdate that the server filled in. That is refused beside Recreate.",
  fix: "Give the Deployment a new name, or first release it with maxSurge and maxUnavailable spelt out.",
  example: chartExample(
    "templates/a.yaml: {$deployment: {}}",
    "templates/a.yaml: {$deployment: {spec: {strategy: {type: Recreate}}}}",
  ),
  nearMiss: ["{spec:", "{metadata: {name: manager}, spec:"],
  task: "adapt",
  words: (_facts: NoFacts, at) =>
    `The strategy of ${at.subject} switches to Recreate, which Helm 4 can't apply over the default one.`,
});

export const keptFieldRefused = defineRule({
  id: "kubernetes/kept-field-refused",
  level: "blocker",
  title: "The server keeps a field that the update can't have",
  why: "An update is merged with the stored object. A field that the server filled in, or that it keeps, stays, and the result is refused.",
  fix: "Give the object a new name. Otherwise users have to delete it before they upgrade.",
  example: filesExample(
    "service.yaml: {$service: {spec: {clusterIP: None}}}",
    "service.yaml: {$service: {spec: {type: NodePort}}}",
  ),
  nearMiss: ["NodePort", "ClusterIP"],
  task: "recreate",
  words: ({ kept, now }: { kept: string; now: Json | undefined }, at) =>
    `${at.path} of ${at.subject} is now ${now}. The server keeps ${kept} from the installed object, and refuses the two together.`,
});

const aggregated = (rules = ""): string =>
  `templates/role.yaml: ${objectExample("rbac.authorization.k8s.io/v1", "ClusterRole", `aggregationRule: {clusterRoleSelectors: [{matchLabels: {a: b}}]}, ${rules}`)}`;

export const fieldOfAnother = defineRule({
  id: "helm/field-conflict",
  level: "blocker",
  title: "A chart writes a field that a controller owns",
  why: "Helm 4 applies server-side, and stops at a conflict where another manager has written the field since.",
  fix: "Leave the field out of the template.",
  example: chartExample(aggregated(), aggregated("rules: []")),
  nearMiss: ["rules: []", "rules: null"],
  task: "adapt",
  words: ({ manager, isNew }: { manager: string; isNew: boolean }, at) =>
    `${at.subject} writes ${at.path}, which ${manager} owns, so ${isNew ? "the upgrade after this one" : "helm upgrade"} ends in a conflict.`,
  levelFor: ({ isNew }) => (isNew ? "warning" : undefined),
});

/** kubectl deletes a field that is written as null. To server-side apply that is only a field with no value. */
function keepsRollingUpdate(old: JsonObject, now: JsonObject, isHelm: boolean): boolean {
  return isEmpty(old.rollingUpdate) && (now.rollingUpdate === undefined || (isHelm && now.rollingUpdate === null));
}

function* keptDefaults(before: Manifest, after: Manifest, isHelm: boolean): Iterable<Finding> {
  const at = ["spec", after.kind === "Deployment" ? "strategy" : "updateStrategy"];
  const [old, now] = [objectAt(before.value, ...at), objectAt(after.value, ...at)];
  if (before.unknownAt(...at) || !keepsRollingUpdate(old, now, isHelm)) return;
  const site = siteAt(after, [...at, "type"], before);
  if (after.kind === "Deployment" && isHelm && old.type !== "Recreate" && now.type === "Recreate")
    yield recreateRefused.at(site, {});
  // The server only fills it in for a StatefulSet that names no type.
  if (after.kind === "StatefulSet" && !old.type && now.type === "OnDelete")
    yield keptFieldRefused.at(site, {
      kept: "the default rollingUpdate",
      now: now.type,
      fix: isHelm ? "First release it with rollingUpdate.partition spelt out." : "Write rollingUpdate: null beside it.",
    });
}

function* keptAddress(before: Manifest, after: Manifest): Iterable<Finding> {
  const { type, clusterIP } = objectAt(after.value, "spec");
  if (
    get(before.value, "spec", "clusterIP") === "None" &&
    !clusterIP &&
    (type === "NodePort" || type === "LoadBalancer")
  )
    yield keptFieldRefused.at(siteAt(after, ["spec", "type"], before), { kept: "clusterIP: None", now: type });
}

export const keptFields = defineCheck({
  kinds: ["Deployment", "StatefulSet", "Service"],
  *objects(before, after, upgrade) {
    const tool = upgrade.after?.upgradedBy;
    if (before.role !== "managed" || after.role !== "managed" || !isBuiltIn(after.apiVersion)) return;
    if (after.kind === "Service") yield* keptAddress(before, after);
    // OLM replaces a workload whole.
    else if (tool !== "olm") yield* keptDefaults(before, after, tool === "helm");
  },
});

const INJECTORS: readonly (readonly [annotation: RegExp, manager: string])[] = [
  [/^cert-manager\.io\/inject-(ca-from|apiserver-ca)/, "cert-manager's injector"],
  [/^service\.beta\.openshift\.io\/inject-cabundle$/, "OpenShift's service CA"],
];

/** The fields that an object writes although it asks a controller to. */
function contestedFields({ kind, value }: Manifest): { path: DataPath; manager: string }[] {
  const annotations = entriesOf(get(value, "metadata", "annotations"));
  const [, injector] =
    INJECTORS.find(([pattern]) => annotations.some(([key, text]) => pattern.test(key) && text)) ?? [];
  const bundles = [
    ...listAt(value, "webhooks").map((_, index) => ["webhooks", index, "clientConfig", "caBundle"]),
    ["spec", "conversion", "webhook", "clientConfig", "caBundle"],
    ["spec", "caBundle"],
  ];
  const fields = [
    ...(kind === "ClusterRole" && get(value, "aggregationRule")
      ? [{ path: ["rules"], manager: "the aggregation controller" }]
      : []),
    ...(injector ? bundles.map((path) => ({ path, manager: injector })) : []),
  ];
  return fields.filter(({ path }) => (get(value, ...path) ?? undefined) !== undefined && !hasMark(get(value, ...path)));
}

export const contested = defineCheck({
  kinds: ["ClusterRole", "ValidatingWebhookConfiguration", "MutatingWebhookConfiguration", "APIService", CRD_KIND],
  *upgrade({ after, pairs, added, removed }) {
    if (after?.upgradedBy !== "helm") return;
    // A renamed object brings its fault along.
    const broughtAlong = removed.filter((object) => contestedFields(object).length > 0).map(({ kind }) => kind);
    const fresh = added
      .filter(({ kind }) => !broughtAlong.includes(kind))
      .map((object) => ({ before: undefined, after: object }));
    for (const { before, after: object } of [...pairs, ...fresh]) {
      const [field] = object.role === "managed" ? contestedFields(object) : [];
      if (!field || (before && contestedFields(before).length > 0)) continue;
      // Until the controller has been asked for the field, it doesn't own it.
      const isOwned =
        before !== undefined &&
        contestedFields({ ...before, value: withValueAt(before.value, field.path, "") ?? null }).length > 0;
      yield fieldOfAnother.at(siteAt(object, field.path, before), { manager: field.manager, isNew: !isOwned });
    }
  },
});
