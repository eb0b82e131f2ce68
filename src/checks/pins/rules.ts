// What the upgrade of a chart that the repository installs does to its owner.

import { counted, listed } from "../../data/words.ts";
import type { Finding } from "../../model/finding.ts";
import { defineRule } from "../../model/finding.ts";
import { wordsOf } from "../../model/message.ts";
import type { Example, Refusing, Where } from "../../model/rule.ts";
import { lowestOf } from "../../model/rule.ts";
import { claimExample, filesExample, objectExample, selectingExample } from "../examples.ts";

const template = (level: string): string =>
  `'{apiVersion: v1, kind: ConfigMap, metadata: {name: widget}, data: {level: "{{ ${level} }}"}}'`;

/** Two versions of a chart, the second with other files, and a release of the first. */
function bump(values: string, before: string, after: string, { spec = "", beside = "" } = {}): Example {
  const chart = (version: string, files: string): string =>
    [`Chart.yaml: {$chart: {version: ${version}}}`, ...files.split(" & ")]
      .map((file) => `charts/widget-${version}/${file}`)
      .join(", ");
  return filesExample(
    `${chart("1.0.0", before)}, ${chart("2.0.0", after)}, ${release("1.0.0", values, spec)}${beside}`,
    release("2.0.0", values, spec),
  );
}

const release = (version: string, values: string, more = ""): string =>
  `apps/widget.yaml: ${objectExample("helm.toolkit.fluxcd.io/v2", "HelmRelease", `spec: {chart: {spec: {chart: widget, version: ${version}, sourceRef: {kind: HelmRepository, name: vendor}}}, values: {${values}}${more}}`)}`;

const LEVEL = `templates/a.yaml: ${template(".Values.level")}`;

export interface PinStep {
  /** As in "widget 2.0.0". */
  readonly chart: string;
}

export const valuesRefused = defineRule({
  id: "pin/values-refused",
  level: "blocker",
  title: "A chart that you install doesn't render with your values",
  absolute: true,
  why: "The upgrade fails before anything is applied.",
  fix: "Give the chart what it asks for, or stay on the version that you have.",
  example: bump("level: debug", LEVEL, `templates/a.yaml: ${template("required `set logLevel` .Values.logLevel")}`),
  nearMiss: ["level: debug", "logLevel: debug"],
  task: "change-values",
  words: ({ chart, reason }: PinStep & Refusing, at) =>
    `With the values of ${at.subject}, ${chart} doesn't render: ${reason}.`,
  incidental: ["chart"],
});

export const valueLost = defineRule({
  id: "pin/value-ignored",
  level: "breaking",
  title: "One of your values is now ignored",
  absolute: true,
  why: "Helm accepts any key, so the setting loses its effect without a word.",
  fix: "Remove the value, or see in the chart's release notes what takes its place.",
  example: bump("level: debug", LEVEL, `templates/a.yaml: ${template(".Values.logLevel")}`),
  nearMiss: ["level: debug", "logLevel: debug"],
  task: "change-values",
  words: ({ chart, successor }: PinStep & { successor: string | undefined }, at) =>
    `${at.subject} sets ${at.path}, which ${chart} ignores${successor ? `: it is now called ${successor}` : ""}.`,
  incidental: ["chart"],
});

export const valueNeverRead = defineRule({
  id: "pin/value-not-read",
  level: "warning",
  title: "You add a value that the chart doesn't read",
  absolute: true,
  why: "The key may be misspelt, or at the wrong depth.",
  fix: "Check the key against the chart's values.yaml.",
  example: filesExample(
    `charts/widget/Chart.yaml: {$chart: {}}, charts/widget/${LEVEL}, ${release("1.0.0", "")}`,
    release("1.0.0", "levle: debug"),
  ),
  nearMiss: ["levle", "level"],
  task: "internal",
  words: ({ chart }: PinStep, at) => `${at.subject} now sets ${at.path}, which ${chart} doesn't read.`,
  incidental: ["chart"],
});

/** A finding of another rule, on what the chart renders with the owner's values. */
export interface PinEffect extends PinStep {
  readonly effect: Finding;
  readonly object: string;
}

const effectWords = ({ chart, effect }: PinEffect, at: Where): string =>
  `${at.subject} is hit by ${chart}. ${wordsOf(effect)}`;

export const upgradeRefused = defineRule({
  id: "pin/upgrade-refused",
  level: "blocker",
  title: "The upgrade of a chart that you install is refused",
  absolute: true,
  why: "With your values, the API server or Helm refuses an object of the new version.",
  fix: "Choose values that keep the object as it is, or delete it by hand before the upgrade. The chart's release notes may say how.",
  example: bump(
    "",
    `templates/a.yaml: ${selectingExample("widget")}`,
    `templates/a.yaml: ${selectingExample("gadget")}`,
  ),
  nearMiss: ["2.0.0", "1.0.0, interval: 1h"],
  task: "recreate",
  words: effectWords,
  incidental: ["chart"],
});

