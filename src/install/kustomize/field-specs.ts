// Where each transformer writes. The defaults are those of kustomize 5.

import { once } from "../../data/cache.ts";
import { unique, uniqueBy } from "../../data/collections.ts";
import {
  type DataPath,
  entriesOf,
  get,
  isList,
  isObject,
  type Json,
  type JsonObject,
  listAt,
  textAt,
} from "../../data/json.ts";
import { CRD_KIND } from "../../kubernetes/crd.ts";
import { isOfType, type Resource, typeOfResource } from "./resource.ts";

/** As a kustomization writes it: `path`, `create`, and optionally `group`, `version` and `kind`. */
export type FieldSpec = JsonObject;

export interface NameReference {
  /** The `group`, `version` and `kind` of what is referred to. */
  readonly target: JsonObject;
  readonly specs: readonly FieldSpec[];
}

export interface FieldSpecs {
  /** By the key that a configuration file has for them, such as `commonLabels`. */
  readonly byUse: Readonly<Record<string, readonly FieldSpec[]>>;
  readonly references: readonly NameReference[];
}

/** A path that ends in + is made where it is missing. */
const at = (kinds: string, ...paths: string[]): FieldSpec[] =>
  kinds
    .split(" ")
    .flatMap((kind) => paths.map((path) => ({ kind, path: path.replace(/\+$/, ""), create: path.endsWith("+") })));

const CONTROLLERS = "Deployment ReplicaSet DaemonSet StatefulSet Job";
const inPods = (kinds: string, ...paths: string[]): FieldSpec[] => [
  ...at(kinds, ...paths.map((path) => `spec/template/spec/${path}`)),
  ...at("CronJob", ...paths.map((path) => `spec/jobTemplate/spec/template/spec/${path}`)),
  ...at("Pod", ...paths.map((path) => `spec/${path}`)),
];
const inContainers = (...paths: string[]): string[] =>
  ["containers", "initContainers"].flatMap((list) => paths.map((path) => `${list}/${path}`));
const inMetadata = (field: string): FieldSpec[] => [
  ...at("", `metadata/${field}+`),
  ...at(`${CONTROLLERS} ReplicationController`, `spec/template/metadata/${field}+`),
  ...at("CronJob", `spec/jobTemplate/metadata/${field}+`, `spec/jobTemplate/spec/template/metadata/${field}+`),
];
const AFFINITIES = ["podAffinity", "podAntiAffinity"].flatMap((kind) => [
  `affinity/${kind}/preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm`,
  `affinity/${kind}/requiredDuringSchedulingIgnoredDuringExecution`,
]);
const TEMPLATE_LABELS = [...inMetadata("labels"), ...at("StatefulSet", "spec/volumeClaimTemplates[]/metadata/labels+")];
const POD_OWNERS = "Deployment DaemonSet StatefulSet Job ReplicationController";
const WEBHOOKS = "ValidatingWebhookConfiguration MutatingWebhookConfiguration";
const referring = (kinds: string, ...specs: FieldSpec[][]): NameReference[] =>
  kinds.split(" ").map((kind) => ({ target: { kind }, specs: specs.flat() }));

