import { entriesOf, get, listAt } from "../../../data/json.ts";
import { shown } from "../../../data/words.ts";
import { quantityOf } from "../../../kubernetes/quantity.ts";
import {
  all,
  among,
  at,
  distinct,
  eachItem,
  eachKey,
  eachValue,
  exactlyOne,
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
  present,
  provided,
  refusing,
  required,
  spelt,
  unset,
  where,
} from "../demands.ts";
import {
  CONTAINER_RESOURCE,
  DATA_KEY,
  DNS_LABEL,
  HEADER_NAME,
  isContainerResource,
  PORT_NAME,
  podField,
  RELATIVE_PATH,
  SUBDOMAIN,
  VARIABLE_NAME,
} from "../forms.ts";
import type { AdmissionDemand, AdmissionObjection, DemandTable, Part } from "../objection.ts";
import { beside, partAt, topOfObject, WHOLE } from "../objection.ts";

export const portNumber = inRange(1, 65_535);

export const portNumberOrName = all(portNumber, spelt(PORT_NAME));

export const PROTOCOLS = oneOf("TCP UDP SCTP");

export const userOrGroup = inRange(0, 2 ** 31 - 1);

const withinLimits: AdmissionDemand = (requests) =>
  entriesOf(requests.value).flatMap(([name, request]): AdmissionObjection[] => {
    const limit = beside(requests, "limits", name);
    // A limit that is written with no value is zero, unless kubectl drops it on the way.
    const isNull = get(limit.up?.value, name) === null;
    const most = isNull ? 0 : limit.value;
    if ((quantityOf(request) ?? 0) <= (quantityOf(most) ?? Number.POSITIVE_INFINITY)) return [];
    const reason = `is ${request}, which is above its limit of ${most}`;
    return [
      { path: [...requests.path, name], fault: "conflict", reason, ...(isNull && { only: "server-side-apply" }) },
    ];
  });

export const resourceList = all(eachKey(isContainerResource), eachValue(notNegativeQuantity));

/** A StatefulSet's claim templates are volumes too. */
const namesVolume: AdmissionDemand = (name) => {
  const pod = name.up?.up?.up?.up?.up as Part;
  const templates = partAt(topOfObject(name), "spec", "volumeClaimTemplates");
  const names = [
    ...listAt(pod.value, "volumes").map((volume) => get(volume, "name")),
    ...listAt(templates.value).map((claim) => get(claim, "metadata", "name")),
  ];
  if (!name.value || names.includes(name.value)) return [];
  const reason = `mounts ${shown(name.value)}, and there is no such volume`;
  return [{ path: name.path, fault: "dangling", reason, restsOn: [[...pod.path, "volumes"], templates.path] }];
};

const succeedsOnce = at(
  "successThreshold",
  refusing("range", ({ value }) => typeof value === "number" && value > 1 && `is ${value}, and has to be 1`),
);

const profile = {
  localhostProfile: [
    where("type", among("Localhost"), present),
    where("type", notAmong("Localhost"), unset("although the type isn't Localhost")),
  ],
};

const FIELDS_OF_VARIABLES =
  "metadata.name metadata.namespace metadata.uid spec.nodeName spec.host spec.serviceAccountName status.hostIP status.hostIPs status.podIP status.podIPs";

const keyOfObject = { name: [required, spelt(SUBDOMAIN)], key: [spelt(DATA_KEY)] };

const namedObject = { name: [required, spelt(SUBDOMAIN)] };

