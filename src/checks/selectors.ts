import { canonical, entriesOf, equal, get, type Json, type JsonObject, listAt, objectAt } from "../data/json.ts";
import { type Manifest, subjectOf, titleOf } from "../install/manifest.ts";
import { WORKLOADS } from "../kubernetes/kinds.ts";
import { defineRule } from "../model/rule.ts";
import { defineCheck } from "./check.ts";
import { undecidedAt } from "./unknowns.ts";

const deployment = (app: string): string =>
  `{deploy.yaml: {apiVersion: apps/v1, kind: Deployment, metadata: {name: widget}, spec: {selector: {matchLabels: {app: ${app}}}}}}`;

export const selectorChanged = defineRule({
  id: "kubernetes/selector-changed",
  level: "blocker",
  why: "A workload's selector is immutable, so the upgrade is refused.",
  fix: "Keep the selector, or give the workload a new name.",
  example: ["files", deployment("widget"), deployment("gadget")],
  nearMiss: "{deploy.yaml: {$deployment: {metadata: {name: gadget}}}}",
});

function selectorWords(selector: Json | undefined): string {
  const labels = entriesOf(get(selector, "matchLabels")).map(([key, value]) => `${key}=${value}`);
  return [...labels.sort(), ...listAt(selector, "matchExpressions").map(canonical)].join(",");
}

export const selectors = defineCheck({
  kinds: WORKLOADS,
  *objects(base, head) {
    const [before, after] = [base, head].map(({ value }) => selectorWords(get(value, "spec", "selector")));
    if (before === after || !before || !after) return;
    const unknown = head.unknownAt("spec", "selector") ?? base.unknownAt("spec", "selector");
    if (unknown) return yield undecidedAt(head, ["spec", "selector"], unknown);
    const labelsOf = ({ value }: Manifest): JsonObject => objectAt(value, "spec", "selector", "matchLabels");
    const keys = Object.keys({ ...labelsOf(head), ...labelsOf(base) });
    const key = keys.find((name) => !equal(get(labelsOf(base), name), get(labelsOf(head), name)));
    const at = ["spec", "selector", ...(key === undefined ? [] : ["matchLabels", key])];
    const site = { subject: subjectOf(head), path: "spec.selector", place: head.place(...at), was: base.place(...at) };
    yield selectorChanged.at(
      site,
      `The selector of ${titleOf(head)} is now ${after}; it was ${before}, and it can't change.`,
    );
  },
});
