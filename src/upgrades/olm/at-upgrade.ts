// What OLM itself checks when it installs a bundle over another.

import { compareSchemas } from "../../checks/crd/schemas.ts";
import { keyed, repeated } from "../../data/collections.ts";
import { get, listAt, textAt, textsAt } from "../../data/json.ts";
import type { BundleContents } from "../../install/bundle/bundle.ts";
import { crdsOf } from "../../install/bundle/bundle.ts";
import { storageOf, versionNamed } from "../../kubernetes/crd.ts";
import { witnessIn } from "../../model/evidence.ts";
import type { Finding } from "../../model/finding.ts";
import type { Place } from "../../yaml/document.ts";
import { itemsIn } from "../../yaml/document.ts";
import * as rules from "./rules.ts";

/** OLM's validator knows the keywords of OpenAPI, and none of Kubernetes' own. */
const isSeenByOlm = ({ evidence, site }: Finding): boolean =>
  witnessIn(evidence)?.effect === "refused" && !site.inSchema?.keyword?.startsWith("x-kubernetes-");

/** OLM reads every stored object through each served version, and validates it there. With no webhook, nothing converts it. */
export function* storedObjectRefusals(from: BundleContents, to: BundleContents): Iterable<Finding> {
  const converted = listAt(to.csv?.value, "spec", "webhookdefinitions").flatMap((webhook) =>
    textsAt(webhook, "conversionCRDs"),
  );
  const before = keyed(crdsOf(from));
  for (const crd of crdsOf(to).filter(({ name, hasWebhook }) => !hasWebhook && !converted.includes(name))) {
    const old = before.get(crd.name);
    const stored = old && storageOf(old);
    for (const version of crd.versions) {
      if (!stored || !version.served || versionNamed(old, version.name)?.served) continue;
      for (const refusal of compareSchemas({ crd: old, version: stored }, { crd, version }).filter(isSeenByOlm)) {
        const { subject, kind, path, place } = refusal.site;
        yield rules.storedObjectsRefused.at({ subject, kind, path, place }, { stored: stored.name, refusal });
      }
    }
  }
}

/** What OLM v0 installs and OLM v1 doesn't. Dependencies and install modes have rules of their own. */
export function* refusalsOfOlmV1(packageName: string, { csv }: BundleContents): Iterable<Finding> {
  if (!csv) return;
  const refuse = (place: Place, what: string): Finding =>
    rules.refusedByOlmV1.at({ subject: { name: packageName }, place }, { reason: what });
  const [service] = itemsIn(csv, "spec", "apiservicedefinitions", "owned");
  if (service) yield refuse(service.place(), "owns an APIService");
  for (const [, second] of repeated(itemsIn(csv, "spec", "install", "spec", "deployments"), ({ value }) =>
    get(value, "name"),
  ))
    yield refuse(second.place("name"), `has two deployments named ${textAt(second.value, "name")}`);
  const webhooks = itemsIn(csv, "spec", "webhookdefinitions");

  for (const [, second] of repeated(
    webhooks.flatMap((webhook) => itemsIn(webhook, "conversionCRDs")),
    ({ value }) => value,
  ))
    yield refuse(second.place(), `converts ${second.value} with two webhooks`);
  for (const rule of webhooks.flatMap((webhook) => itemsIn(webhook, "rules"))) {
    const groups = itemsIn(rule, "apiGroups");
    for (const group of groups.filter(({ value }) => value === "olm.operatorframework.io"))
      yield refuse(group.place(), `has a webhook on the group ${group.value}`);
    // OLM v0 only looks for the kinds' names, which no rule uses.
    const guarded = itemsIn(rule, "resources").find(({ value }) =>
      /^(mutating|validating)webhookconfigurations?$/.test(String(value)),
    );
    if (guarded && groups.some(({ value }) => value === "admissionregistration.k8s.io"))
      yield refuse(guarded.place(), `has a webhook on ${guarded.value}`);
  }
}
