import { missingFrom, unique } from "../../data/collections.ts";
import {
  canonical,
  type DataPath,
  differences,
  entriesOf,
  get,
  type Json,
  listAt,
  textAt,
  textsAt,
} from "../../data/json.ts";
import { withoutMarks } from "../../data/marks.ts";
import { dotted } from "../../data/path.ts";
import { contrasted } from "../../data/words.ts";
import { isDeletedBeforeRunning, runsOn, staysAfterInstall } from "../../install/helm/hooks.ts";
import type { Installation } from "../../install/installation.ts";
import { type Manifest, siteAt } from "../../install/manifest.ts";
import { asStored } from "../../install/stored.ts";
import { type Unknown, unknownsIn } from "../../install/unknown.ts";
import type { ObjectPair, Upgrade } from "../../install/upgrade.ts";
import { isBuiltIn, WORKLOADS } from "../../kubernetes/kinds.ts";
import { containersOf, podTemplateOf } from "../../kubernetes/pods.ts";
import type { Procedure } from "../../model/evidence.ts";
import type { Finding } from "../../model/finding.ts";
import { defineRule } from "../../model/finding.ts";
import type { Where } from "../../model/rule.ts";
import { objectionsTo } from "../admission/check.ts";
import { defineCheck } from "../check.ts";
import { filesExample, objectExample, selectingExample } from "../examples.ts";
import { objectUndecided } from "../undecided.ts";
import { IMMUTABLE_FIELDS, type ImmutableField } from "./table.ts";

const secret = (type: string): string => `secret.yaml: ${objectExample("v1", "Secret", `type: ${type}`)}`;

/** `field` is the part that changes, at or below the site's path. `values` are all that change there, as they are now. */
export type ImmutableChange = ChangedPart & {
  /** Under kubectl, a Job or a Pod that ends is run, not upgraded. */
  readonly isRunByHand?: true | undefined;
};

type ChangedPart =
  | {
      readonly how: "value";
      readonly field: string;
      readonly was: Json | undefined;
      readonly now: Json | undefined;
      readonly values: readonly string[];
    }
  /** A Secret's content stays out of comments and logs. */
  | { readonly how: "secret"; readonly field: string; readonly values: readonly string[] }
  | { readonly how: "random"; readonly field: string }
  | { readonly how: "shrink"; readonly was: Json | undefined; readonly now: Json | undefined };

function immutableWords(change: ImmutableChange, at: Where): string {
  if (change.how === "shrink") return `${at.subject} shrinks from ${change.was} to ${change.now}, and a claim can't.`;
  const rule = `The API server refuses any change to ${change.field === at.path ? "it" : at.path}${change.isRunByHand ? `, so a ${at.kind} that is left from an earlier run has to be deleted first` : ""}.`;
  if (change.how === "secret") return `${change.field} of ${at.subject} changes. ${rule}`;
  if (change.how === "random")
    return `${change.field} of ${at.subject} gets another random value at each render. ${rule}`;
  const [was, now] = contrasted(change.was, change.now);
  return `${change.field} of ${at.subject} is now ${change.now === undefined ? "not set" : now}; it was ${change.was === undefined ? "not set" : was}. ${rule}`;
}

