// What the Operator Framework's validators, or OLM as it installs, refuse in a CSV.
import { fitsForm, WEBHOOK_NAME } from "../../checks/admission/forms.ts";
import { repeated } from "../../data/collections.ts";

import { isFilledInLater } from "../../data/conventions.ts";
import { entriesOf, get, listAt, textAt, textsAt } from "../../data/json.ts";
import { isStrictVersion } from "../../data/version.ts";
import type { Bundle } from "../../install/bundle/bundle.ts";
import { crdNamesIn } from "../../install/bundle/bundle.ts";
import { DNS_SUBDOMAIN, matches } from "../../schema/pattern/regex.ts";
import type { Document } from "../../yaml/document.ts";
import { itemsIn, partOf } from "../../yaml/document.ts";
import type { PlacedObjection } from "../objection.ts";
import { imageObjections, releaseObjections } from "./objections.ts";
import { installModesOf } from "./platforms.ts";
import { parseRange, RANGE_HELP } from "./range.ts";

const CASE_SENSITIVE = [
  "olm.skipRange",
  "olm.operatorGroup",
  "olm.operatorNamespace",
  "olm.targetNamespaces",
  "olm.providedAPIs",
];
const LONGEST_NAME = 63;

function* nameObjections({ entry, packageName, version, release, place }: Bundle): Iterable<PlacedObjection> {
  const isName = (text: string): boolean =>
    (text.length <= LONGEST_NAME && matches(DNS_SUBDOMAIN, text)) || isFilledInLater(text);
  const form = `at most ${LONGEST_NAME} lower-case letters, digits, dots and dashes`;
  if (!isName(entry.name)) yield [entry.place(), `the name ${entry.name} isn't ${form}`];
  if (entry.replaces && !isName(entry.replaces))
    yield [entry.place("replaces"), `the name ${entry.replaces} in replaces isn't ${form}`];
  if (!isStrictVersion(version ?? "")) yield [place, `the version ${version} isn't SemVer`];
  if (entry.skipRange && !parseRange(entry.skipRange))
    yield [entry.place("skipRange"), `the skipRange ${entry.skipRange} doesn't parse`, RANGE_HELP];
  if ([entry.replaces, ...entry.skips].includes(entry.name))
    yield [entry.place("replaces"), `${entry.name} replaces or skips itself`, "Name the previous release instead."];
  yield* releaseObjections(packageName.text, { name: entry.name, version, release, place: entry.place() });
}

/** OLM keeps a webhook from getting in the way of OLM itself, or of its own removal. */
function* webhookRuleObjections(webhook: Document): Iterable<PlacedObjection> {
  for (const { value, place } of itemsIn(webhook, "rules")) {
    const [groups, resources] = [textsAt(value, "apiGroups"), textsAt(value, "resources")];
    const guardsWebhooks = resources.some((resource) =>
      /^(\*|(Mutating|Validating)WebhookConfiguration)$/.test(resource),
    );
    const group = groups.find(
      (name) =>
        name === "*" || name === "operators.coreos.com" || (name === "admissionregistration.k8s.io" && guardsWebhooks),
    );
    if (group) yield [place("apiGroups"), `a webhook intercepts the group ${group}, which OLM doesn't allow`];
  }
}

function* webhookObjections(bundle: Bundle): Iterable<PlacedObjection> {
  const { csv } = bundle;
  const deployments = listAt(csv.value, "spec", "install", "spec", "deployments").map((deployment) =>
    textAt(deployment, "name"),
  );
  const webhooks = itemsIn(csv, "spec", "webhookdefinitions");
  const names = webhooks.map((webhook) => partOf(webhook, "generateName")).filter(({ value }) => value);
  for (const [, { value, place }] of repeated(names, (name) => name.value))
    yield [place(), `two webhooks are named ${value}, which OLM doesn't allow whatever their types`];
  for (const webhook of webhooks) {
    const generated = textAt(webhook.value, "generateName");
    if (
      generated &&
      get(webhook.value, "type") !== "ConversionWebhook" &&
      !fitsForm(WEBHOOK_NAME, generated) &&
      !isFilledInLater(generated)
    )
      yield [webhook.place("generateName"), `the webhook's name ${generated} ${WEBHOOK_NAME.words}, in lower case`];
    const [place, deployment] = [webhook.place(), textAt(webhook.value, "deploymentName")];
    if (deployment && !deployments.includes(deployment))
      yield [place, `a webhook is served by the deployment ${deployment}, which the CSV lacks`];
    yield* webhookRuleObjections(webhook);
    if (get(webhook.value, "type") !== "ConversionWebhook") continue;
    if (installModesOf(bundle).join() !== "AllNamespaces")
      yield [place, "a conversion webhook needs AllNamespaces as the only install mode", "Support only AllNamespaces."];
    for (const name of textsAt(webhook.value, "conversionCRDs"))
      if (!crdNamesIn(bundle.provides).includes(name))
        yield [place, `a webhook converts ${name}, which the CSV doesn't own`];
  }
}

export function* csvObjections(bundle: Bundle): Iterable<PlacedObjection> {
  const { csv, entry } = bundle;
  yield* nameObjections(bundle);
  if (installModesOf(bundle).length === 0) yield [csv.place("spec", "installModes"), "no install mode is supported"];
  const minimum = textAt(csv.value, "spec", "minKubeVersion")?.trim();
  if (minimum && !isStrictVersion(minimum))
    yield [
      csv.place("spec", "minKubeVersion"),
      `minKubeVersion ${minimum} isn't a version`,
      "Write all three numbers and no v, as in 1.25.0.",
    ];
  for (const [key] of entriesOf(get(csv.value, "metadata", "annotations"))) {
    const meant = CASE_SENSITIVE.find((known) => known !== key && known.toLowerCase() === key.toLowerCase());
    if (meant) yield [csv.place("metadata", "annotations", key), `the annotation ${key} must be spelt ${meant}`];
  }
  for (const related of itemsIn(csv, "spec", "relatedImages")) {
    if (!textAt(related.value, "image"))
      yield [related.place(), `the related image ${textAt(related.value, "name")} is empty`];
    yield* imageObjections(
      `the related image ${textAt(related.value, "name") ?? entry.name}`,
      partOf(related, "image"),
    );
  }
  yield* webhookObjections(bundle);
}
