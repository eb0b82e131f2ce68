import type { Example } from "../../model/rule.ts";
import { defineRule, withNearMiss } from "../../model/rule.ts";
import { filesExample, podExample } from "../examples.ts";

const main = (imports: string, body: string): string =>
  `main.go: ${JSON.stringify(`package main\n\nimport "${imports}"\n\nfunc main() {\n${body && `\t${body}\n`}}\n`)}`;
const MODULE = 'go.mod: "module example.com/widget\\n"';
const programExample = (imports: string, before: string, after: string, more = ""): Example =>
  filesExample(`${MODULE}, ${main(imports, before)}${more}`, main(imports, after));

const workers = (count: number): string => `flag.Int("workers", ${count}, "How many run at once.")`;
const GATES = "k8s.io/component-base/featuregate";
const gate = (isOn: boolean): string =>
  `gates.Add(map[featuregate.Feature]featuregate.FeatureSpec{"WarmSpares": {Default: ${isOn}}})`;

export const flagRemoved = defineRule({
  id: "go/flag-removed",
  level: "warning",
  why: "A program refuses to start with a flag that it doesn't know, so whoever passes it is stopped by the upgrade.",
  fix: "Keep the flag for a release, marked as deprecated, or say so in the release notes.",
  example: programExample("flag", workers(4), ""),
});
export const gateRemoved = defineRule({
  id: "go/gate-removed",
  level: "warning",
  why: "A program refuses to start with a feature gate that it doesn't know, and whoever relied on its other setting loses it.",
  fix: "Keep the gate for a release, locked to its default, or say so in the release notes.",
  example: programExample(GATES, gate(true), ""),
});
export const metricRemoved = defineRule({
  id: "go/metric-removed",
  level: "warning",
  why: "Dashboards go blank, and alerts on the metric never fire again.",
  fix: "Export the old name beside the new one for a release, or say so in the release notes.",
  example: programExample(
    "github.com/prometheus/client_golang/prometheus",
    'prometheus.NewGauge(prometheus.GaugeOpts{Name: "widgets_ready"})',
    "",
  ),
});
export const programRemoved = defineRule({
  id: "go/program-removed",
  level: "warning",
  why: "Whoever runs the program gets no new version of it.",
  fix: "Say in the release notes what takes its place.",
  example: filesExample(`${MODULE}, ${main("flag", workers(4))}`, "main.go: null"),
});
export const stillPassed = defineRule({
  id: "go/removed-but-passed",
  level: "breaking",
  absolute: true,
  why: "The container exits at once on a flag or feature gate that its program no longer has.",
  fix: "Take it out of the manifest, or keep it in the program.",
  example: programExample(
    "flag",
    workers(4),
    "",
    `, manager.yaml: ${podExample("containers: [{name: manager, image: example.com/widget:1.0.0, args: [--workers=8]}]")}`,
  ),
});
export const declaredDefaultChanged = withNearMiss(`{${main("flag", workers(4).replace("4", "2 * 2"))}}`, {
  id: "go/default-changed",
  level: "warning",
  why: "Whoever doesn't set the flag or gate gets other behaviour after the upgrade.",
  fix: "Keep the default, or say in the release notes how to get the old behaviour.",
  example: programExample("flag", workers(4), workers(8)),
});
export const declarationAdded = defineRule({
  id: "go/declaration-added",
  level: "note",
  why: "A new flag, feature gate or metric is worth a line in the release notes.",
  fix: "Nothing to do.",
  example: programExample("flag", "", workers(4)),
});
