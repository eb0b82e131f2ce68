import { defineRule, withNearMiss } from "../../model/rule.ts";
import { chartExample } from "../examples.ts";

const concern = "value";

/** A template that passes an expression on. */
const passing = (expression: string): string =>
  `templates/a.yaml: '{apiVersion: v1, kind: ConfigMap, metadata: {name: widget}, data: {level: "{{ ${expression} }}"}}'`;
const withLevel = `values.yaml: {level: info}, ${passing(".Values.level")}`;
const schema = (fields: string): string => `values.schema.json: '{${fields}}'`;
const guarded = (condition: string): string => passing(`if ${condition} }}{{ .Values.level }}{{ end`);

export const valueIgnored = defineRule({
  id: "values/ignored",
  level: "breaking",
  concern,
  why: "Helm accepts any key, so whoever sets this one loses its effect without a word.",
  fix: "Keep reading the value, or stop with fail when it is set, and declare the break.",
  example: chartExample(withLevel, `values.yaml: {}, ${passing("1")}`),
});
export const valueRenamed = withNearMiss(`{${passing(".Values.level | default .Values.logLevel")}}`, {
  id: "values/renamed",
  level: "breaking",
  concern,
  why: "Whoever sets the old key loses its effect without a word.",
  fix: "Read the old key as a fallback.",
  example: chartExample(withLevel, `values.yaml: {logLevel: info}, ${passing(".Values.logLevel")}`),
});
export const valueFails = withNearMiss(`{${passing(".Values.level | toString")}}`, {
  id: "values/fails",
  level: "breaking",
  concern,
  why: "Values that worked no longer render, or render something that can't be installed.",
  fix: "Accept the old form too: kindIs tells which one a user gave.",
  example: chartExample(withLevel, `values.yaml: {level: {name: info}}, ${passing(".Values.level.name")}`),
});
export const valueStops = defineRule({
  id: "values/stopped",
  level: "breaking",
  concern,
  why: "A new required or fail stops the upgrade of those whose values worked.",
  fix: "Fall back on what the chart did before, or declare the break.",
  example: chartExample(passing(".Values.level"), passing("required `set level` .Values.level")),
});
export const valueRefused = defineRule({
  id: "values/schema-refuses",
  level: "breaking",
  concern,
  why: "Helm checks a user's values against values.schema.json, and refuses the upgrade.",
  fix: "Let the schema accept what the templates did, or declare the break.",
  example: chartExample(
    `${withLevel}, ${schema('"properties": {"level": {"enum": ["info", "debug"]}}')}`,
    schema('"properties": {"level": {"enum": ["info"]}}'),
  ),
});
export const idleValueRefused = defineRule({
  id: "values/schema-refuses-unused",
  level: "warning",
  concern,
  why: "The value did nothing, and whoever still sets it can't upgrade until they drop it.",
  fix: "Say in the upgrade notes that it has to go, or let the schema accept it.",
  example: chartExample("values.yaml: {}", schema('"additionalProperties": false')),
});
export const valueGated = defineRule({
  id: "values/needs-new-value",
  level: "warning",
  concern,
  why: "Whoever sets the value loses its effect until they also set a new one.",
  fix: "Let the new value default to what keeps the old ones working.",
  example: chartExample(withLevel, `values.yaml: {level: info, logs: false}, ${guarded(".Values.logs")}`),
});
export const valueLostOnOlderClusters = defineRule({
  id: "values/ignored-on-older-clusters",
  level: "warning",
  concern,
  why: "The value does nothing on the newest Kubernetes, and whoever sets it on an older one loses its effect.",
  fix: "Raise kubeVersion past those clusters, and say in the upgrade notes that the value is gone.",
  example: chartExample(
    `values.yaml: {level: info}, ${guarded(".Capabilities.APIVersions.Has `policy/v1beta1/PodSecurityPolicy`")}`,
    `values.yaml: {}, ${passing("``")}`,
  ),
});
export const dependencyValuesLost = defineRule({
  id: "values/dependency-gone",
  level: "warning",
  concern,
  why: "What users set under the dependency's name no longer reaches it. It isn't in the repository, so that can't be shown.",
  fix: "Keep its name with alias, or say in the upgrade notes where its values go.",
  example: chartExample("requirements.yaml: {dependencies: [{name: store}]}", "requirements.yaml: null"),
});
export const defaultEmptied = defineRule({
  id: "values/default-emptied",
  level: "warning",
  why: "Whoever relied on the default loses it with the upgrade.",
  fix: "Keep the default, or say in the upgrade notes how to set it.",
  example: chartExample(withLevel, "values.yaml: {level: ''}"),
});
export const defaultSwitchesObjects = withNearMiss("{values.yaml: {extra: 0}}", {
  id: "values/default-switches-objects",
  level: "warning",
  why: "Whoever didn't set the value gets other objects with the upgrade.",
  fix: "Keep the default, or say in the upgrade notes how to keep things as they were.",
  example: chartExample(
    "values.yaml: {extra: false}, templates/a.yaml: '{{ if .Values.extra }}{apiVersion: v1, kind: Secret, metadata: {name: widget}}{{ end }}'",
    "values.yaml: {extra: true}",
  ),
});
export const defaultChanged = withNearMiss("{values.yaml: {level: info, other: 1}}", {
  id: "values/default-changed",
  level: "note",
  why: "Whoever didn't set the value gets the new default.",
  fix: "Nothing, unless users rely on the old one.",
  example: chartExample(withLevel, "values.yaml: {level: debug}"),
});
export const valueAdded = defineRule({
  id: "values/added",
  level: "note",
  adds: true,
  why: "A new value is new API, which asks for a minor bump of the chart.",
  fix: "Nothing.",
  example: chartExample(passing("1"), withLevel),
});
export const valuesUndecided = withNearMiss("{values.yaml: {a: 1, b: 1, c: 1, d: 1}}", {
  id: "values/undecided",
  isUndecided: true,
  level: "warning",
  absolute: true,
  why: "The search ran out of steps, or found no values that the chart accepts, so a break in these values may have been missed.",
  fix: "Review them by hand, try a values file with --values, or split the change.",
  example: chartExample(
    `values.yaml: {a: 1, b: 1, c: 1}, ${passing("range until 9 }}{{ $_ := repeat 20000000 `a` }}{{ end }}{{ list .Values.a .Values.b .Values.c")}`,
    passing("1"),
  ),
});
