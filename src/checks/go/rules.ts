import { differsOnlyInVersion } from "../../data/operand-version.ts";
import { clipped, excerpt, listed } from "../../data/words.ts";
import { defineRule } from "../../model/finding.ts";
import type { Example, Where } from "../../model/rule.ts";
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

/** The declaration's name is the site's path, and the program is its subject. */
export interface Declaring {
  readonly kind: string;
}

const goneWords = ({ kind }: Declaring, at: Where): string => `The ${kind} ${at.path} is gone from ${at.name}.`;

const unquoted = (literal: string): string => literal.replace(/^"|"$/g, "");

export const flagRemoved = defineRule({
  id: "go/flag-removed",
  level: "warning",
  title: "A flag is removed",
  why: "A program refuses to start with a flag that it doesn't know, so whoever passes it is stopped by the upgrade.",
  fix: "Keep the flag for a release, marked as deprecated, or say so in the release notes.",
  example: programExample("flag", workers(4), ""),
  nearMiss: ["main() {", "main() { flag.Int(`workers`, 4, `How many.`)"],
  task: "stop-passing",
  spans: "objects",
  words: goneWords,
});
export const gateRemoved = defineRule({
  id: "go/gate-removed",
  level: "warning",
  title: "A feature gate is removed",
  why: "A program refuses to start with a feature gate that it doesn't know, and whoever relied on its other setting loses it.",
  fix: "Keep the gate for a release, locked to its default, or say so in the release notes.",
  example: programExample(GATES, gate(true), ""),
  nearMiss: [
    "main() {",
    "main() { gates.Add(map[featuregate.Feature]featuregate.FeatureSpec{`WarmSpares`: {Default: true}})",
  ],
  task: "stop-passing",
  spans: "objects",
  words: goneWords,
});
export const metricRemoved = defineRule({
  id: "go/metric-removed",
  level: "warning",
  title: "A metric is removed",
  why: "Dashboards go blank, and alerts on the metric never fire again.",
  fix: "Export the old name beside the new one for a release, or say so in the release notes.",
  example: programExample(
    "github.com/prometheus/client_golang/prometheus",
    'prometheus.NewGauge(prometheus.GaugeOpts{Name: "widgets_ready"})',
    "",
  ),
  nearMiss: ["main() {", "main() { prometheus.NewGauge(prometheus.GaugeOpts{Subsystem: `widgets`, Name: `ready`})"],
  task: "update-dashboards",
  spans: "fields",
  words: goneWords,
});
export const programRemoved = defineRule({
  id: "go/program-removed",
  level: "warning",
  title: "A program is removed",
  why: "Whoever runs the program gets no new version of it.",
  fix: "Say in the release notes what takes its place.",
  example: filesExample(`${MODULE}, ${main("flag", workers(4))}`, "main.go: null"),
  nearMiss: ["main.go: null", `main.go: null, cmd/${main("flag", workers(4))}`],
  task: "check-reliance",
  words: ({ declarations }: { declarations: string[] }, at) =>
    `The program ${at.name} is gone, with ${listed(declarations)}.`,
});
export const stillPassed = defineRule({
  id: "go/removed-but-passed",
  level: "breaking",
  title: "A manifest still passes a flag or gate that is removed",
  absolute: true,
  why: "The container exits at once on a flag or feature gate that its program no longer has.",
  fix: "Take it out of the manifest, or keep it in the program.",
  example: programExample(
    "flag",
    workers(4),
    "",
    `, manager.yaml: ${podExample("containers: [{name: manager, image: example.com/widget:1.0.0, args: [--workers=8]}]")}`,
  ),
  nearMiss: ["{main.go:", "{manager.yaml: {$deployment: {}}, main.go:"],
  task: "stop-passing",
  words: (
    {
      kind,
      container,
      workload,
      needsValues,
    }: Declaring & { container: string; workload: string; needsValues: boolean },
    at,
  ) =>
    `The ${kind} ${at.path} is gone from ${at.name}, and the container ${container} of ${workload} still passes it${needsValues ? " with some values" : ""}.`,
});
export const declaredDefaultChanged = defineRule({
  id: "go/default-changed",
  level: "warning",
  title: "The default of a flag or feature gate changes",
  why: "Whoever doesn't set the flag or gate gets other behaviour after the upgrade.",
  fix: "Keep the default, or say in the release notes how to get the old behaviour.",
  example: programExample("flag", workers(4), workers(8)),
  nearMiss: `{${main("flag", workers(4).replace("4", "2 * 2"))}}`,
  task: "set-defaults",
  spans: "objects",
  words: ({ kind, was, now }: Declaring & { was: string; now: string }, at) =>
    `The ${kind} ${at.path} of ${at.name} now defaults to ${excerpt(now, was)}; it defaulted to ${excerpt(was, now)}.`,
  levelFor: ({ was, now }: { was: string; now: string }) =>
    differsOnlyInVersion("", unquoted(was), unquoted(now)) ? "note" : undefined,
});
export const declarationAdded = defineRule({
  id: "go/declaration-added",
  level: "note",
  title: "A flag, feature gate or metric is new",
  why: "A new flag, feature gate or metric is worth a line in the release notes.",
  fix: "Nothing to do.",
  example: programExample("flag", "", workers(4)),
  nearMiss: ["flag.Int(", "// flag.Int("],
  task: "new",
  spans: "objects",
  words: ({ kind, now }: Declaring & { now: string | undefined }, at) =>
    `The ${kind} ${at.path} of ${at.name} ${now === undefined ? "is new" : `is new, and defaults to ${clipped(now, 80)}`}.`,
});
