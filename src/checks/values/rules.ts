import { listed } from "../../data/words.ts";
import { defineRule } from "../../model/finding.ts";
import { chartExample } from "../examples.ts";
import type { DefaultChange } from "./words.ts";
import { defaultWords, failureWords, ignoredWords, levelOfValues, valuesDoubtWords } from "./words.ts";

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
  title: "A value no longer has an effect",
  concern,
  why: "Helm accepts any key, so whoever sets this one loses its effect without a word.",
  fix: "Keep reading the value, or stop with fail when it is set, and declare the break.",
  example: chartExample(withLevel, `values.yaml: {}, ${passing("1")}`),
  nearMiss: ["{{ 1 }}", "{{ .Values.level | default `info` }}"],
  safely: {
    how: "Keep reading the value for a release, with a comment in values.yaml that says it is deprecated. Once that is released, removing it needs no approval.",
    example: chartExample(withLevel, 'values.yaml: "# Deprecated: it goes in the next release.\\nlevel: info\\n"'),
  },
  task: "change-values",
  words: ignoredWords,
  levelFor: levelOfValues,
  incidental: ["value"],
});
export const valueRenamed = defineRule({
  id: "values/renamed",
  level: "breaking",
  title: "A value has another key",
  concern,
  why: "Whoever sets the old key loses its effect without a word.",
  fix: "Read the old key as a fallback.",
  example: chartExample(withLevel, `values.yaml: {logLevel: info}, ${passing(".Values.logLevel")}`),
  nearMiss: `{${passing(".Values.level | default .Values.logLevel")}}`,
  safely: {
    how: "Take the old key out of values.yaml, so that it is only there when a user sets it, and let it win over the new key's default.",
    example: chartExample(
      withLevel,
      `values.yaml: {logLevel: info}, ${passing(".Values.level | default .Values.logLevel")}`,
    ),
  },
  task: "change-values",
  words: ignoredWords,
  levelFor: levelOfValues,
  incidental: ["value"],
});
export const valueFails = defineRule({
  id: "values/fails",
  level: "breaking",
  title: "A value's old form no longer renders",
  concern,
  why: "Values that worked no longer render, or render something that can't be installed.",
  fix: "Accept the old form too: kindIs tells which one a user gave.",
  example: chartExample(withLevel, `values.yaml: {level: {name: info}}, ${passing(".Values.level.name")}`),
  nearMiss: `{${passing(".Values.level | toString")}}`,
  safely: {
    how: "Read both forms: kindIs tells which one a user gave. Leave the default in the old form, since Helm doesn't merge a map with a string.",
    example: chartExample(
      withLevel,
      passing("if kindIs `map` .Values.level }}{{ .Values.level.name }}{{ else }}{{ .Values.level }}{{ end"),
    ),
  },
  task: "change-values",
  words: failureWords,
  levelFor: levelOfValues,
  incidental: ["file", "given", "renames", "retyped"],
});
export const valueStops = defineRule({
  id: "values/stopped",
  level: "breaking",
  title: "A new required or fail stops values that worked",
  concern,
  why: "A new required or fail stops the upgrade of those whose values worked.",
  fix: "Fall back on what the chart did before, or declare the break.",
  example: chartExample(passing(".Values.level"), passing("required `set level` .Values.level")),
  nearMiss: ["required `set level` .Values.level", "required `set level` (.Values.level | default `info`)"],
  safely: {
    how: "Stop only those who switch on something new, which no user's values do yet.",
    example: chartExample(
      passing(".Values.level"),
      `values.yaml: {audit: false}, ${passing("if .Values.audit }}{{ required `set level` .Values.level }}{{ else }}{{ .Values.level }}{{ end")}`,
    ),
  },
  task: "change-values",
  words: failureWords,
  levelFor: levelOfValues,
  incidental: ["file", "given", "renames", "retyped"],
});
export const valueRefused = defineRule({
  id: "values/schema-refuses",
  level: "breaking",
  title: "values.schema.json refuses values that worked",
  concern,
  why: "Helm checks a user's values against values.schema.json, and refuses the upgrade.",
  fix: "Let the schema accept what the templates did, or declare the break.",
  example: chartExample(
    `${withLevel}, ${schema('"properties": {"level": {"enum": ["info", "debug"]}}')}`,
    schema('"properties": {"level": {"enum": ["info"]}}'),
  ),
  nearMiss: ['["info"]', '["debug", "info"]'],
  safely: {
    how: "Let the schema take every form that worked, and mark what should go as deprecated. Be strict about new keys.",
    example: chartExample(
      `${withLevel}, ${schema('"properties": {"level": {"enum": ["info", "verbose"]}}')}`,
      schema(
        '"properties": {"level": {"enum": ["info", "debug", "verbose"], "description": "verbose is deprecated: use debug."}}',
      ),
    ),
  },
  task: "change-values",
  words: failureWords,
  levelFor: levelOfValues,
  incidental: ["file", "given", "renames", "retyped"],
});
export const idleValueRefused = defineRule({
  id: "values/schema-refuses-unused",
  level: "warning",
  title: "values.schema.json refuses a value that did nothing",
  concern,
  why: "The value did nothing, and whoever still sets it can't upgrade until they drop it.",
  fix: "Say in the upgrade notes that it has to go, or let the schema accept it.",
  example: chartExample("values.yaml: {}", schema('"additionalProperties": false')),
  nearMiss: ["false", "true"],
  task: "change-values",
  words: failureWords,
  levelFor: levelOfValues,
  incidental: ["file", "given", "renames", "retyped"],
});
export const valueGated = defineRule({
  id: "values/needs-new-value",
  level: "warning",
  title: "A value only works with a new one",
  concern,
  why: "Whoever sets the value loses its effect until they also set a new one.",
  fix: "Let the new value default to what keeps the old ones working.",
  example: chartExample(withLevel, `values.yaml: {level: info, logs: false}, ${guarded(".Values.logs")}`),
  nearMiss: ["logs: false", "logs: true"],
  task: "change-values",
  gathersAs: "Other new values that old ones now need:",
  words: ({ gate, keys }: { gate: string; keys: string[] }) =>
    `Unless the new value ${gate} is set too, ${listed(keys)} no longer ${keys.length > 1 ? "have" : "has"} an effect.`,
});
export const valueLostOnOlderClusters = defineRule({
  id: "values/ignored-on-older-clusters",
  level: "warning",
  title: "A value is gone that only older clusters used",
  concern,
  why: "The value does nothing on the newest Kubernetes, and whoever sets it on an older one loses its effect.",
  fix: "Raise kubeVersion past those clusters, and say in the upgrade notes that the value is gone.",
  example: chartExample(
    `values.yaml: {level: info}, ${guarded(".Capabilities.APIVersions.Has `policy/v1beta1/PodSecurityPolicy`")}`,
    `values.yaml: {}, ${passing("``")}`,
  ),
  nearMiss: ["``", ".Values.level"],
  task: "check-reliance",
  words: ({ keys, minor }: { keys: string[]; minor: number | undefined }) =>
    `${listed(keys)} ${keys.length > 1 ? "are" : "is"} no longer read, and had an effect on older clusters, such as Kubernetes 1.${minor}.`,
});
export const dependencyValuesLost = defineRule({
  id: "values/dependency-gone",
  level: "warning",
  title: "A dependency that isn't at hand is dropped",
  concern,
  why: "What users set under the dependency's name no longer reaches it. It isn't in the repository, so that can't be shown.",
  fix: "Keep its name with alias, or say in the upgrade notes where its values go.",
  example: chartExample("requirements.yaml: {dependencies: [{name: store}]}", "requirements.yaml: null"),
  nearMiss: ["null", "null, Chart.yaml: {$chart: {dependencies: [{name: store}]}}"],
  task: "change-values",
  words: ({ name }: { name: string }) =>
    `The dependency ${name} is gone or has another name, so values under ${name} no longer reach it.`,
});
export const defaultEmptied = defineRule({
  id: "values/default-emptied",
  level: "warning",
  title: "A value's default is emptied",
  why: "Whoever relied on the default loses it with the upgrade.",
  fix: "Keep the default, or say in the upgrade notes how to set it.",
  example: chartExample(withLevel, "values.yaml: {level: ''}"),
  nearMiss: ["''", "warn"],
  task: "set-defaults",
  spans: "fields",
  perPlace: ["key", "was", "losing"],
  words: (facts: DefaultChange & { losing: string[] }) =>
    `${defaultWords(facts)}, so ${listed(facts.losing, 4)} no longer gets it.`,
});
export const defaultSwitchesObjects = defineRule({
  id: "values/default-switches-objects",
  level: "warning",
  title: "A default switches objects on or off",
  why: "Whoever didn't set the value gets other objects with the upgrade.",
  fix: "Keep the default, or say in the upgrade notes how to keep things as they were.",
  example: chartExample(
    "values.yaml: {extra: false}, templates/a.yaml: '{{ if .Values.extra }}{apiVersion: v1, kind: Secret, metadata: {name: widget}}{{ end }}'",
    "values.yaml: {extra: true}",
  ),
  nearMiss: "{values.yaml: {extra: 0}}",
  task: "set-defaults",
  words: (facts: DefaultChange & { added: string[]; removed: string[] }) =>
    `${defaultWords(facts)}, which ${[facts.added.length > 0 && `adds ${listed(facts.added, 4)}`, facts.removed.length > 0 && `removes ${listed(facts.removed, 4)}`].filter(Boolean).join(", and ")}.`,
});
export const defaultChanged = defineRule({
  id: "values/default-changed",
  level: "note",
  title: "A value's default changes",
  why: "Whoever didn't set the value gets the new default.",
  fix: "Nothing, unless users rely on the old one.",
  example: chartExample(withLevel, "values.yaml: {level: debug}"),
  nearMiss: "{values.yaml: {level: info, other: 1}}",
  task: "minor",
  words: (facts: DefaultChange) => `${defaultWords(facts)}.`,
});
export const valueAdded = defineRule({
  id: "values/added",
  level: "note",
  title: "A chart has a new value",
  adds: true,
  why: "A new value is new API, which asks for a minor bump of the chart.",
  fix: "Nothing.",
  example: chartExample(passing("1"), withLevel),
  nearMiss: "{values.yaml: {}, templates/b.yaml: '{{/* .Values.level */}}'}",
  task: "new",
  newName: ({ key }) => key,
  words: ({ key }: { key: string }) => `The value ${key} is new.`,
});
export const valuesUndecided = defineRule({
  id: "values/undecided",
  level: "warning",
  title: "A change to a chart's values couldn't be settled",
  isUndecided: true,
  absolute: true,
  why: "The search ran out of steps, or found no values that the chart accepts, so a break in these values may have been missed.",
  fix: "Review them by hand, try a values file with --values, or split the change.",
  example: chartExample(
    `values.yaml: {a: 1, b: 1, c: 1, d: 1}, ${passing("range until 18 }}{{ $_ := repeat 20000000 `a` }}{{ end }}{{ list .Values.a .Values.b .Values.c .Values.d")}`,
    passing("1"),
  ),
  nearMiss: "{values.yaml: {a: 1, b: 1, c: 1, d: 1, e: 1}}",
  task: "internal",
  words: valuesDoubtWords,
});