export const upgradeHarms = defineRule({
  id: "pin/upgrade-breaks",
  level: "breaking",
  title: "The upgrade of a chart that you install deletes data, or leaves a reference dangling",
  absolute: true,
  why: "With your values, the upgrade goes through, and something that you have is lost.",
  fix: "Choose values that keep the object, or back up what it holds and declare the break.",
  example: bump("", `templates/a.yaml: ${claimExample()}`, "values.yaml: {}"),
  nearMiss: ["2.0.0", "1.0.0, interval: 1h"],
  task: "back-up",
  words: effectWords,
  levelFor: ({ effect }) => lowestOf(effect.level, "breaking"),
  incidental: ["chart"],
});

const sizeUpTo = (maximum: number, folder = "templates"): string =>
  `${folder}/crd.yaml: {$field: {type: integer, maximum: ${maximum}}}`;

const OWN_WIDGET = `, apps/own.yaml: ${objectExample("example.com/v1", "Widget", "spec: {size: 8}")}`;

export const ownObjectHit = defineRule({
  id: "pin/object-affected",
  level: "breaking",
  title: "A chart's new CRD refuses one of your objects, or drops its data",
  absolute: true,
  why: "Once the CRD is upgraded, the object can't be applied as it is written.",
  fix: "Change the object in the same pull request.",
  example: bump("", sizeUpTo(10), sizeUpTo(5), { beside: OWN_WIDGET }),
  nearMiss: [
    "apps/widget.yaml",
    `apps/own.yaml: ${objectExample("example.com/v1", "Widget", "spec: {size: 5}")}, apps/widget.yaml`,
  ],
  task: "correct-objects",
  words: ({ chart, reason }: PinStep & Refusing, at) =>
    `With the CRDs of ${chart}, ${at.subject} no longer works: ${reason}.`,
  incidental: ["chart"],
});

export const crdsLeftBehind = defineRule({
  id: "pin/crds-not-upgraded",
  level: "warning",
  title: "A chart's CRDs change, and your tool won't upgrade them",
  absolute: true,
  why: "The new operator then runs against the old CRDs, which drop the fields that they don't know.",
  fix: "Apply the chart's CRDs by hand.",
  example: bump("", sizeUpTo(5, "crds"), sizeUpTo(10, "crds")),
  nearMiss: ["values: {}", "values: {}, upgrade: {crds: CreateReplace}"],
  task: "check-reliance",
  words: ({ chart, crds, tool }: PinStep & { crds: string[]; tool: string }, at) =>
    `${chart} changes ${listed(crds)} in its crds/ folder, which ${tool} doesn't upgrade for ${at.subject}.`,
  incidental: ["chart"],
});

export const releaseReplaced = defineRule({
  id: "pin/release-uninstalled",
  level: "breaking",
  title: "Flux uninstalls a release to install another",
  absolute: true,
  why: "When a release's name, namespace or chart changes, Flux first uninstalls it, with its claims and the CRDs among its templates.",
  fix: "Keep the setting as it was, or back up what the release holds and declare the break.",
  example: filesExample(release("1.0.0", ""), release("1.0.0", "", ", releaseName: gadget")),
  nearMiss: ["gadget", "widget"],
  task: "back-up",
  words: ({ setting, was, now, release: name }: { setting: string; was: string; now: string; release: string }, at) =>
    `The ${setting} of ${at.subject} goes from ${was} to ${now}, so Flux uninstalls the release ${name}, with all that it holds.`,
});

export const pinUndecided = defineRule({
  id: "pin/undecided",
  level: "warning",
  title: "Values that upgate can't read decide whether a chart renders",
  isUndecided: true,
  absolute: true,
  why: "The chart asks for something that the values in the repository don't give. A Secret may give it.",
  fix: "Check that the value is set there.",
  example: bump("", LEVEL, `templates/a.yaml: ${template("required `set level` .Values.level")}`, {
    spec: ", valuesFrom: [{kind: Secret, name: widget}]",
  }),
  nearMiss: ["values: {", "values: {level: debug"],
  task: "check-reliance",
  words: ({ chart, reason, sources }: PinStep & Refusing & { sources: readonly string[] }, at) =>
    `Unless ${listed(sources)} gives ${at.subject} what it needs, ${chart} doesn't render: ${reason}.`,
  incidental: ["chart"],
});

export const notHit = defineRule({
  id: "pin/not-affected",
  level: "note",
  title: "A chart that you install changes, and you aren't hit",
  absolute: true,
  why: "The chart renders with your values, and none of them is ignored. Nothing is refused or deleted.",
  fix: "Nothing to do.",
  example: bump("", LEVEL, `templates/a.yaml: ${template(".Values.logLevel")}`),
  nearMiss: ["2.0.0", "1.0.0, interval: 1h"],
  task: "minor",
  words: ({ chart, was, objects }: PinStep & { was: string; objects: number }, at) =>
    `${at.subject} moves to ${chart} from ${was}, and nothing breaks for its values${objects > 0 ? ` or for ${counted(objects, "object")} of yours` : ""}.`,
});
