import { WORKLOADS } from "../../../kubernetes/kinds.ts";
import {
  all,
  among,
  at,
  atMostItems,
  distinct,
  distinctAmong,
  eachItem,
  exactlyOne,
  forbidden,
  inRange,
  isSet,
  isZero,
  notAmong,
  notBlank,
  oneOf,
  positive,
  provided,
  refusing,
  required,
  restingOn,
  spelt,
  unset,
  where,
} from "../demands.ts";
import { ADDRESS, DNS_LABEL, LABEL_VALUE, QUALIFIED_NAME, SEARCH_DOMAIN, SUBDOMAIN, SYSCTL_NAME } from "../forms.ts";
import type { AdmissionDemand, AdmissionObjection, DemandTable, Part } from "../objection.ts";
import { beside, kindAround, partAt, partsIn, WHOLE } from "../objection.ts";
import { resourceList, userOrGroup } from "./containers.ts";
import { labelsAndAnnotations, validLabels, valuesOfOperator } from "./metadata.ts";

const restartPolicy: AdmissionDemand = (policy) => {
  const kind = kindAround(policy);
  if (kind === "Job" || kind === "CronJob") return all(required, oneOf("OnFailure Never"))(policy);
  return oneOf(kind === "Pod" || kind === "PodTemplate" ? "Always OnFailure Never" : "Always")(policy);
};

const distinctContainers: AdmissionDemand = (pod) =>
  distinctAmong(
    ["initContainers", "containers"].flatMap((list) => partsIn(pod, list).map((one) => partAt(one, "name"))),
  );

function distinctHostPorts(containers: Part): AdmissionObjection[] {
  const ports = partsIn(containers).flatMap((container) => partsIn(container, "ports"));
  return distinctAmong(
    ports.map((port) => partAt(port, "hostPort")).filter(({ value }) => isSet(value)),
    (port) => `${beside(port, "protocol").value || "TCP"}/${beside(port, "hostIP").value ?? ""}/${port.value}`,
  );
}

/** Only a sidecar, which restarts, has probes and hooks. */
const runsToItsEnd = all(
  ...["livenessProbe", "readinessProbe", "startupProbe", "lifecycle"].map((name) =>
    at(name, where("restartPolicy", notAmong("Always"), unset("in an init container that doesn't restart"))),
  ),
);

const deadline: AdmissionDemand = (seconds) =>
  (WORKLOADS.includes(String(kindAround(seconds))) ? unset("in a pod that never ends") : positive)(seconds);

const DEFAULT_GRACE_SECONDS = 30;

const sleepsWithinGrace: AdmissionDemand = (containers) => {
  const grace = beside(containers, "terminationGracePeriodSeconds");
  const withinGrace = inRange(0, typeof grace.value === "number" ? grace.value : DEFAULT_GRACE_SECONDS);
  return restingOn(grace, eachItem(at("lifecycle.preStop.sleep.seconds", withinGrace))(containers));
};

const sameAsContainerPort = refusing("conflict", (port) => {
  const own = beside(port, "containerPort").value;
  return (
    isSet(port.value) &&
    typeof own === "number" &&
    port.value !== own &&
    "has to be the containerPort in a pod with hostNetwork"
  );
});

const weight = [required, inRange(1, 100)];

const policyOfNodes = [notBlank];

