// The pods that an object makes, whatever its kind.
import { type DataPath, entriesOf, get, type Json, listAt, textAt, textsAt } from "../data/json.ts";
import { type Document, itemsIn, partOf } from "../yaml/document.ts";

const TEMPLATE_PATHS: ReadonlyMap<string, DataPath> = new Map([
  ..."Deployment StatefulSet DaemonSet ReplicaSet ReplicationController Job"
    .split(" ")
    .map((kind): [string, DataPath] => [kind, ["spec", "template"]]),
  ["CronJob", ["spec", "jobTemplate", "spec", "template"]],
  ["Pod", []],
]);

export const POD_OWNERS: readonly string[] = [...TEMPLATE_PATHS.keys()];

export const podTemplatePathOf = (kind: string): DataPath | undefined => TEMPLATE_PATHS.get(kind);

export function podTemplateOf(object: Document & { readonly kind: string }): Document {
  return partOf(object, ...(podTemplatePathOf(object.kind) ?? ["none"]));
}

export function containersOf(template: Document): Document[] {
  return ["initContainers", "containers"].flatMap((list) => itemsIn(template, "spec", list));
}

export function accountOf({ value }: Document): string {
  return textAt(value, "spec", "serviceAccountName") || textAt(value, "spec", "serviceAccount") || "default";
}

export function hasLabels(labels: Json | undefined, wanted: Json | undefined): boolean {
  return entriesOf(wanted).every(
    ([key, value]) => (get(labels, key) ?? "") === (value ?? "") && get(labels, key) !== undefined,
  );
}

export function parseImage(image: string): { name: string; tag: string | undefined; digest: string | undefined } {
  const [, name = "", tag, digest] = /^(.*?)(?::([^:/@]*))?(?:@(.*))?$/s.exec(image) ?? [];
  return { name, tag, digest };
}

/** One of a selector's `matchExpressions`. One with an unknown operator is taken to hold. */
export function meetsExpression(labels: Json | undefined, expression: Json | undefined): boolean {
  const label = textAt(labels, textAt(expression, "key") ?? "");
  const isListed = label !== undefined && textsAt(expression, "values").includes(label);
  const outcomes = { In: isListed, NotIn: !isListed, Exists: label !== undefined, DoesNotExist: label === undefined };
  return get(outcomes, textAt(expression, "operator") ?? "") !== false;
}

/** Whether a label selector, with `matchLabels` and `matchExpressions`, selects what has these labels. */
export function selects(selector: Json | undefined, labels: Json | undefined): boolean {
  return (
    hasLabels(labels, get(selector, "matchLabels")) &&
    listAt(selector, "matchExpressions").every((expression) => meetsExpression(labels, expression))
  );
}
