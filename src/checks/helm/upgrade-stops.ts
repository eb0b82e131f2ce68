import { oneLine } from "../../data/words.ts";
import { placeInChart } from "../../install/helm/stand-ins.ts";

import type { Stop } from "../../install/helm/template/evaluate.ts";
import type { Installation } from "../../install/installation.ts";
import { defineRule } from "../../model/finding.ts";
import type { Refusing } from "../../model/rule.ts";
import { defineCheck } from "../check.ts";
import { chartExample } from "../examples.ts";

const stopping = (condition: string): string =>
  `templates/check.yaml: '{{ if ${condition} }}{{ fail \`reinstall it\` }}{{ end }}'`;

export const upgradeStopped = defineRule({
  id: "helm/upgrade-stopped",
  level: "breaking",
  title: "A required or fail stops only upgrades",
  why: "The chart installs, and stops where it finds that it is an upgrade, or what the last release installed.",
  fix: "Handle what the last release installed, or declare the break.",
  example: chartExample("values.yaml: {}", stopping(".Release.IsUpgrade")),
  nearMiss: [".Release.IsUpgrade", "and .Release.IsUpgrade .Values.strict"],
  task: "adapt",
  words: ({ reason }: Refusing, at) =>
    `An upgrade of the chart ${at.name} stops with ${JSON.stringify(reason)}, though a first install doesn't.`,
});

/** By the template that reaches each. */
function stopsOnlyOnUpgrade(upgraded: Installation | undefined): (Stop & { readonly template: string })[] {
  const fresh = upgraded?.fresh?.rendering;
  return [...(upgraded?.rendering?.templates ?? [])].flatMap(([name, { stops }]) =>
    stops.length > (fresh?.templates.get(name)?.stops.length ?? Number.POSITIVE_INFINITY)
      ? stops.map((stop) => ({ ...stop, template: name.slice(name.indexOf("/")) }))
      : [],
  );
}

export const upgradeStops = defineCheck({
  kinds: [],
  *upgrade({ before, after }) {
    const stops = stopsOnlyOnUpgrade(after);
    if (!before || !after || stops.length === 0) return;
    const known = stopsOnlyOnUpgrade(before.over?.(before)).map(({ template }) => template);
    const stop = stops.find(({ template }) => !known.includes(template));
    if (stop)
      yield upgradeStopped.at(
        { subject: { name: after.name }, place: placeInChart(stop.file, stop.line) },
        { reason: oneLine(stop.message, 200) },
        { values: {} },
      );
  },
});