export const POD_DEMANDS: DemandTable = {
  PodTemplateSpec: { metadata: [labelsAndAnnotations] },
  PodSpec: {
    [WHOLE]: [distinctContainers],
    initContainers: [eachItem(runsToItsEnd)],
    containers: [
      sleepsWithinGrace,
      distinctHostPorts,
      where("hostNetwork", isSet, eachItem(at("ports", eachItem(at("hostPort", sameAsContainerPort))))),
      where(
        "hostUsers",
        notAmong(false),
        eachItem(
          at(
            "securityContext.procMount",
            provided(among("Unmasked"), forbidden("to Unmasked although hostUsers isn't false")),
          ),
        ),
      ),
    ],
    securityContext: [
      where(
        "hostNetwork",
        isSet,
        at(
          "sysctls",
          eachItem(
            at(
              "name",
              provided((name) => /^net[./]/.test(String(name)), forbidden("for the network in a pod with hostNetwork")),
            ),
          ),
        ),
      ),
    ],
    ephemeralContainers: [forbidden("in a manifest")],
    volumes: [distinct("name")],
    restartPolicy: [restartPolicy],
    activeDeadlineSeconds: [deadline],
    dnsPolicy: [oneOf("ClusterFirst ClusterFirstWithHostNet Default None")],
    dnsConfig: [where("dnsPolicy", among("None"), at("nameservers", required))],
    nodeSelector: [validLabels],
    serviceAccountName: [spelt(SUBDOMAIN)],
    nodeName: [spelt(SUBDOMAIN)],
    hostname: [spelt(DNS_LABEL)],
    subdomain: [spelt(DNS_LABEL)],
    priorityClassName: [spelt(SUBDOMAIN)],
    runtimeClassName: [notBlank, spelt(SUBDOMAIN)],
    preemptionPolicy: [notBlank],
    shareProcessNamespace: [where("hostPID", isSet, forbidden("beside hostPID"))],
    hostUsers: ["hostNetwork", "hostPID", "hostIPC"].map((name) =>
      where(
        name,
        isSet,
        refusing("conflict", ({ value }) => value === false && `is false beside ${name}`),
      ),
    ),
    schedulingGates: [distinct("name")],
    resourceClaims: [distinct("name")],
    overhead: [resourceList],
  },
  PodOS: { name: [oneOf("linux windows")] },
  PodReadinessGate: { conditionType: [spelt(QUALIFIED_NAME)] },
  PodSchedulingGate: { name: [spelt(QUALIFIED_NAME)] },
  PodResourceClaim: { name: [spelt(DNS_LABEL)], [WHOLE]: [exactlyOne("resourceClaimName resourceClaimTemplateName")] },
  PodDNSConfig: {
    nameservers: [atMostItems(3), eachItem(required, spelt(ADDRESS))],
    searches: [atMostItems(32), eachItem(required, spelt(SEARCH_DOMAIN))],
  },
  PodDNSConfigOption: { name: [required] },
  HostAlias: { ip: [spelt(ADDRESS)], hostnames: [eachItem(required, spelt(SUBDOMAIN))] },
  PodSecurityContext: {
    runAsUser: [userOrGroup],
    runAsGroup: [userOrGroup],
    fsGroup: [userOrGroup],
    supplementalGroups: [eachItem(userOrGroup)],
    fsGroupChangePolicy: [notBlank],
    supplementalGroupsPolicy: [notBlank],
    seLinuxChangePolicy: [notBlank, oneOf("Recursive MountOption")],
    sysctls: [distinct("name")],
  },
  Sysctl: { name: [spelt(SYSCTL_NAME)] },
  Toleration: {
    key: [spelt(QUALIFIED_NAME), where("operator", notAmong("Exists"), required)],
    value: [spelt(LABEL_VALUE), where("operator", among("Exists"), forbidden("although the operator is Exists"))],
    tolerationSeconds: [where("effect", notAmong("NoExecute"), unset("although the effect isn't NoExecute"))],
  },
  TopologySpreadConstraint: {
    maxSkew: [required, positive],
    minDomains: [
      positive,
      where("whenUnsatisfiable", notAmong("DoNotSchedule"), unset("in a constraint that isn't DoNotSchedule")),
    ],
    matchLabelKeys: [
      eachItem(required, spelt(QUALIFIED_NAME)),
      where("labelSelector", isZero, forbidden("with no labelSelector")),
    ],
    nodeAffinityPolicy: policyOfNodes,
    nodeTaintsPolicy: policyOfNodes,
  },
  PreferredSchedulingTerm: { weight },
  WeightedPodAffinityTerm: { weight },
  PodAffinityTerm: {
    topologyKey: [spelt(QUALIFIED_NAME)],
    namespaces: [eachItem(required, spelt(DNS_LABEL))],
    matchLabelKeys: [
      eachItem(required, spelt(QUALIFIED_NAME)),
      where("labelSelector", isZero, forbidden("with no labelSelector")),
    ],
  },
  NodeSelector: {
    nodeSelectorTerms: [eachItem(at("matchExpressions", eachItem(at("values", eachItem(spelt(LABEL_VALUE))))))],
  },
  NodeSelectorTerm: { matchFields: [eachItem(at("key", oneOf("metadata.name")), at("operator", oneOf("In NotIn")))] },
  NodeSelectorRequirement: {
    key: [spelt(QUALIFIED_NAME)],
    values: [...valuesOfOperator, where("operator", among("Gt", "Lt"), required, atMostItems(1))],
  },
};
