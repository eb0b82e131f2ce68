import { missingFrom } from "../data/collections.ts";
import { listAt, textAt } from "../data/json.ts";
import type { Manifest } from "../install/manifest.ts";
import { withoutMarks } from "../install/unknown.ts";
import { defineRule } from "../model/rule.ts";
import { defineCheck } from "./check.ts";
import { filesExample, objectExample } from "./examples.ts";

export const bundleWebhookAdded = defineRule({
  id: "olm/admission-webhook-added",
  level: "note",
  why: "The webhook's code decides which requests it refuses or changes.",
  fix: "Nothing to do.",
  example: [
    "csv",
    "{}",
    "{spec: {webhookdefinitions: [{type: ValidatingAdmissionWebhook, generateName: vwidget.example.com, deploymentName: widget}]}}",
  ],
});

export const webhookAdded = defineRule({
  ...bundleWebhookAdded,
  id: "kubernetes/admission-webhook-added",
  example: filesExample(
    "deploy.yaml: {$deployment: {}}",
    `webhook.yaml: ${objectExample("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "webhooks: [{name: widget.example.com}]")}`,
  ),
});

const namesIn = ({ value }: Manifest): string[] =>
  listAt(value, "webhooks").flatMap((webhook) => textAt(webhook, "name") ?? []);

export const webhooks = defineCheck({
  kinds: ["ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"],
  isAboutDefaults: true,
  *upgrade({ before, after }) {
    if (!before || !after) return;
    const known = before.objects.flatMap(namesIn);
    for (const configuration of after.objects) {
      const site = { subject: { name: after.name }, place: configuration.place() };
      for (const name of missingFrom(known, namesIn(configuration)))
        yield (after.upgradedBy === "olm" ? bundleWebhookAdded : webhookAdded).at(
          site,
          `The admission webhook ${withoutMarks(name)} is new.`,
        );
    }
  },
});
