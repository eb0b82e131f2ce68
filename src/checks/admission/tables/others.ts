// Data, classes and the remaining kinds that operators ship.

import { get, textAt, textsAt } from "../../../data/json.ts";
import {
  distinct,
  eachItem,
  eachKey,
  eachValue,
  forbidden,
  inRange,
  isSet,
  isZero,
  notAmong,
  notBlank,
  notNegative,
  notNegativeQuantity,
  oneOf,
  positive,
  refusing,
  required,
  restingOn,
  spelt,
  where,
} from "../demands.ts";
import { DATA_KEY, DNS_LABEL, fitsForm, isContainerResource, isQualifiedName, PROVISIONER } from "../forms.ts";
import type { AdmissionDemand, DemandTable } from "../objection.ts";
import { partAt, WHOLE } from "../objection.ts";
import { portNumber, resourceList } from "./containers.ts";
import { validLabels, valuesOfOperator } from "./metadata.ts";

const dataKeys = [eachKey((key) => fitsForm(DATA_KEY, key))];

const KEYS_OF_SECRETS: Readonly<Record<string, readonly string[]>> = {
  "kubernetes.io/tls": ["tls.crt", "tls.key"],
  "kubernetes.io/dockerconfigjson": [".dockerconfigjson"],
  "kubernetes.io/dockercfg": [".dockercfg"],
  "kubernetes.io/ssh-auth": ["ssh-privatekey"],
};

const keysOfType: AdmissionDemand = (secret) => {
  const [data, stringData, type] = [partAt(secret, "data"), partAt(secret, "stringData"), partAt(secret, "type")];
  return textsAt(KEYS_OF_SECRETS, String(type.value))
    .filter((key) => [data, stringData].every(({ value }) => get(value, key) === undefined))
    .map((key) => ({
      path: [...data.path, key],
      fault: "missing",
      reason: `is required in a Secret of the type ${type.value}`,
      restsOn: [stringData.path],
    }));
};

const nameOfApi: AdmissionDemand = (service) => {
  const [name, spec] = [partAt(service, "metadata", "name"), partAt(service, "spec")];
  // A patch has no spec, and so lacks a part. Its name isn't at fault.
  if (spec.value === undefined) return [{ path: spec.path, fault: "missing", reason: "is required" }];
  const wanted = `${textAt(spec.value, "version") ?? ""}.${textAt(spec.value, "group") ?? ""}`;
  const mismatch = refusing(
    "conflict",
    ({ value }) => value !== wanted && `has to be ${wanted}, after its version and group`,
  );
  return restingOn(partAt(spec, "group"), restingOn(partAt(spec, "version"), mismatch(name)));
};

const HIGHEST_PRIORITY = 1_000_000_000;

const COUNTED =
  /^(pods|services(\.(nodeports|loadbalancers))?|replicationcontrollers|resourcequotas|secrets|configmaps|persistentvolumeclaims|(requests\.)?storage)$/;

const isQuotaResource = (name: string): boolean =>
  COUNTED.test(name) || isContainerResource(name.replace(/^(requests|limits)\./, ""));

const limits = [eachKey(isQualifiedName)];

export const OTHER_DEMANDS: DemandTable = {
  ConfigMap: { data: dataKeys, binaryData: dataKeys },
  Secret: { data: dataKeys, stringData: dataKeys, [WHOLE]: [keysOfType] },
  PriorityClass: {
    value: [
      where("metadata.name", (name) => !String(name).startsWith("system-"), inRange(-(2 ** 31), HIGHEST_PRIORITY)),
    ],
    preemptionPolicy: [notBlank],
  },
  StorageClass: {
    provisioner: [spelt(PROVISIONER)],
    reclaimPolicy: [oneOf("Delete Retain")],
    volumeBindingMode: [notBlank],
  },
  CSIDriverSpec: {
    fsGroupPolicy: [notBlank, oneOf("ReadWriteOnceWithFSType File None")],
    volumeLifecycleModes: [eachItem(required, oneOf("Persistent Ephemeral"))],
    tokenRequests: [distinct("audience")],
  },
  "storage.v1.TokenRequest": { expirationSeconds: [inRange(600, 2 ** 32)] },
  RuntimeClass: { handler: [spelt(DNS_LABEL)] },
  Scheduling: { nodeSelector: [validLabels] },
  Overhead: { podFixed: [resourceList] },
  ResourceQuotaSpec: { hard: [eachKey(isQuotaResource), eachValue(notNegativeQuantity)] },
  ScopedResourceSelectorRequirement: {
    operator: [where("scopeName", notAmong("PriorityClass", "VolumeAttributesClass"), oneOf("Exists"))],
    values: valuesOfOperator,
  },
  LimitRangeSpec: { limits: [distinct("type")] },
  LimitRangeItem: { min: limits, max: limits, default: limits, defaultRequest: limits },
  LeaseSpec: { leaseDurationSeconds: [positive], leaseTransitions: [notNegative] },
  APIService: { [WHOLE]: [nameOfApi] },
  APIServiceSpec: {
    groupPriorityMinimum: [required, inRange(1, 20_000)],
    versionPriority: [required, inRange(1, 1000)],
    insecureSkipTLSVerify: [
      where("caBundle", isSet, forbidden("beside caBundle")),
      where("service", isZero, forbidden("with no service")),
    ],
  },
  "apiregistration.v1.ServiceReference": { name: [required], namespace: [required], port: [portNumber] },
};
