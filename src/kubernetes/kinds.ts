import { unique } from "../data/collections.ts";
import { BUILT_IN_APIS } from "./apis.ts";
import { CRD_KIND, declaresCrd } from "./crd.ts";

export const WORKLOADS: readonly string[] = ["Deployment", "StatefulSet", "DaemonSet"];

/** Built-in kinds whose objects have no namespace. */
export const CLUSTER_SCOPED: ReadonlySet<string> = new Set(
  `APIService CertificateSigningRequest ClusterRole ClusterRoleBinding ComponentStatus CSIDriver CSINode
  CustomResourceDefinition DeviceClass FlowSchema IngressClass IPAddress MutatingAdmissionPolicy
  MutatingAdmissionPolicyBinding MutatingWebhookConfiguration Namespace Node PersistentVolume PodSecurityPolicy
  PriorityClass PriorityLevelConfiguration ResourceSlice RuntimeClass ServiceCIDR StorageClass ValidatingAdmissionPolicy
  ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration VolumeAttachment VolumeAttributesClass`.split(/\s+/),
);

export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
}

const BUILT_IN_GROUPS: ReadonlySet<string> = new Set([
  "",
  ...BUILT_IN_APIS.map(({ apiVersion }) => groupOf(apiVersion)),
]);

export function isBuiltIn(apiVersion: string): boolean {
  return BUILT_IN_GROUPS.has(groupOf(apiVersion));
}

/** The kinds that a text seems to declare, where it isn't parsed or can't be. */
export function kindsNamedIn(text: string): string[] {
  const topKinds = [...text.matchAll(/^(?:\{\s*| {0,4}(?="))?["']?kind["']?\s*:\s*["']?(\w+)/gm)].map(
    ([, kind = ""]) => kind,
  );
  return unique([...topKinds, ...(declaresCrd(text) ? [CRD_KIND] : [])]);
}
