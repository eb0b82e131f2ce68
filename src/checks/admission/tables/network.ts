import { repeated } from "../../../data/collections.ts";
import type { Json } from "../../../data/json.ts";
import { get, listAt, textAt } from "../../../data/json.ts";
import { shown } from "../../../data/words.ts";
import {
  among,
  at,
  atMostItems,
  distinct,
  eachItem,
  exactlyOne,
  forbidden,
  inRange,
  isSet,
  isZero,
  notAmong,
  notBlank,
  oneOf,
  provided,
  refusing,
  required,
  restingOn,
  someOf,
  spelt,
  unset,
  where,
} from "../demands.ts";
import {
  ABSOLUTE_PATH,
  ADDRESS,
  CIDR,
  DNS_LABEL,
  EXTERNAL_NAME,
  HOST,
  NO_ADDRESS,
  PORT_NAME,
  PREFIXED_PATH,
  QUALIFIED_NAME,
  SERVICE_NAME,
  SUBDOMAIN,
} from "../forms.ts";
import type { AdmissionDemand, DemandTable, Part } from "../objection.ts";
import { beside, partAt, partsIn, topOfObject, WHOLE } from "../objection.ts";
import { PROTOCOLS, portNumber, portNumberOrName } from "./containers.ts";
import { validLabels } from "./metadata.ts";

const typeOfService = (spec: Part | undefined): string => textAt(spec?.value, "type") || "ClusterIP";

/** Not in a Service of any other type than these. */
const onlyIn =
  (types: string, refusal = forbidden): AdmissionDemand =>
  (field) => {
    const spec = partAt(topOfObject(field), "spec");
    const isAllowed = types.split(" ").includes(typeOfService(spec));
    return isAllowed
      ? []
      : restingOn(partAt(spec, "type"), refusal(`in a Service of type ${typeOfService(spec)}`)(field));
  };

const headless = refusing("conflict", (address) => {
  const type = typeOfService(address.up);
  return address.value === "None" && type !== "ClusterIP" && `is None in a Service of type ${type}`;
});

const distinctPorts: AdmissionDemand = (ports) =>
  repeated(partsIn(ports), ({ value }) => `${get(value, "port")} ${get(value, "protocol") || "TCP"}`).map(
    ([first, second]) => ({
      path: [...second.path, "port"],
      fault: "repeat",
      reason: `repeats ${shown(get(second.value, "port"))}`,
      restsOn: [first.path, second.path],
    }),
  );

const isSeveral = (ports: Json | undefined): boolean => listAt(ports).length > 1;

const endOfRange: AdmissionDemand = (end) => {
  const start = beside(end, "port");
  return restingOn(
    start,
    (typeof start.value === "number" ? inRange(start.value, 65_535) : unset("with no numbered port"))(end),
  );
};

const isPrefixOrExact = among("Prefix", "Exact");

const plainPath = refusing(
  "spelling",
  ({ value }) =>
    /\/\/|\/\.\.?(\/|$)|%2f/i.test(String(value)) && `is ${shown(value)}, and may not have //, /./ or /../`,
);

export const NETWORK_DEMANDS: DemandTable = {
  ServiceSpec: {
    type: [oneOf("ClusterIP NodePort LoadBalancer ExternalName")],
    selector: [validLabels],
    ports: [
      where("clusterIP", notAmong("None"), where("type", notAmong("ExternalName"), required)),
      provided(isSeveral, eachItem(at("name", required))),
      distinct("name"),
      distinctPorts,
    ],
    clusterIP: [
      where("type", () => true, headless),
      provided(notAmong("None"), spelt(ADDRESS), onlyIn("ClusterIP NodePort LoadBalancer")),
    ],
    clusterIPs: [
      where("clusterIP", isZero, forbidden("with no clusterIP")),
      eachItem(required, provided(notAmong("None"), spelt(ADDRESS))),
    ],
    externalName: [where("type", among("ExternalName"), required, spelt(EXTERNAL_NAME))],
    externalIPs: [eachItem(required, spelt(ADDRESS))],
    externalTrafficPolicy: [where("externalIPs", isZero, onlyIn("NodePort LoadBalancer"))],
    internalTrafficPolicy: [notBlank],
    healthCheckNodePort: [
      onlyIn("LoadBalancer"),
      where("externalTrafficPolicy", notAmong("Local"), forbidden("although externalTrafficPolicy isn't Local")),
    ],
    loadBalancerClass: [onlyIn("LoadBalancer", unset), notBlank, spelt(QUALIFIED_NAME)],
    loadBalancerSourceRanges: [onlyIn("LoadBalancer"), eachItem(required, spelt(CIDR))],
    allocateLoadBalancerNodePorts: [onlyIn("LoadBalancer", unset)],
    ipFamilies: [onlyIn("ClusterIP NodePort LoadBalancer"), distinct(), eachItem(required)],
    ipFamilyPolicy: [onlyIn("ClusterIP NodePort LoadBalancer"), notBlank],
    sessionAffinityConfig: [
      where("sessionAffinity", among("ClientIP"), at("clientIP.timeoutSeconds", inRange(1, 86_400))),
    ],
    trafficDistribution: [notBlank, oneOf("PreferClose PreferSameZone PreferSameNode")],
  },
  ServicePort: {
    port: [required, portNumber],
    name: [spelt(DNS_LABEL)],
    protocol: [PROTOCOLS],
    appProtocol: [notBlank, spelt(QUALIFIED_NAME)],
    targetPort: [provided(isSet, portNumberOrName)],
    nodePort: [onlyIn("NodePort LoadBalancer ExternalName"), provided(isSet, portNumber)],
  },
  IngressSpec: { [WHOLE]: [someOf("rules defaultBackend")], ingressClassName: [notBlank, spelt(SUBDOMAIN)] },
  IngressRule: { host: [spelt(HOST), spelt(NO_ADDRESS)] },
  IngressTLS: { hosts: [eachItem(required, spelt(HOST))], secretName: [spelt(SUBDOMAIN)] },
  HTTPIngressPath: { path: [spelt(ABSOLUTE_PATH), where("pathType", isPrefixOrExact, required, plainPath)] },
  IngressBackend: { [WHOLE]: [exactlyOne("service resource")] },
  IngressServiceBackend: { name: [spelt(SERVICE_NAME)] },
  ServiceBackendPort: {
    [WHOLE]: [exactlyOne("name number")],
    name: [spelt(PORT_NAME)],
    number: [provided(isSet, portNumber)],
  },
  IngressClassSpec: { controller: [required, spelt(PREFIXED_PATH)] },
  IngressClassParametersReference: {
    apiGroup: [notBlank, spelt(SUBDOMAIN)],
    scope: [notBlank, oneOf("Cluster Namespace")],
    namespace: [
      where("scope", among("Namespace"), required, spelt(DNS_LABEL)),
      where("scope", notAmong("Namespace"), unset("although the scope is Cluster")),
    ],
  },
  NetworkPolicySpec: { policyTypes: [atMostItems(2), eachItem(required)] },
  NetworkPolicyPort: { port: [notBlank, portNumberOrName], endPort: [endOfRange], protocol: [notBlank] },
  NetworkPolicyPeer: {
    [WHOLE]: [someOf("podSelector namespaceSelector ipBlock")],
    ipBlock: ["podSelector", "namespaceSelector"].map((name) => where(name, isSet, unset(`beside ${name}`))),
  },
  IPBlock: { cidr: [spelt(CIDR)], except: [eachItem(required, spelt(CIDR))] },
};
