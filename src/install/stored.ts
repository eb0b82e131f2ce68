// Objects as the server stores them, so that a default spelt out, or 1Gi for 1024Mi, is no change.

import { perObject } from "../data/cache.ts";
import {
  entriesOf,
  isEmpty,
  isList,
  isObject,
  type Json,
  type JsonObject,
  listAt,
  objectAt,
  textAt,
  without,
} from "../data/json.ts";
import { builtInApi, replacementFor } from "../kubernetes/apis.ts";
import { parseImage } from "../kubernetes/pods.ts";
import { quantityOf } from "../kubernetes/quantity.ts";
import { isGated, isMapShape, isStruct, type Shape, shapeBelow, shapeOfKind } from "../kubernetes/shapes.ts";
import { derived } from "./helm/template/doubt.ts";
import type { Manifest } from "./manifest.ts";
import { hasMark } from "./unknown.ts";

const off = (names: string): JsonObject => Object.fromEntries(names.split(" ").map((name) => [name, false]));
const FILE_MODE = { defaultMode: 0o644 };

type Defaults = JsonObject | ((value: JsonObject) => JsonObject);

function containerDefaults(container: JsonObject): JsonObject {
  const { tag, digest } = parseImage(textAt(container, "image") ?? "");
  return {
    ...off("stdin stdinOnce tty"),
    terminationMessagePath: "/dev/termination-log",
    terminationMessagePolicy: "File",
    imagePullPolicy: tag === "latest" || !(tag ?? digest) ? "Always" : "IfNotPresent",
  };
}

/** By type, for the types that lie in an immutable field. */
const DEFAULTS: Readonly<Record<string, Defaults>> = {
  PodSpec: {
    ...off("hostNetwork hostPID hostIPC"),
    dnsPolicy: "ClusterFirst",
    restartPolicy: "Always",
    schedulerName: "default-scheduler",
    terminationGracePeriodSeconds: 30,
  },
  Container: containerDefaults,
  ContainerPort: { protocol: "TCP", hostPort: 0 },
  Probe: { initialDelaySeconds: 0, timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
  HTTPGetAction: { scheme: "HTTP", path: "/" },
  ObjectFieldSelector: { apiVersion: "v1" },
  VolumeMount: off("readOnly"),
  PersistentVolumeClaimVolumeSource: off("readOnly"),
  SecretVolumeSource: FILE_MODE,
  ConfigMapVolumeSource: FILE_MODE,
  DownwardAPIVolumeSource: FILE_MODE,
  ProjectedVolumeSource: FILE_MODE,
  ServiceAccountTokenProjection: { expirationSeconds: 3600 },
  PersistentVolumeClaim: { apiVersion: "v1", kind: "PersistentVolumeClaim" },
  PersistentVolumeClaimSpec: { volumeMode: "Filesystem" },
  PersistentVolumeSpec: { volumeMode: "Filesystem" },
  StatefulSetSpec: { podManagementPolicy: "OrderedReady" },
  // Only a Job that says nothing of its parallelism gets one completion.
  JobSpec: ({ parallelism }) => ({
    completionMode: "NonIndexed",
    ...((parallelism ?? undefined) === undefined && { completions: 1 }),
  }),
  PodFailurePolicyOnPodConditionsPattern: { status: "True" },
  StorageClass: { reclaimPolicy: "Delete", volumeBindingMode: "Immediate" },
  CSIDriverSpec: { attachRequired: true, volumeLifecycleModes: ["Persistent"] },
  PriorityClass: { preemptionPolicy: "PreemptLowerPriority", value: 0 },
  Secret: { type: "Opaque" },
  RoleRef: { apiGroup: "rbac.authorization.k8s.io" },
  ExactDeviceRequest: { allocationMode: "ExactCount", count: 1 },
};

/** Fields that the server moves elsewhere. */
function respelt(shape: Shape, value: JsonObject): JsonObject {
  if (shape === "PodSpec")
    return {
      ...without(value, ["serviceAccount"]),
      // Only an init container keeps a restart policy of its own.
      containers: listAt(value, "containers").map((container) => without(objectAt(container), ["restartPolicy"])),
      serviceAccountName: value.serviceAccountName || value.serviceAccount || null,
    };
  // A claim template's own type is overwritten.
  if (shape === "PersistentVolumeClaim") return without(value, ["apiVersion", "kind"]);
  if (shape !== "Secret") return value;
  const encoded = entriesOf(value.stringData).map(([key, text]) => [
    key,
    hasMark(text) ? derived("b64enc", [text]) : Buffer.from(String(text ?? "")).toString("base64"),
  ]);
  const given = entriesOf(value.data).map(([key, text]) => [key, String(text ?? "").replaceAll("\n", "")]);
  return { ...without(value, ["stringData"]), data: Object.fromEntries([...given, ...encoded]) };
}

/** Fields for which an empty value says something else than no value. */
const SAYS_SOMETHING_EMPTY = new Set([
  "PersistentVolumeClaimSpec.storageClassName",
  "PersistentVolumeClaimSpec.selector",
]);

/** The server drops a field that it doesn't know, where it doesn't refuse it. */
const isStored = (shape: Shape, key: string): boolean =>
  key !== "status" && shapeBelow(shape, key) !== undefined && !isGated(shape, key);

/** With defaults filled in, quantities as numbers, and empty fields left out. */
export function asStoredIn(shape: Shape | undefined, value: Json | undefined): Json | undefined {
  if (shape === "quantity") return quantityOf(value) ?? value;
  if (isList(value)) return value.map((item) => asStoredIn(shapeBelow(shape, 0), item) ?? null);
  if (shape !== undefined && isMapShape(shape))
    return (
      value &&
      Object.fromEntries(entriesOf(value).map(([key, item]) => [key, asStoredIn(shapeBelow(shape, key), item) ?? ""]))
    );
  if (!isObject(value) || shape === undefined || !isStruct(shape)) return value;
  const fields = entriesOf(respelt(shape, value))
    .map(([key, item]): [string, Json | undefined] => [
      key,
      isStored(shape, key) ? asStoredIn(shapeBelow(shape, key), item) : undefined,
    ])
    .filter(
      ([key, item]) =>
        !isEmpty(item) || (SAYS_SOMETHING_EMPTY.has(`${shape}.${key}`) && (item ?? undefined) !== undefined),
    );
  const defaults = DEFAULTS[shape];
  return { ...(typeof defaults === "function" ? defaults(value) : defaults), ...Object.fromEntries(fields) };
}

/** An older API of a kind is read by the shape of the current one. */
export const asStored = perObject(({ value, apiVersion, kind }: Manifest): Json => {
  const api = builtInApi(apiVersion, kind);
  const shape = shapeOfKind(apiVersion, kind) ?? shapeOfKind(api && replacementFor(api)?.apiVersion, kind);
  return asStoredIn(shape, shapeBelow(shape, "spec") ? { spec: {}, ...objectAt(value) } : value) ?? null;
});
