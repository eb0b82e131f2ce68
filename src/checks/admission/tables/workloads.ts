import type { Json } from "../../../data/json.ts";
import { entriesOf, get, isEmpty, isList } from "../../../data/json.ts";
import { shown } from "../../../data/words.ts";
import { hasLabels, meetsExpression } from "../../../kubernetes/pods.ts";
import {
  all,
  among,
  at,
  distinct,
  exactlyOne,
  forbidden,
  inRange,
  isSet,
  isZero,
  notAmong,
  notBlank,
  notNegative,
  oneOf,
  positive,
  positiveQuantity,
  present,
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
  DNS_LABEL,
  GROUP_AND_VERSION,
  PATH_SEGMENT,
  PERCENTAGE,
  PREFIXED_PATH,
  SCHEDULE,
  TIME_ZONE,
} from "../forms.ts";
import type { AdmissionDemand, DemandTable } from "../objection.ts";
import { beside, partAt, partsIn, WHOLE } from "../objection.ts";

const selectsOwnPods: AdmissionDemand = (selector) => {
  const [labels, wanted] = [beside(selector, "template", "metadata", "labels"), partAt(selector, "matchLabels")];
  if (isEmpty(wanted.value) && isEmpty(get(selector.value, "matchExpressions")))
    return [{ path: selector.path, fault: "missing", reason: "is required" }];
  const missed = entriesOf(wanted.value).find(([key, value]) => !hasLabels(labels.value, { [key]: value }));
  if (missed) {
    const reason = `selects ${shown(missed[1])}, which isn't among the labels of its own pods`;
    return [{ path: [...wanted.path, missed[0]], fault: "dangling", reason, restsOn: [[...labels.path, missed[0]]] }];
  }
  return partsIn(selector, "matchExpressions")
    .filter(({ value }) => !meetsExpression(labels.value, value))
    .map(({ path }) => ({ path, fault: "dangling", reason: "doesn't hold for its own pods", restsOn: [labels.path] }));
};

export const countOrPercentage = all(notBlank, notNegative, spelt(PERCENTAGE));

const amountOf = (value: Json | undefined): number => Number.parseInt(String(value), 10);

export const share = all(
  countOrPercentage,
  refusing(
    "range",
    ({ value }) => typeof value === "string" && amountOf(value) > 100 && `is ${value}, which is above 100%`,
  ),
);

const isNone = (value: Json | undefined): boolean => amountOf(value) === 0;

const bothNone = refusing("conflict", ({ value }) => isNone(value) && "is 0, as maxSurge is");

const controller = { selector: [selectsOwnPods], minReadySeconds: [notNegative] };

const DEFAULT_PROGRESS_DEADLINE = 600;

const deadlineAfterReady: AdmissionDemand = (deadline) => {
  const ready = beside(deadline, "minReadySeconds");
  const seconds = deadline.value ?? DEFAULT_PROGRESS_DEADLINE;
  const isTooSoon = typeof seconds === "number" && seconds <= Number(ready.value ?? 0);
  return restingOn(
    ready,
    refusing("conflict", () => isTooSoon && `is ${seconds}, and has to be above minReadySeconds`)(deadline),
  );
};

const onlyIndexed = where("completionMode", notAmong("Indexed"), unset("in a Job that isn't Indexed"));

const retention = [oneOf("Retain Delete")];

const notBelowMinimum: AdmissionDemand = (most) => {
  const least = beside(most, "minReplicas");
  return typeof least.value === "number" ? restingOn(least, inRange(least.value)(most)) : [];
};

const SOURCES_OF_METRICS = {
  object: "Object",
  pods: "Pods",
  resource: "Resource",
  containerResource: "ContainerResource",
  external: "External",
};

