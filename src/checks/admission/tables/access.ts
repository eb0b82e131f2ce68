// Roles, bindings, webhooks and admission policies.

import { isEmpty, listAt } from "../../../data/json.ts";
import { CLUSTER_SCOPED } from "../../../kubernetes/kinds.ts";
import {
  all,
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
  notBlank,
  oneOf,
  refusing,
  required,
  someOf,
  spelt,
  where,
} from "../demands.ts";
import {
  CEL,
  IDENTIFIER,
  PATH_SEGMENT,
  QUALIFIED_NAME,
  SERVICE_NAME,
  SUBDOMAIN,
  WEBHOOK_NAME,
  WEBHOOK_PATH,
  WEBHOOK_URL,
} from "../forms.ts";
import type { AdmissionDemand, DemandTable, Part } from "../objection.ts";
import { kindAround, WHOLE } from "../objection.ts";
import { portNumber } from "./containers.ts";

const RBAC = "rbac.authorization.k8s.io";

const isClusterWide = (part: Part): boolean => CLUSTER_SCOPED.has(String(kindAround(part)));

const byScope =
  (inCluster: AdmissionDemand, inNamespace: AdmissionDemand): AdmissionDemand =>
  (field) =>
    (isClusterWide(field) ? inCluster : inNamespace)(field);

const ofResources = [
  where("nonResourceURLs", isZero, required),
  where("nonResourceURLs", isSet, forbidden("beside nonResourceURLs")),
];

const wildcardAlone = refusing(
  "conflict",
  ({ value }) => listAt(value).length > 1 && listAt(value).includes("*") && "has * beside other items",
);

const knownReviewVersion = refusing(
  "choice",
  ({ value }) => !isEmpty(value) && !listAt(value).some(among("v1", "v1beta1")) && "has neither v1 nor v1beta1",
);

const webhook = {
  name: [spelt(WEBHOOK_NAME)],
  clientConfig: [required],
  sideEffects: [oneOf("None NoneOnDryRun")],
  failurePolicy: [notBlank, oneOf("Fail Ignore")],
  matchPolicy: [notBlank],
  timeoutSeconds: [inRange(1, 30)],
  admissionReviewVersions: [distinct(), eachItem(required, spelt(SERVICE_NAME)), knownReviewVersion],
  matchConditions: [atMostItems(64), distinct("name")],
};

const rule = {
  operations: [required, wildcardAlone, eachItem(required)],
  apiGroups: [required, wildcardAlone],
  apiVersions: [required, wildcardAlone, eachItem(required)],
  resources: [required, eachItem(required)],
  scope: [notBlank, oneOf("* Cluster Namespaced")],
};

export const ACCESS_DEMANDS: DemandTable = {
  PolicyRule: {
    apiGroups: ofResources,
    resources: ofResources,
    resourceNames: [where("nonResourceURLs", isSet, forbidden("beside nonResourceURLs"))],
    nonResourceURLs: [byScope(all(), forbidden("in a Role"))],
  },
  AggregationRule: { clusterRoleSelectors: [required] },
  RoleRef: {
    apiGroup: [oneOf(RBAC)],
    kind: [byScope(oneOf("ClusterRole"), oneOf("Role ClusterRole"))],
    name: [spelt(PATH_SEGMENT)],
  },
  "rbac.v1.Subject": {
    kind: [oneOf("ServiceAccount User Group")],
    name: [where("kind", among("ServiceAccount"), spelt(SUBDOMAIN))],
    namespace: [where("kind", among("ServiceAccount"), byScope(required, all()))],
    apiGroup: [where("kind", among("ServiceAccount"), forbidden("for a ServiceAccount")), oneOf(RBAC)],
  },
  ValidatingWebhookConfiguration: { webhooks: [distinct("name")] },
  MutatingWebhookConfiguration: { webhooks: [distinct("name")] },
  ValidatingWebhook: webhook,
  MutatingWebhook: { ...webhook, reinvocationPolicy: [notBlank, oneOf("Never IfNeeded")] },
  WebhookClientConfig: { [WHOLE]: [exactlyOne("url service")], url: [notBlank, spelt(WEBHOOK_URL)] },
  ServiceReference: { port: [portNumber], path: [spelt(WEBHOOK_PATH)] },
  RuleWithOperations: rule,
  NamedRuleWithOperations: { ...rule, resourceNames: [distinct(), eachItem(spelt(PATH_SEGMENT))] },
  MatchCondition: { name: [spelt(QUALIFIED_NAME)], expression: [spelt(CEL)] },
  MatchResources: { matchPolicy: [notBlank] },
  ValidatingAdmissionPolicySpec: {
    [WHOLE]: [someOf("validations auditAnnotations")],
    failurePolicy: [notBlank],
    matchConstraints: [at("resourceRules", required)],
    matchConditions: webhook.matchConditions,
    auditAnnotations: [distinct("key")],
  },
  ParamKind: { apiVersion: [required], kind: [required] },
  Validation: {
    expression: [spelt(CEL)],
    messageExpression: [spelt(CEL)],
    reason: [notBlank, oneOf("Forbidden Invalid RequestEntityTooLarge")],
  },
  Variable: { name: [spelt(IDENTIFIER)], expression: [spelt(CEL)] },
  ValidatingAdmissionPolicyBindingSpec: {
    policyName: [required, spelt(SUBDOMAIN)],
    validationActions: [
      required,
      distinct(),
      eachItem(required),
      refusing(
        "conflict",
        ({ value }) => ["Deny", "Warn"].every((action) => listAt(value).includes(action)) && "has both Deny and Warn",
      ),
    ],
  },
  ParamRef: { [WHOLE]: [exactlyOne("name selector")], parameterNotFoundAction: [required, oneOf("Allow Deny")] },
};
