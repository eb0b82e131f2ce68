// Names, labels and selectors.

import { entriesOf } from "../../../data/json.ts";
import { CLUSTER_SCOPED } from "../../../kubernetes/kinds.ts";
import {
  all,
  among,
  at,
  eachItem,
  eachKey,
  eachValue,
  forbidden,
  isZero,
  oneOf,
  refusing,
  required,
  spelt,
  where,
} from "../demands.ts";
import type { NameForm } from "../forms.ts";
import {
  DNS_LABEL,
  isQualifiedName,
  LABEL_VALUE,
  PATH_SEGMENT,
  QUALIFIED_NAME,
  SERVICE_NAME,
  SUBDOMAIN,
} from "../forms.ts";
import type { AdmissionDemand, DemandTable } from "../objection.ts";

const LARGEST_ANNOTATIONS = 262_144;

const NAMED_FREELY = /^((Cluster)?Role(Binding)?|PodDisruptionBudget|APIService|IPAddress|CertificateSigningRequest)$/;

function nameFormOf(kind: string): NameForm {
  if (kind === "Service") return SERVICE_NAME;
  if (kind === "Namespace" || kind === "StatefulSet") return DNS_LABEL;
  // A Job's name becomes a label, and a CronJob's the start of a Job's name.
  if (kind === "Job" || kind === "CronJob") return { ...SUBDOMAIN, most: kind === "Job" ? 63 : 52 };
  return NAMED_FREELY.test(kind) ? PATH_SEGMENT : SUBDOMAIN;
}

export const validLabels = all(eachKey(isQualifiedName), eachValue(spelt(LABEL_VALUE)));

const validAnnotations = all(
  eachKey((key) => isQualifiedName(key.toLowerCase())),
  refusing("size", ({ value }) => {
    const size = entriesOf(value).reduce((sum, [key, text]) => sum + key.length + String(text).length, 0);
    return size > LARGEST_ANNOTATIONS && "are larger than 256 KiB together";
  }),
);

export const labelsAndAnnotations = all(at("labels", validLabels), at("annotations", validAnnotations));

/** Of a built-in object's own metadata, as against a template's. */
export function ownMetadata(kind: string): AdmissionDemand {
  return all(
    at("name", where("generateName", isZero, required), spelt(nameFormOf(kind))),
    ...(CLUSTER_SCOPED.has(kind) ? [] : [at("namespace", spelt(DNS_LABEL))]),
    at("finalizers", eachItem(required, spelt(QUALIFIED_NAME))),
    labelsAndAnnotations,
  );
}

export const valuesOfOperator: readonly AdmissionDemand[] = [
  where("operator", among("In", "NotIn"), required),
  where("operator", among("Exists", "DoesNotExist"), forbidden("for an operator that takes no values")),
];

export const METADATA_DEMANDS: DemandTable = {
  LabelSelector: { matchLabels: [validLabels] },
  LabelSelectorRequirement: {
    key: [spelt(QUALIFIED_NAME)],
    operator: [oneOf("In NotIn Exists DoesNotExist")],
    values: [...valuesOfOperator, eachItem(spelt(LABEL_VALUE))],
  },
};
