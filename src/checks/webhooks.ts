import { missingFrom } from "../data/collections.ts";
import { listAt, textAt } from "../data/json.ts";
import type { Manifest } from "../install/manifest.ts";
import { defineRule } from "../model/rule.ts";
import { defineCheck } from "./check.ts";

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

const namesIn = ({ value }: Manifest): string[] =>
  listAt(value, "webhooks").flatMap((webhook) => textAt(webhook, "name") ?? []);

export const webhooks = defineCheck({
  kinds: ["ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"],
  *upgrade({ before, after }) {
    if (!before || after?.upgradedBy !== "olm") return;
    const known = before.objects.flatMap(namesIn);
    for (const configuration of after.objects) {
      const site = { subject: { name: after.name }, place: configuration.place() };
      for (const name of missingFrom(known, namesIn(configuration)))
        yield bundleWebhookAdded.at(site, `The admission webhook ${name} is new.`);
    }
  },
});
