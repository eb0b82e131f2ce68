import { missingFrom, unique } from "../../data/collections.ts";
import { canonical, type DataPath, differences, entriesOf, get, type Json, listAt, textAt } from "../../data/json.ts";
import { contrasted } from "../../data/words.ts";
import { isDeletedBeforeRunning, runsOn, staysAfterInstall } from "../../install/helm/hooks.ts";
import { type Manifest, siteAt, titleOf } from "../../install/manifest.ts";
import { type Unknown, unknownsIn, withoutMarks } from "../../install/unknown.ts";
import { isBuiltIn, WORKLOADS } from "../../kubernetes/kinds.ts";
import { asStored } from "../../kubernetes/stored.ts";
import type { Procedure } from "../../model/evidence.ts";
import type { Finding } from "../../model/finding.ts";
import { defineRule } from "../../model/rule.ts";
import { dotted } from "../../schema/path.ts";
import { defineCheck } from "../check.ts";
import { chartExample, filesExample, objectExample } from "../examples.ts";
import { IMMUTABLE_FIELDS, type ImmutableField } from "./table.ts";

const selecting = (app: string): string =>
  `{$deployment: {spec: {selector: {matchLabels: {app: ${app}}}, template: {metadata: {labels: {app: ${app}}}}}}}`;
const secret = (type: string): string => `secret.yaml: ${objectExample("v1", "Secret", `type: ${type}`)}`;
const TIME = "'{{ now | unixEpoch }}'";

export const selectorChanged = defineRule({
  id: "kubernetes/selector-changed",
  level: "blocker",
  why: "A workload's selector is immutable, so the upgrade is refused.",
  fix: "Keep the selector, or give the workload a new name. Otherwise users have to run kubectl delete --cascade=orphan on it first.",
  example: filesExample(`deploy.yaml: ${selecting("widget")}`, `deploy.yaml: ${selecting("gadget")}`),
  nearMiss: "{deploy.yaml: {$deployment: {spec: {template: {metadata: {labels: {tier: control}}}}}}}",
});
export const immutableFieldChanged = defineRule({
  id: "kubernetes/immutable-field-changed",
  level: "blocker",
  why: "The API server refuses to change this field of an object that exists, so the upgrade fails.",
  fix: "Keep the field as it was, or give the object a new name. Otherwise users have to delete the object before they upgrade.",
  example: filesExample(secret("Opaque"), secret("example.com/token")),
  nearMiss: `{${secret("null")}}`,
});
export const objectUndecided = defineRule({
  id: "kubernetes/undecided",
  isUndecided: true,
  level: "warning",
  why: "What the upgrade does to the object depends on something that upgate can't know, such as a cluster, a clock or a remote base.",
  fix: "Check by hand that the field keeps its value in an upgrade.",
  example: chartExample(`templates/a.yaml: ${selecting("widget")}`, `templates/a.yaml: ${selecting(TIME)}`),
  nearMiss: `{templates/a.yaml: {$deployment: {metadata: {labels: {at: ${TIME}}}}}}`,
});

const KEEP = "Keep the field as it was";
const WAYS_THROUGH: Readonly<Record<string, string>> = {
  StatefulSet: `${KEEP}. Otherwise users have to run kubectl delete statefulset --cascade=orphan first, which keeps the pods and their data.`,
  Job: "Make the Job a hook, or put the version or the revision in its name.",
  PersistentVolumeClaim: `${KEEP}. A claim of another name would start empty, so its data would have to be copied.`,
  RoleBinding: "Give the binding a new name.",
  ClusterRoleBinding: "Give the binding a new name.",
  ConfigMap: "Put a hash of the content in its name, so that new content makes a new object.",
};

function selectorWords(selector: Json | undefined): string {
  const labels = entriesOf(get(selector, "matchLabels")).map(([key, value]) => `${key}=${value}`);
  return [...labels.sort(), ...listAt(selector, "matchExpressions").map(canonical)].join(",");
}

function changeWords(before: Manifest, after: Manifest, field: DataPath, at: DataPath): string {
  const title = `${dotted(field)} of ${titleOf(after)} can't change`;
  // A Secret's content stays out of comments and logs.
  if (after.kind === "Secret" && field[0] === "data") return `${title}, and ${dotted(at)} does.`;
  const values = [before, after].map((object) => get(object.value, ...at) ?? get(asStored(object), ...at));
  const [was, now] = contrasted(values[0], values[1]).map((text, side) =>
    values[side] === undefined ? "not set" : withoutMarks(text),
  );
  return at.length > field.length
    ? `${title}, and ${dotted(at)} is now ${now}; it was ${was}.`
    : `${title}, and is now ${now}; it was ${was}.`;
}

