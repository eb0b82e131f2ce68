import { missingFrom } from "../data/collections.ts";
import { listAt, textAt } from "../data/json.ts";
import type { Manifest } from "../install/manifest.ts";
import { defineRule } from "../model/finding.ts";
import { defineCheck } from "./check.ts";
import { filesExample, objectExample } from "./examples.ts";

export const bundleWebhookAdded = defineRule({
  id: "olm/admission-webhook-added",
  level: "note",
  title: "A bundle gains an admission webhook",
  why: "The webhook's code decides which requests it refuses or changes.",
  fix: "Nothing to do.",
  example: [
    "csv",
    "{}",
    "{spec: {webhookdefinitions: [{type: ValidatingAdmissionWebhook, generateName: vwidget.example.com, deploymentName: widget}]}}",
  ],
  nearMiss: ["ValidatingAdmissionWebhook", "ConversionWebhook"],
  task: "minor",
  words: ({ name }: { name: string }) => `The admission webhook ${name} is new.`,
});

export const webhookAdded = defineRule({
  id: "kubernetes/admission-webhook-added",
  level: "note",
  title: "An admission webhook is new",
  why: bundleWebhookAdded.why,
  fix: "Nothing to do.",
  example: filesExample(
    "deploy.yaml: {$deployment: {}}",
    `webhook.yaml: ${objectExample("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "webhooks: [{name: widget.example.com}]")}`,
  ),
  nearMiss: ["[{name: widget.example.com}]", "[]"],
  task: "minor",
  words: ({ name }: { name: string }) => `The admission webhook ${name} is new.`,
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
        yield (after.upgradedBy === "olm" ? bundleWebhookAdded : webhookAdded).at(site, { name });
    }
  },
});
