// The fields of built-in kinds that the API server refuses to change. The oracle tests try each row on a real one.
import { type DataPath, get, type Json, listAt, objectAt, textsAt, without, withValueAt } from "../../data/json.ts";

export interface ImmutableField {
  readonly kinds: readonly string[];
  readonly path: DataPath;
  /** Whether the server holds these two objects, as it stores them, to the rule. By default it does. */
  readonly binds: (before: Json, after: Json) => boolean;
  /** The part of the field's value that counts. */
  readonly essence: (value: Json | undefined) => Json | undefined;
}

function fields(kinds: string, paths: string, more: Partial<ImmutableField> = {}): ImmutableField[] {
  return paths.split(/\s+/).map((path) => ({
    kinds: kinds.split(" "),
    path: path.split("."),
    binds: () => true,
    essence: (value) => value,
    ...more,
  }));
}

const inSpec = (kinds: string, names: string, more?: Partial<ImmutableField>): ImmutableField[] =>
  fields(kinds, names.replace(/\S+/g, "spec.$&"), more);
const specOf = (object: Json, name: string): Json | undefined => get(object, "spec", name);
const onceSet = (kinds: string, name: string): ImmutableField[] =>
  inSpec(kinds, name, { binds: (before) => specOf(before, name) !== undefined });
const omitting = (value: Json | undefined, ...paths: DataPath[]): Json | undefined =>
  paths.reduce((rest, path) => (get(rest, ...path) === undefined ? rest : withValueAt(rest, path, undefined)), value);

const hasAddress = (...services: Json[]): boolean =>
  services.every((service) => specOf(service, "type") !== "ExternalName");
const areBalancers = (...services: Json[]): boolean =>
  services.every((service) => specOf(service, "type") === "LoadBalancer");
/** What a Service leaves out, the server keeps as it has it. */
const isAskedFor =
  (name: string) =>
  (before: Json, after: Json): boolean =>
    hasAddress(before, after) && Boolean(specOf(after, name));
const isHeadless = (service: Json): boolean => specOf(service, "clusterIP") === "None";

/** A Job that hasn't started may still be told where to run. */
const SCHEDULING: DataPath[] = [
  ["metadata"],
  ["spec", "nodeSelector"],
  ["spec", "tolerations"],
  ["spec", "schedulingGates"],
  ["spec", "affinity"],
];
const isSuspended = (job: Json): boolean => specOf(job, "suspend") === true;
const isElastic = (before: Json, after: Json): boolean =>
  specOf(before, "completionMode") === "Indexed" &&
  specOf(after, "completions") === (specOf(after, "parallelism") ?? 1);

function withoutImages(spec: Json | undefined): Json | undefined {
  const images = ["containers", "initContainers"].flatMap((list) =>
    listAt(spec, list).map((_, index) => [list, index, "image"]),
  );
  return omitting(spec, ...images, ["tolerations"], ["activeDeadlineSeconds"], ["schedulingGates"]);
}

const MUTABLE_OF_VOLUME =
  "capacity accessModes claimRef mountOptions nodeAffinity persistentVolumeReclaimPolicy storageClassName volumeAttributesClassName".split(
    " ",
  );

export const IMMUTABLE_FIELDS: readonly ImmutableField[] = [
  // The beta APIs took a missing selector from the template.
  ...inSpec("Deployment DaemonSet ReplicaSet StatefulSet", "selector", {
    binds: (...both) => both.every((object) => specOf(object, "selector") !== undefined),
  }),
  ...inSpec("StatefulSet", "serviceName podManagementPolicy volumeClaimTemplates"),
  ...inSpec("Job", "selector completionMode podFailurePolicy successPolicy backoffLimitPerIndex managedBy"),
  ...inSpec("Job", "template", { binds: (before) => !isSuspended(before) }),
  ...inSpec("Job", "template", { binds: isSuspended, essence: (template) => omitting(template, ...SCHEDULING) }),
  // Once the server has filled in a count, a manifest that never gave one leaves it as it is.
  ...inSpec("Job", "completions", {
    binds: (before, after) =>
      !isElastic(before, after) && !(specOf(before, "completions") === 1 && specOf(after, "completions") === undefined),
  }),
  ...fields("Pod", "spec", { essence: withoutImages }),
  ...inSpec("Service", "clusterIP", { binds: isAskedFor("clusterIP") }),
  ...inSpec("Service", "clusterIPs.0", {
    binds: (before, after) => isAskedFor("clusterIPs")(before, after) && specOf(before, "clusterIPs") !== undefined,
  }),
  ...inSpec("Service", "ipFamilies", {
    binds: (before, after) =>
      isAskedFor("ipFamilies")(before, after) && specOf(before, "ipFamilies") !== undefined && !isHeadless(before),
    essence: (families) => get(families, 0),
  }),
  ...inSpec("Service", "loadBalancerClass", { binds: areBalancers }),
  ...inSpec("Service", "healthCheckNodePort", {
    binds: (before, after) =>
      areBalancers(before, after) &&
      isAskedFor("healthCheckNodePort")(before, after) &&
      [before, after].every((service) => specOf(service, "externalTrafficPolicy") === "Local"),
  }),
  ...inSpec("PersistentVolumeClaim", "accessModes volumeMode selector"),
  // The server fills each in from the other.
  ...["dataSource", "dataSourceRef"].flatMap((name) =>
    inSpec("PersistentVolumeClaim", name, { binds: (_, after) => specOf(after, name) !== undefined }),
  ),
  ...onceSet("PersistentVolumeClaim", "storageClassName"),
  ...onceSet("PersistentVolumeClaim", "volumeName"),
  ...fields("PersistentVolume", "spec", { essence: (spec) => without(objectAt(spec), MUTABLE_OF_VOLUME) }),
  ...onceSet("PersistentVolume", "nodeAffinity"),
  ...fields("StorageClass", "provisioner parameters reclaimPolicy volumeBindingMode"),
  ...fields("VolumeAttributesClass", "driverName parameters"),
  ...fields("CSIStorageCapacity", "nodeTopology storageClassName"),
  ...inSpec("CSIDriver", "attachRequired volumeLifecycleModes"),
  ...fields("VolumeAttachment ResourceClaim ResourceClaimTemplate", "spec"),
  ...fields("PriorityClass", "value preemptionPolicy"),
  ...inSpec("IngressClass", "controller"),
  ...fields("RuntimeClass", "handler"),
  ...fields("Secret", "type"),
  ...fields("Secret ConfigMap", "immutable data binaryData", { binds: (before) => get(before, "immutable") === true }),
  ...fields("RoleBinding ClusterRoleBinding", "roleRef"),
  ...inSpec("ResourceQuota", "scopes", { essence: (scopes) => textsAt(scopes).sort() }),
  ...fields("EndpointSlice", "addressType"),
  ...fields("ControllerRevision", "data"),
  ...inSpec("ServiceCIDR", "cidrs.0"),
  ...inSpec("IPAddress", "parentRef"),
];