/** Upgrades come days apart, so a Job that deletes itself within one is seldom there to be changed. */
const SHORT_LIFE_SECONDS = 24 * 60 * 60;

function shortLifeOf({ kind, value }: Manifest): number | undefined {
  const seconds = get(value, "spec", "ttlSecondsAfterFinished");
  const runs = kind === "Job" && get(value, "spec", "suspend") !== true;
  return runs && typeof seconds === "number" && seconds <= SHORT_LIFE_SECONDS ? seconds : undefined;
}

function* fieldChange(before: Manifest, after: Manifest, { path, binds, essence }: ImmutableField): Iterable<Finding> {
  const [old, now] = [asStored(before), asStored(after)];
  const changed = binds(old, now)
    ? differences(essence(get(old, ...path)), essence(get(now, ...path)), true, path)
    : [];
  const [first] = changed;
  if (!first) return;
  const unknownAt = (at: DataPath): Unknown | undefined =>
    after.unknownAt(...at) ??
    before.unknownAt(...at) ??
    unknownsIn([get(now, ...at) ?? null, get(old, ...at) ?? null])[0];
  const drawsAt = (object: Json, at: DataPath): string[] =>
    unknownsIn(get(object, ...at)).flatMap(({ draws }) => draws);
  const redrawn = changed.find((at) => missingFrom(drawsAt(old, at), drawsAt(now, at)).length > 0);
  const certain = changed.find((at) => !unknownAt(at));
  const site = { ...siteAt(after, certain ?? redrawn ?? first, before), path: dotted(path) };
  const procedure: Procedure = {
    step: "recreate",
    kind: after.kind,
    name: withoutMarks(after.name),
    namespace: textAt(after.value, "metadata", "namespace") && withoutMarks(after.namespace ?? ""),
    keepsPods: after.kind === "StatefulSet" && site.path !== "spec.selector",
  };
  const details = {
    fix: WAYS_THROUGH[after.kind],
    procedure,
    extent: changed.map((at) => withoutMarks(canonical(get(now, ...at)))),
  };
  const title = `${site.path} of ${titleOf(after)} can't change`;
  const life = shortLifeOf(before);

  if (life !== undefined) {
    yield objectUndecided.at(
      site,
      `${title}, but the Job deletes itself ${life} s after it finishes. Only an upgrade before then can be refused.`,
      { fix: details.fix },
    );
  } else if (certain && site.path === "spec.selector" && WORKLOADS.includes(after.kind)) {
    const [was, is] = [before, after].map(({ value }) => withoutMarks(selectorWords(get(value, ...path))));
    yield selectorChanged.at(
      site,
      `The selector of ${titleOf(after)} is now ${is}; it was ${was}, and it can't change.`,
      { procedure },
    );
  } else if (certain) {
    yield immutableFieldChanged.at(site, changeWords(before, after, path, certain), details);
  } else if (redrawn) {
    const fix = "Reuse the installed value through lookup, and only generate one where there is none.";
    yield immutableFieldChanged.at(site, `${title}, and each render gives ${dotted(redrawn)} another random value.`, {
      fix,
    });
  } else {
    yield objectUndecided.at(
      site,
      `${title}, and upgate can't tell whether it does: it depends on ${unknownAt(first)?.construct}.`,
    );
  }
}

/** A hook is made anew each time, unless its delete policy leaves the old one there for Helm to apply over. */
function isUpdatedInPlace(before: Manifest, after: Manifest): boolean {
  if (after.role === "hook")
    return runsOn(after, "upgrade") && !isDeletedBeforeRunning(after) && staysAfterInstall(before);
  return before.role === "managed" && after.role === "managed";
}

export const immutableFields = defineCheck({
  kinds: unique(IMMUTABLE_FIELDS.flatMap(({ kinds }) => kinds)),
  *objects(before, after) {
    if (!isBuiltIn(after.apiVersion) || !isUpdatedInPlace(before, after) || after.name === "") return;
    for (const field of IMMUTABLE_FIELDS)
      if (field.kinds.includes(after.kind)) yield* fieldChange(before, after, field);
  },
});
