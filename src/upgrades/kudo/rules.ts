import type { Json } from "../../data/json.ts";
import { contrasted, listed, shown } from "../../data/words.ts";
import { defineRule } from "../../model/finding.ts";
import type { NoFacts, Refusing } from "../../model/rule.ts";

const KEEP = "Keep the parameter as it was, or declare the break.";
const size = (more: string): string => `{parameters: [{name: SIZE, ${more}}]}`;
const needs = (more: string): string => `{tasks: [{name: app, kind: KudoOperator, spec: {${more}}}]}`;
const PACKAGE = "operator.yaml: {$kudo: {}}";

/** `written` is the keyword's value in the head. */
export type Narrowing = { readonly written: Json | undefined } & (
  | { readonly key: "type"; readonly was: string; readonly now: string }
  | { readonly key: "enum"; readonly allowed: readonly string[]; readonly lost?: readonly string[] }
);

interface Demanded {
  readonly isNew: boolean;
  readonly written: Json | undefined;
}

export const invalidPackage = defineRule({
  id: "kudo/invalid-package",
  level: "blocker",
  title: "kudo package verify refuses the package",
  absolute: true,
  why: "kudo package verify refuses the package.",
  fix: "Correct the package.",
  example: ["kudo", "{}", size("default: '1', trigger: resize")],
  nearMiss: ["resize", "deploy"],
  task: "internal",
  words: ({ reason }: Refusing) => `kudo package verify refuses the package: ${reason}.`,
});
export const dependencyCycle = defineRule({
  id: "kudo/dependency-cycle",
  level: "blocker",
  title: "Packages depend on each other",
  absolute: true,
  why: "KUDO refuses packages that depend on each other.",
  fix: "Remove one of the dependencies.",
  example: ["kudo", "{}", needs("package: queue")],
  nearMiss: ["package: queue", "package: store"],
  task: "internal",
  words: ({ packages }: { packages: string[] }) =>
    `${listed(packages)} ${packages.length > 1 ? "depend on each other" : "depends on itself"}.`,
});
export const nameCollision = defineRule({
  id: "kudo/operator-version-collision",
  level: "blocker",
  title: "Two packages give one OperatorVersion",
  absolute: true,
  why: "Two packages give one OperatorVersion name, so a cluster can hold only one of them.",
  fix: "Give one of them another operatorVersion.",
  example: ["files", `{old/${PACKAGE}}`, `{new/${PACKAGE}}`],
  nearMiss: ["$kudo: {}", "$kudo: {operatorVersion: 1.1.0}"],
  task: "internal",
  words: ({ folders, name }: { folders: string[]; name: string }) =>
    `${listed(folders)} give one OperatorVersion, ${name}.`,
});
export const versionBackwards = defineRule({
  id: "kudo/version-goes-backwards",
  level: "blocker",
  title: "A package's version goes backwards",
  why: "The release sorts below the one that it follows.",
  fix: "Give the release a higher version.",
  example: ["kudo", "{}", "{appVersion: 1.0.0}"],
  nearMiss: ["1.0.0", "2.0.1, operatorVersion: 1.0.1"],
  task: "internal",
  words: ({ key, was, now }: Record<"key" | "was" | "now", string | undefined>) =>
    `${key} goes back from ${was} to ${now}.`,
});
export const upgradeRefused = defineRule({
  id: "kudo/upgrade-refused",
  level: "breaking",
  title: "kudo upgrade refuses the release",
  why: "kudo upgrade compares only operatorVersion, and refuses one that isn't higher.",
  fix: "Raise operatorVersion too.",
  example: ["kudo", "{}", "{appVersion: 3.0.0}"],
  nearMiss: ["3.0.0", "3.0.0, operatorVersion: 1.1.0"],
  task: "check-path",
  words: ({ appVersion, was, now }: Record<"appVersion" | "was" | "now", string | undefined>) =>
    `appVersion is now ${appVersion}, but operatorVersion ${now} isn't higher than ${was}, so kudo upgrade refuses the release.`,
});
export const appVersionNotSemver = defineRule({
  id: "kudo/app-version-not-semver",
  level: "warning",
  title: "An appVersion isn't SemVer",
  absolute: true,
  why: "KUDO sorts such a version as text, and kudo package verify refuses it.",
  fix: "Use a SemVer appVersion, with the upstream name as build metadata.",
  example: ["kudo", "{}", "{operatorVersion: 1.1.0, appVersion: latest}"],
  nearMiss: ["latest", "2.1.0"],
  task: "internal",
  words: ({ version }: { version: string }) => `The appVersion ${version} isn't SemVer.`,
});
export const nameChanged = defineRule({
  id: "kudo/operator-version-renamed",
  level: "note",
  title: "The OperatorVersion's name changes its form",
  why: "With or without appVersion, the OperatorVersion object is named differently; scripts that name it need to know.",
  fix: "Nothing to do.",
  example: ["kudo", "{}", "{operatorVersion: 1.1.0, appVersion: null}"],
  nearMiss: "{operatorVersion: 1.1.0, appVersion: 2.1.0}",
  task: "minor",
  words: ({ was, now }: { was: string; now: string }) => `The OperatorVersion is now named ${now}; it was ${was}.`,
});
export const operatorRenamed = defineRule({
  id: "kudo/operator-renamed",
  level: "breaking",
  title: "An operator is renamed",
  why: "Instances can't be upgraded to another operator, and the name reaches running resources through labels and templates.",
  fix: "Keep the name, or declare the break.",
  example: ["kudo", "{}", "{name: broker}"],
  nearMiss: "{operatorVersion: 1.1.0}",
  task: "check-path",
  words: ({
    was,
    now,
    objects,
    templates,
  }: {
    was: string;
    now: string;
    objects: [string, string];
    templates: string[];
  }) =>
    `The operator ${was} is renamed to ${now}, so ${objects[0]} is followed by ${objects[1]}.${templates.length > 0 ? ` The name reaches running resources through ${listed(templates, 20)}.` : ""}`,
});
export const parameterRemoved = defineRule({
  id: "kudo/parameter-removed",
  level: "breaking",
  title: "A parameter is removed",
  why: "An instance's value is dropped, and commands that set it fail.",
  fix: KEEP,
  example: ["kudo", size("default: '1'"), "{}"],
  nearMiss: "{parameters: [{name: SIZE, default: '1', description: Deprecated.}]}",
  task: "check-parameters",
  words: (_facts: NoFacts, at) => `The parameter ${at.path} is removed.`,
});
export const parameterNarrowed = defineRule({
  id: "kudo/parameter-narrowed",
  level: "breaking",
  title: "A parameter takes fewer values",
  why: "A value that was valid is refused.",
  fix: KEEP,
  example: ["kudo", size("default: '1'"), size("default: '1', type: integer")],
  nearMiss: ["integer", "string"],
  task: "check-parameters",
  words: (facts: Narrowing, at) =>
    `The parameter ${at.path} ${facts.key === "type" ? `is now of type ${facts.now}; it was ${facts.was}` : facts.lost ? `no longer allows ${listed(facts.lost, 12)}` : `now allows only ${listed(facts.allowed)}`}.`,
});
export const parameterDefaultChanged = defineRule({
  id: "kudo/parameter-default-changed",
  level: "breaking",
  title: "A parameter's default changes",
  why: "Instances that don't set it get another value.",
  fix: KEEP,
  example: ["kudo", size("default: '1'"), size("default: '3'")],
  nearMiss: "{parameters: [{name: SIZE, default: 1}]}",
  task: "set-defaults",
  words: ({ was, now }: { was: Json; now: Json | undefined }, at) => {
    const [is, old] = contrasted(now, was);
    return `The parameter ${at.path} ${now === undefined ? "has no default now" : `now defaults to ${is}`}; it defaulted to ${old}.`;
  },
});
export const parameterDefaultAdded = defineRule({
  id: "kudo/parameter-default-added",
  level: "warning",
  title: "A parameter gains a default",
  why: "Instances that don't set it now get a value.",
  fix: "Check that the templates treated an unset parameter as this value.",
  example: ["kudo", size("required: false"), size("default: '1'")],
  nearMiss: ["default: '1'", "default: ''"],
  task: "set-defaults",
  words: ({ now }: { now: Json | undefined }, at) =>
    `The parameter ${at.path} now defaults to ${shown(now)}; it had no default.`,
});
export const parameterNeeded = defineRule({
  id: "kudo/parameter-now-required",
  level: "breaking",
  title: "A parameter becomes required",
  why: "A parameter is required unless it says otherwise, so instances that don't set it can't be upgraded.",
  fix: "Give it a default, or set required: false.",
  example: ["kudo", "{}", size("type: string")],
  nearMiss: ["string", "array"],
  task: "check-parameters",
  words: ({ isNew }: Demanded, at) =>
    `The parameter ${at.path} ${isNew ? "is new and" : "is now"} required, with no default.`,
});
export const parameterImmutable = defineRule({
  id: "kudo/parameter-now-immutable",
  level: "breaking",
  title: "A parameter becomes immutable",
  why: "An upgrade is refused unless the instance sets the parameter, even if it has a default.",
  fix: "Keep it mutable, or tell users to set it as they upgrade.",
  example: ["kudo", "{}", size("default: '1', immutable: true")],
  nearMiss: ["immutable: true", "immutable: false"],
  task: "check-parameters",
  words: ({ isNew }: Demanded, at) => `The parameter ${at.path} ${isNew ? "is new and" : "is now"} immutable.`,
});
export const planRemoved = defineRule({
  id: "kudo/plan-removed",
  level: "breaking",
  title: "A plan is removed",
  why: "Scripts that trigger the plan fail.",
  fix: "Keep the plan, or declare the break.",
  example: ["kudo", "{plans: {backup: {phases: []}}}", "{}"],
  nearMiss: "{plans: {backup: {strategy: serial, phases: []}}}",
  task: "adapt",
  words: ({ plan }: { plan: string }) => `The plan ${plan} is removed.`,
});
export const added = defineRule({
  id: "kudo/parameter-or-plan-added",
  level: "note",
  title: "A parameter or a plan is new",
  adds: true,
  why: "Existing instances aren't affected.",
  fix: "Nothing to do.",
  example: ["kudo", "{}", size("default: '1'")],
  nearMiss: ["parameters: [{name: SIZE, default: '1'}]", "description: A queue."],
  task: "new",
  words: ({ what, name }: { what: "parameter" | "plan"; name: string }) => `The ${what} ${name} is new.`,
});
export const planGrown = defineRule({
  id: "kudo/plan-gains-a-phase",
  level: "warning",
  title: "A plan gains a phase or a step",
  why: "Before 0.18.1, KUDO keeps no status for a phase or a step that an upgrade adds, and the plan ends in a fatal error.",
  fix: "Set kudoVersion to 0.18.1 or later, or put the new work in a plan of its own.",
  example: ["kudo", "{}", "{plans: {deploy: {phases: [{name: prepare, steps: [{name: all, tasks: [app]}]}]}}}"],
  nearMiss: "{kudoVersion: 0.18.1, plans: {deploy: {phases: [{name: prepare, steps: [{name: all, tasks: [app]}]}]}}}",
  task: "check-reliance",
  words: ({ plan, stage }: { plan: string; stage: string }) =>
    `The plan ${plan} gains the ${stage}, on which KUDO before 0.18.1 fails after an upgrade.`,
});
export const dependencyMissing = defineRule({
  id: "kudo/dependency-not-in-repository",
  level: "warning",
  title: "A pinned dependency isn't in the repository",
  absolute: true,
  why: "A pinned version is matched exactly, and no package in this repository has it.",
  fix: "Check that the version is published elsewhere, or update the pin.",
  example: ["kudo", "{}", needs("package: store, operatorVersion: 9.0.0")],
  nearMiss: [", operatorVersion: 9.0.0", ""],
  task: "check-reliance",
  words: ({ dependency, pins }: { dependency: string | undefined; pins: string[] }, at) =>
    `${at.name} needs ${dependency} at ${listed(pins)}, which the repository lacks.`,
});