export const defaultFieldSpecs = once(
  (): FieldSpecs => ({
    byUse: {
      namePrefix: at("", "metadata/name"),
      nameSuffix: at("", "metadata/name"),
      namespace: [
        ...at("Namespace", "metadata/name+"),
        ...at("APIService", "spec/service/namespace+"),
        ...at(CRD_KIND, "spec/conversion/webhook/clientConfig/service/namespace"),
      ],
      commonAnnotations: inMetadata("annotations"),
      labels: at("", "metadata/labels+"),
      templateLabels: TEMPLATE_LABELS,
      commonLabels: [
        ...TEMPLATE_LABELS,
        { version: "v1", kind: "Service", path: "spec/selector", create: true },
        ...at("ReplicationController", "spec/selector+"),
        ...at("Deployment ReplicaSet DaemonSet StatefulSet", "spec/selector/matchLabels+"),
        ...at(
          "Deployment StatefulSet",
          ...[...AFFINITIES, "topologySpreadConstraints"].map(
            (path) => `spec/template/spec/${path}/labelSelector/matchLabels`,
          ),
        ),
        ...at("Job PodDisruptionBudget", "spec/selector/matchLabels"),
        ...at("CronJob", "spec/jobTemplate/spec/selector/matchLabels"),
        ...at(
          "NetworkPolicy",
          ...["", "ingress/from/", "egress/to/"].map((path) => `spec/${path}podSelector/matchLabels`),
        ),
      ],
      replicas: at("Deployment ReplicationController ReplicaSet StatefulSet", "spec/replicas+"),
      images: at("", "spec/volumes/image/reference", "spec/template/spec/volumes/image/reference"),
      varReference: [
        ...inPods(
          CONTROLLERS,
          ...inContainers("args", "command", "env/value", "volumeMounts/mountPath"),
          "volumes/nfs/server",
        ),
        ...at("", "metadata/labels", "metadata/annotations"),
        ...at("Deployment", "spec/template/metadata/annotations"),
        ...at("Ingress", "spec/rules/host", "spec/tls/hosts", "spec/tls/secretName"),
        ...at("Service", "spec/ports/port", "spec/ports/targetPort"),
      ],
    },
    references: [
      ...referring(
        "Deployment ReplicationController ReplicaSet StatefulSet",
        at("HorizontalPodAutoscaler", "spec/scaleTargetRef/name"),
      ),
      ...referring(
        "ConfigMap",
        inPods(
          CONTROLLERS,
          "volumes/configMap/name",
          "volumes/projected/sources/configMap/name",
          ...inContainers("env/valueFrom/configMapKeyRef/name", "envFrom/configMapRef/name"),
        ),
        at("Role ClusterRole", "rules/resourceNames"),
      ),
      ...referring(
        "Secret",
        inPods(
          CONTROLLERS,
          "volumes/secret/secretName",
          "volumes/projected/sources/secret/name",
          "imagePullSecrets/name",
          ...inContainers("env/valueFrom/secretKeyRef/name", "envFrom/secretRef/name"),
        ),
        at("Role ClusterRole", "rules/resourceNames"),
        at(
          "Ingress",
          "spec/tls/secretName",
          ...["", "nginx."].map((vendor) => `metadata/annotations/${vendor}ingress.kubernetes.io\\/auth-secret`),
        ),
        at("ServiceAccount", "imagePullSecrets/name"),
        at(
          "StorageClass",
          ...["secretName", "adminSecretName", "userSecretName", "secretRef"].map((key) => `parameters/${key}`),
        ),
      ),
      ...referring(
        "Service",
        at("StatefulSet", "spec/serviceName"),
        at(
          "Ingress",
          "spec/rules/http/paths/backend/serviceName",
          "spec/backend/serviceName",
          "spec/rules/http/paths/backend/service/name",
          "spec/defaultBackend/service/name",
        ),
        at("APIService", "spec/service/name"),
        at(WEBHOOKS, "webhooks/clientConfig/service"),
      ),
      ...referring("Role", at("RoleBinding", "roleRef/name")),
      ...referring("ClusterRole", at("RoleBinding ClusterRoleBinding", "roleRef/name")),
      ...referring(
        "ServiceAccount",
        at("RoleBinding ClusterRoleBinding", "subjects"),
        inPods(POD_OWNERS, "serviceAccountName"),
      ),
      ...referring("PersistentVolumeClaim", inPods(POD_OWNERS, "volumes/persistentVolumeClaim/claimName")),
      ...referring(
        "PersistentVolume",
        at("PersistentVolumeClaim", "spec/volumeName"),
        at("ClusterRole", "rules/resourceNames"),
      ),
      ...referring(
        "StorageClass",
        at("PersistentVolume PersistentVolumeClaim", "spec/storageClassName"),
        at("StatefulSet", "spec/volumeClaimTemplates/spec/storageClassName"),
      ),
      ...referring("PriorityClass", inPods(POD_OWNERS, "priorityClassName")),
      ...referring("ValidatingAdmissionPolicy", at("ValidatingAdmissionPolicyBinding", "spec/policyName")),
    ],
  }),
);

export const specsIn = (value: Json | undefined, key: string): FieldSpec[] => listAt(value, key).filter(isObject);

/** What a file under `configurations` adds. */
export function configuredSpecs(configuration: Json): FieldSpecs {
  return {
    byUse: Object.fromEntries(entriesOf(configuration).map(([use]) => [use, specsIn(configuration, use)])),
    references: specsIn(configuration, "nameReference").map((entry) => ({
      target: entry,
      specs: specsIn(entry, "fieldSpecs"),
    })),
  };
}

export function mergedSpecs(a: FieldSpecs, b: FieldSpecs): FieldSpecs {
  if (a === b) return a;
  const uses = Object.keys({ ...a.byUse, ...b.byUse });
  const byUse = Object.fromEntries(
    uses.map((use) => [use, unique([...listAt(a.byUse, use), ...listAt(b.byUse, use)]) as FieldSpec[]]),
  );
  return { byUse, references: unique([...a.references, ...b.references]) };
}

function pathsAlong(value: Json | undefined, steps: readonly string[], creates: boolean, path: DataPath): DataPath[] {
  const [step, ...rest] = steps;
  if (step === undefined) return [path];
  if (isList(value)) return value.flatMap((item, index) => pathsAlong(item, steps, creates, [...path, index]));
  const key = step.replace(/\[\]$/, "");
  const inner = get(value, key) ?? undefined;
  const isMissing = inner === undefined && (!creates || key !== step);
  return isMissing || !isObject(value ?? {}) ? [] : pathsAlong(inner, rest, creates, [...path, key]);
}

/** The places in a resource that some specs name. A list on the way stands for each of its items. */
export function placesIn(resource: Resource, specs: readonly FieldSpec[]): DataPath[] {
  const { kind } = typeOfResource(resource);
  const paths = specs.flatMap((spec) => {
    if ((spec.kind && spec.kind !== kind) || !isOfType(spec, resource)) return [];
    const steps = (textAt(spec, "path") ?? "")
      .split(/(?<!\\)\//)
      .filter(Boolean)
      .map((step) => step.replaceAll("\\/", "/"));
    return pathsAlong(resource.value, steps, spec.create === true, []);
  });
  return uniqueBy(paths, (path) => path.join("\0"));
}