export const selectorChanged = defineRule({
  id: "kubernetes/selector-changed",
  level: "blocker",
  title: "A workload's selector changes",
  why: "A workload's selector is immutable, so the upgrade is refused.",
  fix: "Keep the selector, or give the workload a new name. Otherwise users have to run kubectl delete --cascade=orphan on it first.",
  example: filesExample(`deploy.yaml: ${selectingExample("widget")}`, `deploy.yaml: ${selectingExample("gadget")}`),
  nearMiss: "{deploy.yaml: {$deployment: {spec: {template: {metadata: {labels: {tier: control}}}}}}}",
  safely: {
    how: "Add the new labels to the pods, and leave the selector as it is. Services and monitors can select by them all the same.",
    example: filesExample(
      "deploy.yaml: {$deployment: {}}",
      "deploy.yaml: {$deployment: {spec: {template: {metadata: {labels: {tier: control}}}}}}",
    ),
  },
  task: "recreate",
  words: ({ was, now }: { was: string; now: string }, at) =>
    `The selector of ${at.subject} is now ${now}; it was ${was}. The API server refuses any change to it.`,
});
export const immutableFieldChanged = defineRule({
  id: "kubernetes/immutable-field-changed",
  level: "blocker",
  title: "An immutable field changes",
  why: "The API server refuses to change this field of an object that exists, so the upgrade fails.",
  fix: "Keep the field as it was, or give the object a new name. Otherwise users have to delete the object before they upgrade.",
  example: filesExample(secret("Opaque"), secret("example.com/token")),
  nearMiss: `{${secret("null")}}`,
  safely: {
    how: "Make the change in an object with a new name, and point what uses the old one at it.",
    example: filesExample(
      secret("Opaque"),
      "token.yaml: {apiVersion: v1, kind: Secret, metadata: {name: widget-token}, type: example.com/token}",
    ),
  },
  task: "recreate",
  words: immutableWords,
  levelFor: ({ isRunByHand }) => (isRunByHand ? "warning" : undefined),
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

function changeAt(before: Manifest, after: Manifest, at: DataPath, values: readonly string[]): ImmutableChange {
  if (after.kind === "Secret" && at[0] === "data") return { how: "secret", field: dotted(at), values };
  const [was, now] = [before, after].map((object) => get(object.value, ...at) ?? get(asStored(object), ...at));
  return { how: "value", field: dotted(at), was, now, values };
}

/** Upgrades come days apart, so a Job that deletes itself within one is seldom there to be changed. */
const SHORT_LIFE_SECONDS = 24 * 60 * 60;

function shortLifeOf({ kind, value }: Manifest): number | undefined {
  const seconds = get(value, "spec", "ttlSecondsAfterFinished");
  const runs = kind === "Job" && get(value, "spec", "suspend") !== true;
  return runs && typeof seconds === "number" && seconds <= SHORT_LIFE_SECONDS ? seconds : undefined;
}

/** What a hook runs can't be read. One that follows an install and names a Job is the usual way to clear that away. */
function hookClearing(job: Manifest, chart: Installation | undefined): Manifest | undefined {
  const namesJob = (hook: Manifest): boolean =>
    containersOf(podTemplateOf(hook))
      .flatMap(({ value }) => [...textsAt(value, "command"), ...textsAt(value, "args")])
      .some((text) => text.split(/[\s/="']/).includes(job.name));
  const hooks = job.kind === "Job" ? (chart?.allOf("Job") ?? []) : [];
  return hooks.find((hook) => runsOn(hook, "install", ["post"]) && namesJob(hook));
}

/** No cluster has a value that the server never took. */
const wasRefusedAt = (before: Manifest, field: DataPath): boolean =>
  objectionsTo(before).some(
    ({ path, fault }) => fault === "choice" && field.every((key, index) => path[index] === key),
  );

const runsOnce = ({ kind, value }: Manifest): boolean =>
  kind === "Job" || (kind === "Pod" && (textAt(value, "spec", "restartPolicy") ?? "Always") !== "Always");

function* fieldChange(
  { before, after }: ObjectPair,
  { path, binds, essence }: ImmutableField,
  upgrade: Upgrade,
): Iterable<Finding> {
  const isRunByHand = (runsOnce(after) && upgrade.after?.upgradedBy === "kubectl") || undefined;
  const [old, now] = [asStored(before), asStored(after)];
  const changed = binds(old, now)
    ? differences(essence(get(old, ...path)), essence(get(now, ...path)), true, path)
    : [];
  const [first] = changed;
  if (!first || wasRefusedAt(before, path)) return;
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
  const fix = WAYS_THROUGH[after.kind];
  const life = shortLifeOf(before);
  const cleaner = hookClearing(before, upgrade.before);
  if (cleaner) {
    yield objectUndecided.at(site, { about: "cleared by hook", hook: cleaner.name, fix });
  } else if (life !== undefined) {
    yield objectUndecided.at(site, { about: "short life", seconds: life, fix });
  } else if (certain && site.path === "spec.selector" && WORKLOADS.includes(after.kind)) {
    const selectorOf = ({ value }: Manifest): string => selectorWords(get(value, ...path));
    yield selectorChanged.at(site, { was: selectorOf(before), now: selectorOf(after), procedure });
  } else if (certain) {
    const values = changed.map((at) => withoutMarks(canonical(get(now, ...at))));
    yield immutableFieldChanged.at(site, {
      ...changeAt(before, after, certain, values),
      isRunByHand,
      fix: isRunByHand ? `Tell users to delete the ${after.kind} before they apply it again.` : fix,
      procedure,
    });
  } else if (redrawn) {
    const reuse = "Reuse the installed value through lookup, and only generate one where there is none.";
    yield immutableFieldChanged.at(site, { how: "random", field: dotted(redrawn), fix: reuse });
  } else {
    yield objectUndecided.at(site, { about: "immutable field", construct: unknownAt(first)?.construct });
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
  *objects(before, after, upgrade) {
    if (!isBuiltIn(after.apiVersion) || !isUpdatedInPlace(before, after) || after.name === "") return;
    for (const field of IMMUTABLE_FIELDS)
      if (field.kinds.includes(after.kind)) yield* fieldChange({ before, after }, field, upgrade);
  },
});
