// Short ways to write the examples of rules on installations.
import type { Example } from "../model/rule.ts";

export function filesExample(before: string, after: string): Example {
  return ["files", `{${before}}`, `{${after}}`];
}

/** `before` and `after` are the other files of a chart. */
export const chartExample = (before: string, after: string): Example =>
  filesExample(`Chart.yaml: {$chart: {}}, ${before}`, after);

export function objectExample(apiVersion: string, kind: string, fields = "", metadata = ""): string {
  return `{apiVersion: ${apiVersion}, kind: ${kind}, metadata: {name: widget${metadata && `, ${metadata}`}}${fields && `, ${fields}`}}`;
}

export const podExample = (spec: string): string => `{$deployment: {spec: {template: {spec: {${spec}}}}}}`;

export const claimExample = (size = "1Gi", metadata = ""): string =>
  objectExample(
    "v1",
    "PersistentVolumeClaim",
    `spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: ${size}}}}`,
    metadata,
  );

export const roleExample = (verbs: string): string =>
  objectExample(
    "rbac.authorization.k8s.io/v1",
    "ClusterRole",
    `rules: [{apiGroups: [example.com], resources: [widgets], verbs: [${verbs}]}]`,
  );

export const selectingExample = (app: string): string =>
  `{$deployment: {spec: {selector: {matchLabels: {app: ${app}}}, template: {metadata: {labels: {app: ${app}}}}}}}`;