export const WORKLOAD_DEMANDS: DemandTable = {
  DeploymentSpec: {
    ...controller,
    replicas: [notNegative],
    revisionHistoryLimit: [notNegative],
    progressDeadlineSeconds: [notNegative, deadlineAfterReady],
  },
  DeploymentStrategy: { rollingUpdate: [where("type", among("Recreate"), unset("although the strategy is Recreate"))] },
  RollingUpdateDeployment: {
    maxSurge: [countOrPercentage],
    maxUnavailable: [share, where("maxSurge", isNone, bothNone)],
  },
  ReplicaSetSpec: { ...controller, replicas: [notNegative] },
  DaemonSetSpec: { ...controller, revisionHistoryLimit: [notNegative] },
  DaemonSetUpdateStrategy: {
    rollingUpdate: [
      where(
        "type",
        notAmong("OnDelete"),
        at(
          "maxUnavailable",
          share,
          where("maxSurge", (surge) => isNone(surge ?? 0), bothNone),
        ),
        at(
          "maxSurge",
          share,
          where(
            "maxUnavailable",
            (most) => !isNone(most),
            refusing(
              "conflict",
              ({ value }) => amountOf(value) > 0 && "is set, and maxUnavailable, which is 1 by default, isn't 0",
            ),
          ),
        ),
      ),
    ],
  },
  StatefulSetSpec: { ...controller, replicas: [notNegative], serviceName: [spelt(DNS_LABEL)] },
  StatefulSetUpdateStrategy: {
    rollingUpdate: [where("type", among("OnDelete"), unset("although the strategy is OnDelete"))],
  },
  RollingUpdateStatefulSetStrategy: { partition: [notNegative] },
  StatefulSetOrdinals: { start: [notNegative] },
  StatefulSetPersistentVolumeClaimRetentionPolicy: { whenDeleted: retention, whenScaled: retention },
  JobSpec: {
    parallelism: [notNegative],
    completions: [
      notNegative,
      where("completionMode", among("Indexed"), where("parallelism", notAmong(undefined), present)),
    ],
    activeDeadlineSeconds: [notNegative],
    backoffLimit: [notNegative],
    ttlSecondsAfterFinished: [notNegative],
    completionMode: [notBlank],
    backoffLimitPerIndex: [notNegative, onlyIndexed],
    maxFailedIndexes: [
      notNegative,
      where("backoffLimitPerIndex", among(undefined), unset("with no backoffLimitPerIndex")),
    ],
    successPolicy: [onlyIndexed],
    managedBy: [notBlank, spelt(PREFIXED_PATH)],
    podReplacementPolicy: [notBlank, where("podFailurePolicy", isSet, oneOf("Failed"))],
    podFailurePolicy: [where("template.spec.restartPolicy", among("OnFailure"), unset("although the pods restart"))],
    selector: [
      where("manualSelector", among(true), selectsOwnPods),
      where(
        "manualSelector",
        isZero,
        provided((value) => !isEmpty(value), forbidden("without manualSelector")),
      ),
    ],
  },
  PodFailurePolicyRule: { [WHOLE]: [exactlyOne("onExitCodes onPodConditions")] },
  PodFailurePolicyOnExitCodesRequirement: { values: [distinct()] },
  CronJobSpec: {
    schedule: [spelt(SCHEDULE)],
    timeZone: [notBlank, spelt(TIME_ZONE)],
    startingDeadlineSeconds: [notNegative],
    successfulJobsHistoryLimit: [notNegative],
    failedJobsHistoryLimit: [notNegative],
    jobTemplate: [
      at("spec.selector", unset("in a CronJob")),
      at("spec.manualSelector", forbidden("in a CronJob")),
      at("spec.completions", where("completionMode", among("Indexed"), present)),
    ],
  },
  PodDisruptionBudgetSpec: {
    minAvailable: [share],
    maxUnavailable: [where("minAvailable", (least) => least !== undefined, unset("beside minAvailable")), share],
    unhealthyPodEvictionPolicy: [notBlank],
  },
  "autoscaling.v2.HorizontalPodAutoscalerSpec": {
    scaleTargetRef: [
      at("apiVersion", where("kind", notAmong("ReplicationController"), required, spelt(GROUP_AND_VERSION))),
    ],
    minReplicas: [positive],
    maxReplicas: [required, positive, notBelowMinimum],
  },
  "autoscaling.v2.CrossVersionObjectReference": { name: [spelt(PATH_SEGMENT)], kind: [spelt(PATH_SEGMENT)] },
  MetricSpec: {
    type: [oneOf(Object.values(SOURCES_OF_METRICS))],
    ...Object.fromEntries(
      Object.entries(SOURCES_OF_METRICS).map(([field, type]) => [
        field,
        [
          where("type", among(type), present),
          where("type", notAmong(type), unset(`in a metric whose type isn't ${type}`)),
        ],
      ]),
    ),
  },
  ResourceMetricSource: { target: [exactlyOne("averageUtilization averageValue")] },
  ContainerResourceMetricSource: { target: [exactlyOne("averageUtilization averageValue")] },
  PodsMetricSource: { target: [someOf("averageValue")] },
  ObjectMetricSource: { target: [someOf("value averageValue")] },
  ExternalMetricSource: { target: [exactlyOne("value averageValue")] },
  MetricTarget: {
    type: [oneOf("Utilization Value AverageValue")],
    averageUtilization: [positive],
    value: [positiveQuantity],
    averageValue: [positiveQuantity],
  },
  HPAScalingRules: {
    stabilizationWindowSeconds: [inRange(0, 3600)],
    policies: [provided(isList, required)],
    selectPolicy: [notBlank, oneOf("Max Min Disabled")],
  },
  HPAScalingPolicy: {
    type: [oneOf("Pods Percent")],
    value: [required, positive],
    periodSeconds: [required, inRange(1, 1800)],
  },
};
