// When each built-in API came and went, as minor versions of Kubernetes 1. The facts are k8s.io/api's lifecycle markers.

export interface BuiltInApi {
  readonly apiVersion: string;
  readonly kind: string;
  readonly since: number;
  /** The first release without it. */
  readonly removed?: number | undefined;
}

export const NEWEST_KUBERNETES = 34;

const WEBHOOKS = "MutatingWebhookConfiguration ValidatingWebhookConfiguration";
const POLICIES = "ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding";
const REVIEWS = "LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview";
const DEVICES = "DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice";

/** A group, its kinds, and `VERSION SINCE [REMOVED]` for each version. */
const HISTORY: readonly (readonly [group: string, kinds: string, ...versions: string[]])[] = [
  ["admissionregistration.k8s.io", WEBHOOKS, "v1beta1 9 22", "v1 16"],
  ["admissionregistration.k8s.io", POLICIES, "v1beta1 28 34", "v1 30"],
  ["admissionregistration.k8s.io", "MutatingAdmissionPolicy MutatingAdmissionPolicyBinding", "v1 36"],
  ["apiextensions.k8s.io", "CustomResourceDefinition", "v1beta1 7 22", "v1 16"],
  ["apiregistration.k8s.io", "APIService", "v1beta1 7 22", "v1 10"],
  ["apps", "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet", "v1beta2 8 16", "v1 9"],
  ["apps", "ControllerRevision Deployment StatefulSet", "v1beta1 6 16"],
  ["authentication.k8s.io", "TokenReview", "v1beta1 4 22", "v1 6"],
  ["authentication.k8s.io", "SelfSubjectReview", "v1beta1 27 33", "v1 28"],
  ["authorization.k8s.io", REVIEWS, "v1beta1 2 22", "v1 6"],
  ["autoscaling", "HorizontalPodAutoscaler", "v1 2", "v2beta1 8 25", "v2beta2 12 26", "v2 23"],
  ["batch", "CronJob", "v1beta1 8 25", "v1 21"],
  ["batch", "Job", "v1 2"],
  ["certificates.k8s.io", "CertificateSigningRequest", "v1beta1 12 22", "v1 19"],
  ["coordination.k8s.io", "Lease", "v1beta1 12 22", "v1 14"],
  ["discovery.k8s.io", "EndpointSlice", "v1beta1 16 25", "v1 21"],
  ["events.k8s.io", "Event", "v1beta1 8 25", "v1 19"],
  ["extensions", "DaemonSet Deployment NetworkPolicy PodSecurityPolicy ReplicaSet", "v1beta1 2 16"],
  ["extensions", "Ingress", "v1beta1 1 22"],
  [
    "flowcontrol.apiserver.k8s.io",
    "FlowSchema PriorityLevelConfiguration",
    "v1beta1 20 26",
    "v1beta2 23 29",
    "v1beta3 26 32",
    "v1 29",
  ],
  ["networking.k8s.io", "Ingress", "v1beta1 14 22", "v1 19"],
  ["networking.k8s.io", "IngressClass", "v1beta1 18 22", "v1 19"],
  ["networking.k8s.io", "IPAddress ServiceCIDR", "v1 33"],
  ["networking.k8s.io", "NetworkPolicy", "v1 7"],
  ["node.k8s.io", "RuntimeClass", "v1beta1 13 25", "v1 20"],
  ["policy", "PodDisruptionBudget", "v1beta1 5 25", "v1 21"],
  ["policy", "PodSecurityPolicy", "v1beta1 10 25"],
  ["rbac.authorization.k8s.io", "ClusterRole ClusterRoleBinding Role RoleBinding", "v1beta1 6 22", "v1 8"],
  ["resource.k8s.io", DEVICES, "v1 34"],
  ["scheduling.k8s.io", "PriorityClass", "v1beta1 11 22", "v1 14"],
  ["storage.k8s.io", "CSIDriver", "v1beta1 14 22", "v1 18"],
  ["storage.k8s.io", "CSINode", "v1beta1 14 22", "v1 17"],
  ["storage.k8s.io", "CSIStorageCapacity", "v1beta1 21 27", "v1 24"],
  ["storage.k8s.io", "StorageClass", "v1beta1 4 22", "v1 6"],
  ["storage.k8s.io", "VolumeAttachment", "v1beta1 10 22", "v1 13"],
  ["storage.k8s.io", "VolumeAttributesClass", "v1 34"],
];

export const BUILT_IN_APIS: readonly BuiltInApi[] = HISTORY.flatMap(([group, kinds, ...versions]) =>
  versions.flatMap((entry) => {
    const [version, since, removed] = entry.split(" ");
    return kinds.split(" ").map((kind) => ({
      apiVersion: `${group}/${version}`,
      kind,
      since: Number(since),
      removed: removed ? Number(removed) : undefined,
    }));
  }),
);

export function builtInApi(apiVersion: string | undefined, kind: string | undefined): BuiltInApi | undefined {
  return BUILT_IN_APIS.find((api) => api.kind === kind && api.apiVersion === apiVersion);
}

export function isServedIn({ since, removed }: BuiltInApi, minor: number): boolean {
  return since <= minor && minor < (removed ?? Number.POSITIVE_INFINITY);
}

/** The newest API for the same kind that is still served. */
export function replacementFor({ kind }: BuiltInApi): BuiltInApi | undefined {
  return BUILT_IN_APIS.findLast((api) => api.kind === kind && api.removed === undefined);
}

/** OpenShift 4.y runs Kubernetes 1.(y+13) from 4.3 on; 4.1 and 4.2 ran 1.13 and 1.14. */
export function kubernetesOfOpenShift(minor: number): number {
  return minor + (minor >= 3 ? 13 : 12);
}
