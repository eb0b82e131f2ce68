import { entriesOf, get } from "../../data/json.ts";
import { CLUSTER_SCOPED } from "../../kubernetes/kinds.ts";
import { type AdmissionObjection, DNS_LABEL, type NameForm, type Part, partAt, required, spelt } from "./objection.ts";

const SUBDOMAIN: NameForm = {
  pattern: /^[a-z\d]([-a-z\d]*[a-z\d])?(\.[a-z\d]([-a-z\d]*[a-z\d])?)*$/,
  most: 253,
  words: "lower-case letters, digits, and inner dashes and dots",
};
const PATH_SEGMENT: NameForm = {
  pattern: /^[^/%]+$/,
  most: Number.POSITIVE_INFINITY,
  words: "characters other than / and %",
};
const LABEL_VALUE: NameForm = {
  pattern: /^[A-Za-z\d]([-\w.]*[A-Za-z\d])?$/,
  most: 63,
  words: "letters, digits, and inner dashes, underscores and dots",
};
const LARGEST_ANNOTATIONS = 262_144;

function nameFormOf(kind: string): NameForm {
  if (kind === "Service")
    return {
      ...DNS_LABEL,
      pattern: /^[a-z]([-a-z\d]*[a-z\d])?$/,
      words: `${DNS_LABEL.words}, beginning with a letter`,
    };
  if (kind === "Namespace" || kind === "StatefulSet") return DNS_LABEL;
  // A Job's name becomes a label, and a CronJob's the start of a Job's name.
  if (kind === "Job" || kind === "CronJob") return { ...SUBDOMAIN, most: kind === "Job" ? 63 : 52 };
  return /^((Cluster)?Role(Binding)?|PodDisruptionBudget|APIService|CSIDriver|IPAddress|CertificateSigningRequest)$/.test(
    kind,
  )
    ? PATH_SEGMENT
    : SUBDOMAIN;
}

function* keyObjections(part: Part, isCaseFree = false): Iterable<AdmissionObjection> {
  for (const [key] of entriesOf(part.value)) {
    const [name = "", prefix, more] = key.split("/").reverse();
    const hasValidPrefix =
      prefix === undefined ||
      (SUBDOMAIN.pattern.test(isCaseFree ? prefix.toLowerCase() : prefix) && prefix.length <= SUBDOMAIN.most);
    const isValid =
      more === undefined && hasValidPrefix && LABEL_VALUE.pattern.test(name) && name.length <= LABEL_VALUE.most;
    if (!isValid) yield { path: [...part.path, key], fault: "spelling", reason: "isn't a valid key" };
  }
}

export function* labelObjections(labels: Part): Iterable<AdmissionObjection> {
  yield* keyObjections(labels);
  for (const [key] of entriesOf(labels.value)) yield* spelt(partAt(labels, key), LABEL_VALUE);
}

export function* labelsAndAnnotations(metadata: Part): Iterable<AdmissionObjection> {
  const annotations = partAt(metadata, "annotations");
  yield* labelObjections(partAt(metadata, "labels"));
  yield* keyObjections(annotations, true);
  const size = entriesOf(annotations.value).reduce((sum, [key, value]) => sum + key.length + String(value).length, 0);
  if (size > LARGEST_ANNOTATIONS)
    yield { path: annotations.path, fault: "size", reason: "are larger than 256 KiB together" };
}

export function* metadataObjections(object: Part, kind: string): Iterable<AdmissionObjection> {
  const metadata = partAt(object, "metadata");
  if (!get(metadata.value, "generateName")) yield* required(metadata, "name");
  yield* spelt(partAt(metadata, "name"), nameFormOf(kind));
  if (!CLUSTER_SCOPED.has(kind)) yield* spelt(partAt(metadata, "namespace"), DNS_LABEL);
  yield* labelsAndAnnotations(metadata);
}
