import type { DataPath } from "../data/json.ts";
import { type Manifest, subjectOf, titleOf } from "../install/manifest.ts";
import type { Unknown } from "../install/unknown.ts";
import type { Finding } from "../model/finding.ts";
import { defineRule } from "../model/rule.ts";
import { dotted } from "../schema/path.ts";

export const objectUndecided = defineRule({
  id: "kubernetes/undecided",
  level: "warning",
  why: "A field that can't change depends on something that only a cluster, a clock or a user's values can tell.",
  fix: "Check by hand that the field keeps its value in an upgrade.",
  example: [
    "files",
    `{Chart.yaml: {apiVersion: v2, name: widget, version: 1.0.0}, templates/a.yaml: {$deployment: {spec: {selector: {matchLabels: {app: widget}}}}}}`,
    `{templates/a.yaml: {$deployment: {spec: {selector: {matchLabels: {app: '{{ now | unixEpoch }}'}}}}}}`,
  ],
  nearMiss: "{templates/a.yaml: {$deployment: {metadata: {labels: {at: '{{ now | unixEpoch }}'}}}}}",
});

export function undecidedAt(object: Manifest, at: DataPath, { construct }: Unknown): Finding {
  const site = { subject: subjectOf(object), path: dotted(at), place: object.place(...at) };
  return objectUndecided.at(
    site,
    `${site.path} of ${titleOf(object)} can't change, and upgate can't tell whether it does: it depends on ${construct}.`,
  );
}
