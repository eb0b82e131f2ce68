// What each minor version of Kubernetes 1 brought and took away. test/oracle/releases.test.ts checks it on real servers.
// From 1.35 on it rests on the source of k8s.io/api, apiserver and apiextensions-apiserver.

interface KubernetesRelease {
  readonly minor: number;
  /** `GROUP/VERSION KIND...` for the APIs that it is the first to serve. */
  readonly serves?: readonly string[];
  /** The same for alpha and beta APIs that a cluster has to turn on. */
  readonly offers?: readonly string[];
  readonly removes?: readonly string[];
  /**
   * What a new CRD's rules may use from here on, as schema/cel/features.ts names it. A server compiles them against the
   * libraries of the version before its own, so each comes one version after its library.
   */
  readonly cel?: Readonly<Record<string, string>>;
  /** The formats that it is the first to enforce. */
  readonly formats?: readonly string[];
}

/** The version that upgate's model of the API server follows, and that it assumes where no range is claimed. */
export const MODELLED_KUBERNETES = 34;

/** Older servers drop a CRD's rules instead of compiling them. */
export const FIRST_WITH_RULES = 25;

export const RELEASES: readonly KubernetesRelease[] = [
  { minor: 1, serves: ["extensions/v1beta1 Ingress"] },
  {
    minor: 2,
    serves: [
      "authorization.k8s.io/v1beta1 LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview",
      "autoscaling/v1 HorizontalPodAutoscaler",
      "batch/v1 Job",
      "extensions/v1beta1 DaemonSet Deployment NetworkPolicy PodSecurityPolicy ReplicaSet",
    ],
  },
  { minor: 3, offers: ["rbac.authorization.k8s.io/v1alpha1 ClusterRole ClusterRoleBinding Role RoleBinding"] },
  { minor: 4, serves: ["authentication.k8s.io/v1beta1 TokenReview", "storage.k8s.io/v1beta1 StorageClass"] },
  { minor: 5, serves: ["policy/v1beta1 PodDisruptionBudget"], offers: ["batch/v2alpha1 CronJob"] },
  {
    minor: 6,
    serves: [
      "apps/v1beta1 ControllerRevision Deployment StatefulSet",
      "authentication.k8s.io/v1 TokenReview",
      "authorization.k8s.io/v1 LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview",
      "rbac.authorization.k8s.io/v1beta1 ClusterRole ClusterRoleBinding Role RoleBinding",
      "storage.k8s.io/v1 StorageClass",
    ],
    offers: ["settings.k8s.io/v1alpha1 PodPreset"],
  },
  {
    minor: 7,
    serves: [
      "apiextensions.k8s.io/v1beta1 CustomResourceDefinition",
      "apiregistration.k8s.io/v1beta1 APIService",
      "networking.k8s.io/v1 NetworkPolicy",
    ],
    offers: ["admissionregistration.k8s.io/v1alpha1 InitializerConfiguration"],
  },
  {
    minor: 8,
    serves: [
      "apps/v1beta2 ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet",
      "autoscaling/v2beta1 HorizontalPodAutoscaler",
      "batch/v1beta1 CronJob",
      "events.k8s.io/v1beta1 Event",
      "rbac.authorization.k8s.io/v1 ClusterRole ClusterRoleBinding Role RoleBinding",
    ],
    offers: ["scheduling.k8s.io/v1alpha1 PriorityClass"],
  },
  {
    minor: 9,
    serves: [
      "admissionregistration.k8s.io/v1beta1 MutatingWebhookConfiguration ValidatingWebhookConfiguration",
      "apps/v1 ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet",
    ],
    offers: ["storage.k8s.io/v1alpha1 VolumeAttachment"],
  },
  {
    minor: 10,
    serves: [
      "apiregistration.k8s.io/v1 APIService",
      "policy/v1beta1 PodSecurityPolicy",
      "storage.k8s.io/v1beta1 VolumeAttachment",
    ],
  },
  { minor: 11, serves: ["scheduling.k8s.io/v1beta1 PriorityClass"] },
  {
    minor: 12,
    serves: [
      "autoscaling/v2beta2 HorizontalPodAutoscaler",
      "certificates.k8s.io/v1beta1 CertificateSigningRequest",
      "coordination.k8s.io/v1beta1 Lease",
    ],
  },
  {
    minor: 13,
    serves: ["node.k8s.io/v1beta1 RuntimeClass", "storage.k8s.io/v1 VolumeAttachment"],
    offers: ["auditregistration.k8s.io/v1alpha1 AuditSink"],
  },
  {
    minor: 14,
    serves: [
      "coordination.k8s.io/v1 Lease",
      "networking.k8s.io/v1beta1 Ingress",
      "scheduling.k8s.io/v1 PriorityClass",
      "storage.k8s.io/v1beta1 CSIDriver CSINode",
    ],
    offers: ["node.k8s.io/v1alpha1 RuntimeClass"],
    removes: ["admissionregistration.k8s.io/v1alpha1 InitializerConfiguration"],
  },
  {
    minor: 16,
    serves: [
      "admissionregistration.k8s.io/v1 MutatingWebhookConfiguration ValidatingWebhookConfiguration",
      "apiextensions.k8s.io/v1 CustomResourceDefinition",
      "discovery.k8s.io/v1beta1 EndpointSlice",
    ],
    offers: ["discovery.k8s.io/v1alpha1 EndpointSlice"],
    removes: [
      "apps/v1beta1 ControllerRevision Deployment StatefulSet",
      "apps/v1beta2 ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet",
      "extensions/v1beta1 DaemonSet Deployment NetworkPolicy PodSecurityPolicy ReplicaSet",
    ],
  },
  { minor: 17, serves: ["storage.k8s.io/v1 CSINode"] },
  {
    minor: 18,
    serves: ["networking.k8s.io/v1beta1 IngressClass", "storage.k8s.io/v1 CSIDriver"],
    offers: ["flowcontrol.apiserver.k8s.io/v1alpha1 FlowSchema PriorityLevelConfiguration"],
  },
  {
    minor: 19,
    serves: [
      "certificates.k8s.io/v1 CertificateSigningRequest",
      "events.k8s.io/v1 Event",
      "networking.k8s.io/v1 Ingress IngressClass",
    ],
    offers: ["storage.k8s.io/v1alpha1 CSIStorageCapacity"],
    removes: ["auditregistration.k8s.io/v1alpha1 AuditSink"],
  },
  {
    minor: 20,
    serves: [
      "flowcontrol.apiserver.k8s.io/v1beta1 FlowSchema PriorityLevelConfiguration",
      "node.k8s.io/v1 RuntimeClass",
    ],
    offers: ["internal.apiserver.k8s.io/v1alpha1 StorageVersion"],
    removes: ["settings.k8s.io/v1alpha1 PodPreset"],
  },
  {
    minor: 21,
    serves: [
      "batch/v1 CronJob",
      "discovery.k8s.io/v1 EndpointSlice",
      "policy/v1 PodDisruptionBudget",
      "storage.k8s.io/v1beta1 CSIStorageCapacity",
    ],
    removes: [
      "batch/v2alpha1 CronJob",
      "discovery.k8s.io/v1alpha1 EndpointSlice",
      "flowcontrol.apiserver.k8s.io/v1alpha1 FlowSchema PriorityLevelConfiguration",
    ],
  },
  {
    minor: 22,
    removes: [
      "admissionregistration.k8s.io/v1beta1 MutatingWebhookConfiguration ValidatingWebhookConfiguration",
      "apiextensions.k8s.io/v1beta1 CustomResourceDefinition",
      "apiregistration.k8s.io/v1beta1 APIService",
      "authentication.k8s.io/v1beta1 TokenReview",
      "authorization.k8s.io/v1beta1 LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview",
      "certificates.k8s.io/v1beta1 CertificateSigningRequest",
      "coordination.k8s.io/v1beta1 Lease",
      "extensions/v1beta1 Ingress",
      "networking.k8s.io/v1beta1 Ingress IngressClass",
      "rbac.authorization.k8s.io/v1beta1 ClusterRole ClusterRoleBinding Role RoleBinding",
      "scheduling.k8s.io/v1beta1 PriorityClass",
      "storage.k8s.io/v1beta1 CSIDriver CSINode StorageClass VolumeAttachment",
    ],
  },
  {
    minor: 23,
    serves: [
      "autoscaling/v2 HorizontalPodAutoscaler",
      "flowcontrol.apiserver.k8s.io/v1beta2 FlowSchema PriorityLevelConfiguration",
    ],
    removes: [
      "rbac.authorization.k8s.io/v1alpha1 ClusterRole ClusterRoleBinding Role RoleBinding",
      "scheduling.k8s.io/v1alpha1 PriorityClass",
    ],
  },
  {
    minor: 24,
    serves: ["storage.k8s.io/v1 CSIStorageCapacity"],
    removes: ["node.k8s.io/v1alpha1 RuntimeClass", "storage.k8s.io/v1alpha1 CSIStorageCapacity VolumeAttachment"],
  },
  {
    minor: 25,
    offers: ["networking.k8s.io/v1alpha1 ClusterCIDR"],
    removes: [
      "autoscaling/v2beta1 HorizontalPodAutoscaler",
      "batch/v1beta1 CronJob",
      "discovery.k8s.io/v1beta1 EndpointSlice",
      "events.k8s.io/v1beta1 Event",
      "node.k8s.io/v1beta1 RuntimeClass",
      "policy/v1beta1 PodDisruptionBudget PodSecurityPolicy",
    ],
  },
  {
    minor: 26,
    serves: ["flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema PriorityLevelConfiguration"],
    offers: [
      "admissionregistration.k8s.io/v1alpha1 ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding",
      "authentication.k8s.io/v1alpha1 SelfSubjectReview",
      "resource.k8s.io/v1alpha1 PodScheduling ResourceClaim ResourceClaimTemplate ResourceClass",
    ],
    removes: [
      "autoscaling/v2beta2 HorizontalPodAutoscaler",
      "flowcontrol.apiserver.k8s.io/v1beta1 FlowSchema PriorityLevelConfiguration",
    ],
  },
  {
    minor: 27,
    offers: [
      "authentication.k8s.io/v1beta1 SelfSubjectReview",
      "certificates.k8s.io/v1alpha1 ClusterTrustBundle",
      "networking.k8s.io/v1alpha1 IPAddress",
      "resource.k8s.io/v1alpha2 PodSchedulingContext ResourceClaim ResourceClaimTemplate ResourceClass",
    ],
    removes: [
      "resource.k8s.io/v1alpha1 PodScheduling ResourceClaim ResourceClaimTemplate ResourceClass",
      "storage.k8s.io/v1beta1 CSIStorageCapacity",
    ],
  },
  {
    minor: 28,
    serves: ["authentication.k8s.io/v1 SelfSubjectReview"],
    offers: ["admissionregistration.k8s.io/v1beta1 ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding"],
  },
  {
    minor: 29,
    serves: ["flowcontrol.apiserver.k8s.io/v1 FlowSchema PriorityLevelConfiguration"],
    offers: ["networking.k8s.io/v1alpha1 ServiceCIDR", "storage.k8s.io/v1alpha1 VolumeAttributesClass"],
    removes: [
      "flowcontrol.apiserver.k8s.io/v1beta2 FlowSchema PriorityLevelConfiguration",
      "networking.k8s.io/v1alpha1 ClusterCIDR",
    ],
    cel: {
      quantities: "quantity isQuantity",
      optionals: ".? [?] optional.of optional.none optional.ofNonZeroValue",
      "comparisons between number types": "int<double",
    },
  },
  {
    minor: 30,
    serves: ["admissionregistration.k8s.io/v1 ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding"],
    offers: [
      "resource.k8s.io/v1alpha2 ResourceClaimParameters ResourceClassParameters ResourceSlice",
      "storagemigration.k8s.io/v1alpha1 StorageVersionMigration",
    ],
    cel: {
      sets: "sets.contains sets.equivalent sets.intersects",
      "string formatting": ".format strings.quote",
      "rules on updates that also run on creation": "optionalOldSelf",
    },
  },
  {
    minor: 31,
    offers: [
      "coordination.k8s.io/v1alpha1 LeaseCandidate",
      "networking.k8s.io/v1beta1 IPAddress ServiceCIDR",
      "resource.k8s.io/v1alpha3 DeviceClass PodSchedulingContext ResourceClaim ResourceClaimTemplate ResourceSlice",
      "storage.k8s.io/v1beta1 VolumeAttributesClass",
    ],
    removes: [
      "networking.k8s.io/v1alpha1 IPAddress ServiceCIDR",
      "resource.k8s.io/v1alpha2 PodSchedulingContext ResourceClaim ResourceClaimParameters ResourceClaimTemplate ResourceClass ResourceClassParameters ResourceSlice",
    ],
    cel: { "IP addresses and CIDRs": "ip isIP ip.isCanonical cidr isCIDR" },
  },
  {
    minor: 32,
    offers: [
      "admissionregistration.k8s.io/v1alpha1 MutatingAdmissionPolicy MutatingAdmissionPolicyBinding",
      "coordination.k8s.io/v1alpha2 LeaseCandidate",
      "resource.k8s.io/v1beta1 DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice",
    ],
    removes: [
      "admissionregistration.k8s.io/v1alpha1 ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding",
      "authentication.k8s.io/v1alpha1 SelfSubjectReview",
      "coordination.k8s.io/v1alpha1 LeaseCandidate",
      "flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema PriorityLevelConfiguration",
      "resource.k8s.io/v1alpha3 PodSchedulingContext",
    ],
    cel: { "named formats": "format.*", "reserved words as field names": "reserved-word" },
  },
  {
    minor: 33,
    serves: ["networking.k8s.io/v1 IPAddress ServiceCIDR"],
    offers: [
      "certificates.k8s.io/v1beta1 ClusterTrustBundle",
      "coordination.k8s.io/v1beta1 LeaseCandidate",
      "resource.k8s.io/v1alpha3 DeviceTaintRule",
      "resource.k8s.io/v1beta2 DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice",
    ],
    removes: ["authentication.k8s.io/v1beta1 SelfSubjectReview"],
    cel: { "comprehensions with two variables": "two-variables" },
  },
  {
    minor: 34,
    serves: [
      "resource.k8s.io/v1 DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice",
      "storage.k8s.io/v1 VolumeAttributesClass",
    ],
    offers: [
      "admissionregistration.k8s.io/v1beta1 MutatingAdmissionPolicy MutatingAdmissionPolicyBinding",
      "certificates.k8s.io/v1alpha1 PodCertificateRequest",
    ],
    removes: [
      "admissionregistration.k8s.io/v1beta1 ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding",
      "resource.k8s.io/v1alpha3 DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice",
    ],
    cel: { "semantic versions": "semver isSemver" },
  },
  {
    minor: 35,
    offers: [
      "certificates.k8s.io/v1beta1 PodCertificateRequest",
      "scheduling.k8s.io/v1alpha1 Workload",
      "storagemigration.k8s.io/v1beta1 StorageVersionMigration",
    ],
    removes: [
      "certificates.k8s.io/v1alpha1 PodCertificateRequest",
      "storage.k8s.io/v1alpha1 VolumeAttributesClass",
      "storagemigration.k8s.io/v1alpha1 StorageVersionMigration",
    ],
    cel: { "list extensions": ".distinct .flatten .reverse .slice .sort .sortBy lists.range" },
    formats: ["k8s-short-name", "k8s-long-name"],
  },
  {
    minor: 36,
    serves: ["admissionregistration.k8s.io/v1 MutatingAdmissionPolicy MutatingAdmissionPolicyBinding"],
    offers: [
      "resource.k8s.io/v1alpha3 ResourcePoolStatusRequest",
      "resource.k8s.io/v1beta2 DeviceTaintRule",
      "scheduling.k8s.io/v1alpha2 PodGroup Workload",
    ],
    removes: ["scheduling.k8s.io/v1alpha1 Workload"],
    formats: ["int32", "float"],
  },
  {
    minor: 37,
    serves: [
      "certificates.k8s.io/v1 ClusterTrustBundle PodCertificateRequest",
      "resource.k8s.io/v1 DeviceTaintRule",
      "storagemigration.k8s.io/v1 StorageVersionMigration",
    ],
    offers: [
      "lifecycle.k8s.io/v1alpha1 Eviction EvictionRequest",
      "scheduling.k8s.io/v1alpha3 CompositePodGroup PodGroup Workload",
      "scheduling.k8s.io/v1beta1 PodGroup Workload",
    ],
    removes: [
      "certificates.k8s.io/v1alpha1 ClusterTrustBundle",
      "networking.k8s.io/v1beta1 IPAddress ServiceCIDR",
      "scheduling.k8s.io/v1alpha2 PodGroup Workload",
      "storage.k8s.io/v1beta1 VolumeAttributesClass",
    ],
  },
  { minor: 38, cel: { includes: ".includes" } },
];

export function firstEnforcing(format: string): number {
  return RELEASES.find(({ formats }) => formats?.includes(format))?.minor ?? 0;
}

/** The library that a feature of CEL belongs to, unless every server with rules has it. */
export function celLibraryOf(feature: string): { readonly name: string; readonly since: number } | undefined {
  return RELEASES.flatMap(({ minor, cel = {} }) =>
    Object.entries(cel).flatMap(([name, features]) =>
      features.split(" ").includes(feature) ? [{ name, since: minor }] : [],
    ),
  )[0];
}
