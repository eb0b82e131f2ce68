import { type DataPath, entriesOf, get, isEmpty, isObject, type Json } from "../../data/json.ts";
import { listed, shown } from "../../data/words.ts";
import { WORKLOADS } from "../../kubernetes/kinds.ts";
import { hasLabels, podTemplatePathOf } from "../../kubernetes/pods.ts";
import { quantityOf } from "../../kubernetes/quantity.ts";
import { labelObjections, labelsAndAnnotations } from "./metadata.ts";
import {
  type AdmissionObjection,
  DNS_LABEL,
  distinct,
  inRange,
  type NameForm,
  oneOf,
  type Part,
  partAt,
  partsIn,
  required,
  spelt,
} from "./objection.ts";

const PORT_NAME: NameForm = {
  pattern: /^(?=.*[a-z])[a-z\d]+(-[a-z\d]+)*$/,
  most: 15,
  words: "lower-case letters, digits and single inner dashes, with at least one letter",
};
const HANDLERS = ["exec", "httpGet", "tcpSocket", "grpc"];

export function* portObjections(port: Part): Iterable<AdmissionObjection> {
  yield* inRange(port, 1, 65_535);
  yield* spelt(port, PORT_NAME);
}

function* probeObjections(probe: Part): Iterable<AdmissionObjection> {
  if (!isObject(probe.value)) return;
  const handlers = HANDLERS.filter((name) => get(probe.value, name));
  if (handlers.length !== 1)
    yield {
      path: probe.path,
      fault: handlers.length === 0 ? "missing" : "conflict",
      reason: `needs exactly one of ${HANDLERS.join(", ")}`,
    };
  for (const name of handlers.filter((handler) => handler !== "exec")) {
    yield* required(partAt(probe, name), "port");
    yield* portObjections(partAt(probe, name, "port"));
  }
}

function* resourceObjections(resources: Part): Iterable<AdmissionObjection> {
  for (const [name, request] of entriesOf(get(resources.value, "requests"))) {
    const limit = partAt(resources, "limits", name);
    if ((quantityOf(request) ?? 0) > (quantityOf(limit.value) ?? Number.POSITIVE_INFINITY))
      yield {
        path: [...resources.path, "requests", name],
        fault: "conflict",
        reason: `is ${request}, which is above its limit of ${limit.value}`,
      };
  }
}

function* containerObjections(
  container: Part,
  volumes: ReadonlySet<Json | undefined>,
  volumesAt: DataPath,
): Iterable<AdmissionObjection> {
  const [ports, mounts] = [partsIn(container, "ports"), partsIn(container, "volumeMounts")];
  yield* required(container, "name", "image");
  yield* spelt(partAt(container, "name"), DNS_LABEL);
  yield* oneOf(partAt(container, "imagePullPolicy"), "Always IfNotPresent Never");
  for (const port of ports) {
    yield* required(port, "containerPort");
    yield* inRange(partAt(port, "containerPort"), 1, 65_535);
    yield* spelt(partAt(port, "name"), PORT_NAME);
    yield* oneOf(partAt(port, "protocol"), "TCP UDP SCTP");
  }
  yield* distinct(ports.map((port) => partAt(port, "name")));
  for (const variable of partsIn(container, "env")) {
    yield* required(variable, "name");
    if (get(variable.value, "value") && get(variable.value, "valueFrom"))
      yield { path: variable.path, fault: "conflict", reason: "has both a value and a valueFrom" };
  }
  for (const mount of mounts) {
    const { value, path } = partAt(mount, "name");
    yield* required(mount, "name", "mountPath");
    if (value && !volumes.has(value))
      yield {
        path,
        fault: "dangling",
        reason: `mounts ${shown(value)}, and there is no such volume`,
        restsOn: [volumesAt],
      };
  }
  yield* distinct(mounts.map((mount) => partAt(mount, "mountPath")));
  for (const name of ["livenessProbe", "readinessProbe", "startupProbe"])
    yield* probeObjections(partAt(container, name));
  yield* resourceObjections(partAt(container, "resources"));
  const security = partAt(container, "securityContext");
  if (get(security.value, "privileged") === true && get(security.value, "allowPrivilegeEscalation") === false)
    yield {
      path: [...security.path, "allowPrivilegeEscalation"],
      fault: "conflict",
      reason: "is false in a privileged container",
    };
}

function* volumeObjections(volume: Part): Iterable<AdmissionObjection> {
  yield* required(volume, "name");
  yield* spelt(partAt(volume, "name"), DNS_LABEL);
  const sources = entriesOf(volume.value)
    .filter(([key, source]) => key !== "name" && isObject(source))
    .map(([key]) => key);
  if (sources.length > 1)
    yield { path: volume.path, fault: "conflict", reason: `has more than one source: ${listed(sources)}` };
  for (const [source, name] of [
    ["secret", "secretName"],
    ["configMap", "name"],
    ["persistentVolumeClaim", "claimName"],
    ["hostPath", "path"],
  ] as const)
    if (sources.includes(source)) yield* required(partAt(volume, source), name);
}

function* selectorObjections(workload: Part, template: Part): Iterable<AdmissionObjection> {
  const [selector, labels] = [partAt(workload, "spec", "selector"), partAt(template, "metadata", "labels")];
  const wanted = partAt(selector, "matchLabels");
  if (isEmpty(wanted.value) && isEmpty(get(selector.value, "matchExpressions")))
    return yield { path: selector.path, fault: "missing", reason: "is required" };
  const missed = entriesOf(wanted.value).find(([key, value]) => !hasLabels(labels.value, { [key]: value }));
  if (missed)
    yield {
      path: [...wanted.path, missed[0]],
      fault: "dangling",
      reason: `selects ${shown(missed[1])}, which isn't among the labels of its own pods`,
      restsOn: [[...labels.path, missed[0]]],
    };
}

/** `injected` are volumes that the installer adds. */
export function* podObjections(object: Part, kind: string, injected: readonly string[]): Iterable<AdmissionObjection> {
  const template = partAt(object, ...(podTemplatePathOf(kind) ?? []));
  const spec = partAt(template, "spec");
  const [volumes, containers] = [
    partsIn(spec, "volumes"),
    [...partsIn(spec, "initContainers"), ...partsIn(spec, "containers")],
  ];
  const claims = partsIn(object, "spec", "volumeClaimTemplates").map(({ value }) => get(value, "metadata", "name"));
  const mountable = new Set([...volumes.map(({ value }) => get(value, "name")), ...claims, ...injected]);
  if (kind !== "Pod") yield* labelsAndAnnotations(partAt(template, "metadata"));
  if (WORKLOADS.includes(kind) || kind === "ReplicaSet") yield* selectorObjections(object, template);
  yield* required(spec, "containers");
  yield* inRange(partAt(object, "spec", "replicas"), 0);
  yield* labelObjections(partAt(spec, "nodeSelector"));
  for (const volume of volumes) yield* volumeObjections(volume);
  for (const parts of [volumes, containers]) yield* distinct(parts.map((part) => partAt(part, "name")));
  for (const container of containers) yield* containerObjections(container, mountable, [...spec.path, "volumes"]);
  const runsOnce = kind === "Job" || kind === "CronJob";
  if (runsOnce) yield* required(spec, "restartPolicy");
  yield* oneOf(
    partAt(spec, "restartPolicy"),
    runsOnce ? "OnFailure Never" : kind === "Pod" ? "Always OnFailure Never" : "Always",
  );
  yield* oneOf(partAt(spec, "dnsPolicy"), "ClusterFirst ClusterFirstWithHostNet Default None");
}