export const CONTAINER_DEMANDS: DemandTable = {
  Container: {
    name: [spelt(DNS_LABEL)],
    image: [required],
    imagePullPolicy: [oneOf("Always IfNotPresent Never")],
    ports: [distinct("name")],
    volumeMounts: [
      distinct("mountPath"),
      where(
        "securityContext.privileged",
        isZero,
        eachItem(
          at(
            "mountPropagation",
            provided(among("Bidirectional"), forbidden("to Bidirectional in a container that isn't privileged")),
          ),
        ),
      ),
    ],
    volumeDevices: [distinct("name"), distinct("devicePath")],
    livenessProbe: [succeedsOnce],
    startupProbe: [succeedsOnce],
    readinessProbe: [at("terminationGracePeriodSeconds", unset("in a readiness probe"))],
    resizePolicy: [distinct("resourceName")],
  },
  ContainerPort: {
    containerPort: [required, portNumber],
    hostPort: [provided(isSet, portNumber)],
    name: [spelt(PORT_NAME)],
    protocol: [PROTOCOLS],
  },
  ContainerResizePolicy: {
    resourceName: [oneOf("cpu memory")],
    restartPolicy: [oneOf("NotRequired RestartContainer")],
  },
  EnvVar: {
    name: [spelt(VARIABLE_NAME)],
    [WHOLE]: [
      refusing(
        "conflict",
        ({ value }) =>
          isSet(get(value, "value")) && isSet(get(value, "valueFrom")) && "has both a value and a valueFrom",
      ),
    ],
  },
  EnvVarSource: {
    [WHOLE]: [
      provided(
        (source) => !get(source, "fileKeyRef"),
        exactlyOne("fieldRef resourceFieldRef configMapKeyRef secretKeyRef"),
      ),
    ],
    fieldRef: [at("fieldPath", spelt(podField(FIELDS_OF_VARIABLES)))],
  },
  ObjectFieldSelector: { apiVersion: [oneOf("v1")] },
  ResourceFieldSelector: { resource: [spelt(CONTAINER_RESOURCE)] },
  ConfigMapKeySelector: keyOfObject,
  SecretKeySelector: keyOfObject,
  EnvFromSource: { [WHOLE]: [exactlyOne("configMapRef secretRef")], prefix: [spelt(VARIABLE_NAME)] },
  ConfigMapEnvSource: namedObject,
  SecretEnvSource: namedObject,
  Probe: {
    [WHOLE]: [exactlyOne("exec httpGet tcpSocket grpc")],
    initialDelaySeconds: [notNegative],
    timeoutSeconds: [notNegative],
    periodSeconds: [notNegative],
    successThreshold: [notNegative],
    failureThreshold: [notNegative],
    terminationGracePeriodSeconds: [positive],
  },
  LifecycleHandler: { [WHOLE]: [exactlyOne("exec httpGet tcpSocket sleep")] },
  ExecAction: { command: [required] },
  HTTPGetAction: { port: [portNumberOrName] },
  HTTPHeader: { name: [spelt(HEADER_NAME)] },
  TCPSocketAction: { port: [portNumberOrName] },
  GRPCAction: { port: [required, portNumber] },
  SleepAction: { seconds: [notNegative] },
  ResourceRequirements: { limits: [resourceList], requests: [resourceList, withinLimits] },
  VolumeMount: {
    name: [namesVolume],
    subPath: [spelt(RELATIVE_PATH)],
    subPathExpr: [spelt(RELATIVE_PATH), where("subPath", isSet, forbidden("beside subPath"))],
    mountPropagation: [notBlank],
    recursiveReadOnly: [
      notBlank,
      oneOf("Disabled IfPossible Enabled"),
      provided(among("IfPossible", "Enabled"), where("readOnly", isZero, forbidden("in a mount that isn't read-only"))),
    ],
  },
  VolumeDevice: { name: [namesVolume] },
  SecurityContext: {
    runAsUser: [userOrGroup],
    runAsGroup: [userOrGroup],
    procMount: [notBlank],
    allowPrivilegeEscalation: [
      where(
        "privileged",
        among(true),
        refusing("conflict", ({ value }) => value === false && "is false in a privileged container"),
      ),
    ],
  },
  SeccompProfile: { localhostProfile: [...profile.localhostProfile, spelt(RELATIVE_PATH)] },
  AppArmorProfile: profile,
};
