// The changes that Kubernetes has made to its own types and that refuse or drop something. The facts are from the
// history of k8s.io/api and apimachinery, from 1.14 to 1.37.

import { missingFrom } from "../data/collections.ts";

export type TypeChange = "removed" | "required" | "keyed";

interface EmbeddedType extends Partial<Record<TypeChange, string>> {
  /** Fields by which it is known. Three quarters of them must be there; with fewer than four, all and no others. */
  readonly knownBy: string;
}

/** Each change lists dotted paths below the type. `keyed` lists became maps or sets, and so refuse repeated items. */
const TYPES: Readonly<Record<string, EmbeddedType>> = {
  PodSpec: {
    knownBy: "activeDeadlineSeconds containers hostIPC hostPID nodeName readinessGates restartPolicy subdomain",
    removed: "workloadRef",
    keyed: "containers ephemeralContainers hostAliases imagePullSecrets initContainers volumes",
  },
  PodStatus: {
    knownBy: "containerStatuses hostIP phase podIP qosClass",
    removed: "nodeAllocatableResourceClaimStatuses[*].resources",
    required: "hostIPs[*].ip podIPs[*].ip",
    keyed: "conditions nodeAllocatableResourceClaimStatuses podIPs",
  },
  Container: {
    knownBy: "args command image lifecycle stdin stdinOnce terminationMessagePath tty",
    keyed: "env ports volumeDevices volumeMounts",
  },
  HostAlias: { knownBy: "hostnames ip", required: "ip" },
  PodResourceClaim: { knownBy: "name resourceClaimName resourceClaimTemplateName", removed: "source" },
  ResourceRequirements: { knownBy: "claims limits requests", keyed: "claims" },
  Volume: {
    knownBy: "configMap downwardAPI emptyDir ephemeral persistentVolumeClaim projected secret",
    removed: "ephemeral.readOnly",
  },
  PodCertificateProjection: {
    knownBy: "certificateChainPath credentialBundlePath keyPath keyType signerName",
    required: "keyType signerName",
  },
  ContainerRestartRule: { knownBy: "action exitCodes", required: "action exitCodes.operator" },
  PersistentVolumeClaimSpec: {
    knownBy: "accessModes dataSource resources selector storageClassName volumeMode volumeName",
    removed: "resources.claims",
  },
  PersistentVolumeClaimStatus: {
    knownBy: "accessModes capacity conditions phase",
    removed: "resizeStatus",
    keyed: "conditions",
  },
  ServiceSpec: {
    knownBy: "clusterIP externalIPs externalName healthCheckNodePort ports sessionAffinity",
    removed: "ipFamily topologyKeys",
    keyed: "ports",
  },
  HTTPIngressPath: { knownBy: "backend path pathType", required: "pathType" },
  LimitRangeItem: { knownBy: "default defaultRequest max maxLimitRequestRatio min", required: "type" },
  DeploymentStatus: {
    knownBy: "availableReplicas collisionCount conditions unavailableReplicas updatedReplicas",
    keyed: "conditions",
  },
  StatefulSetStatus: {
    knownBy: "collisionCount currentReplicas currentRevision updateRevision",
    required: "availableReplicas",
    keyed: "conditions",
  },
  DaemonSetStatus: {
    knownBy: "currentNumberScheduled desiredNumberScheduled numberMisscheduled numberReady",
    keyed: "conditions",
  },
  ObjectMeta: {
    knownBy: "deletionGracePeriodSeconds generateName ownerReferences resourceVersion selfLink",
    removed: "clusterName initializers",
    keyed: "finalizers ownerReferences",
  },
  // These have only changed in how they are merged or defaulted.
  VolumeMount: { knownBy: "mountPath mountPropagation readOnly subPath subPathExpr" },
  Toleration: { knownBy: "effect key operator tolerationSeconds value" },
  Lifecycle: { knownBy: "postStart preStop" },
  Affinity: { knownBy: "nodeAffinity podAffinity podAntiAffinity" },
  Condition: { knownBy: "lastTransitionTime message observedGeneration reason status type" },
  EnvFromSource: { knownBy: "configMapRef prefix secretRef" },
  EnvVarSource: { knownBy: "configMapKeyRef fieldRef resourceFieldRef secretKeyRef" },
  KeySelector: { knownBy: "key name optional" },
  LabelSelector: { knownBy: "matchExpressions matchLabels" },
  ObjectReference: { knownBy: "apiVersion fieldPath kind resourceVersion uid" },
  OwnerReference: { knownBy: "apiVersion blockOwnerDeletion controller kind uid" },
  PodSecurityContext: { knownBy: "fsGroup runAsNonRoot seLinuxOptions supplementalGroups sysctls" },
  Probe: { knownBy: "exec failureThreshold httpGet initialDelaySeconds tcpSocket" },
  SecurityContext: { knownBy: "allowPrivilegeEscalation capabilities privileged procMount seLinuxOptions" },
  TopologySpreadConstraint: { knownBy: "labelSelector maxSkew topologyKey whenUnsatisfiable" },
};

/** Kubernetes moved its own fields from the one type to the other, so a project that fills those fields has to follow. */
export const isSuccessorType = (was: string, now: string): boolean =>
  was.endsWith(".ResourceRequirements") && now.endsWith(".VolumeResourceRequirements");

function isKnownBy({ knownBy }: EmbeddedType, fields: readonly string[]): boolean {
  const signs = knownBy.split(" ");
  const present = signs.filter((name) => fields.includes(name)).length;
  return signs.length < 4 ? present === signs.length && present === fields.length : present >= signs.length * 0.75;
}

/** Whether an object with these fields is a type of Kubernetes, which made that change at a path below it. */
export function kubernetesMade(change: TypeChange, fields: readonly string[], path: string): boolean {
  return Object.values(TYPES).some((type) => type[change]?.split(" ").includes(path) && isKnownBy(type, fields));
}

/** Whether an object has every field by which a type of Kubernetes is known. One of the project's own may have some. */
export function isKubernetesType(fields: readonly string[]): boolean {
  return Object.values(TYPES).some(
    (type) => isKnownBy(type, fields) && missingFrom(fields, type.knownBy.split(" ")).length === 0,
  );
}
