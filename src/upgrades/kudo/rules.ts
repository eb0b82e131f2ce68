import { defineRule, type Level, type Rule, type RuleDeclaration, withNearMiss } from "../../model/rule.ts";

function rule(
  name: string,
  level: Level,
  why: string,
  fix: string,
  before: string,
  after: string,
  more?: Partial<RuleDeclaration>,
): Rule {
  return defineRule({ id: `kudo/${name}`, level, why, fix, example: ["kudo", before, after], ...more });
}

const ABSOLUTE = { absolute: true } as const;
const KEEP = "Keep the parameter as it was, or declare the break.";
const size = (more: string): string => `{parameters: [{name: SIZE, ${more}}]}`;
const needs = (more: string): string => `{tasks: [{name: app, kind: KudoOperator, spec: {${more}}}]}`;
const PACKAGE = "operator.yaml: {$kudo: {}}";

export const invalidPackage = rule(
  "invalid-package",
  "blocker",
  "kudo package verify refuses the package.",
  "Correct the package.",
  "{}",
  size("default: '1', trigger: resize"),
  ABSOLUTE,
);
export const dependencyCycle = rule(
  "dependency-cycle",
  "blocker",
  "KUDO refuses packages that depend on each other.",
  "Remove one of the dependencies.",
  "{}",
  needs("package: queue"),
  ABSOLUTE,
);
export const nameCollision = defineRule({
  id: "kudo/operator-version-collision",
  level: "blocker",
  absolute: true,
  why: "Two packages give one OperatorVersion name, so a cluster can hold only one of them.",
  fix: "Give one of them another operatorVersion.",
  example: ["files", `{old/${PACKAGE}}`, `{new/${PACKAGE}}`],
});
export const versionBackwards = rule(
  "version-goes-backwards",
  "blocker",
  "The release sorts below the one that it follows.",
  "Give the release a higher version.",
  "{}",
  "{appVersion: 1.0.0}",
);
export const upgradeRefused = rule(
  "upgrade-refused",
  "breaking",
  "kudo upgrade compares only operatorVersion, and refuses one that isn't higher.",
  "Raise operatorVersion too.",
  "{}",
  "{appVersion: 3.0.0}",
);
export const appVersionNotSemver = rule(
  "app-version-not-semver",
  "warning",
  "KUDO sorts such a version as text, and kudo package verify refuses it.",
  "Use a SemVer appVersion, with the upstream name as build metadata.",
  "{}",
  "{operatorVersion: 1.1.0, appVersion: latest}",
  ABSOLUTE,
);
export const nameChanged = withNearMiss(
  "{operatorVersion: 1.1.0, appVersion: 2.1.0}",
  rule(
    "operator-version-renamed",
    "note",
    "With or without appVersion, the OperatorVersion object is named differently; scripts that name it need to know.",
    "Nothing to do.",
    "{}",
    "{operatorVersion: 1.1.0, appVersion: null}",
  ),
);
export const operatorRenamed = withNearMiss(
  "{operatorVersion: 1.1.0}",
  rule(
    "operator-renamed",
    "breaking",
    "Instances can't be upgraded to another operator, and the name reaches running resources through labels and templates.",
    "Keep the name, or declare the break.",
    "{}",
    "{name: broker}",
  ),
);
export const parameterRemoved = rule(
  "parameter-removed",
  "breaking",
  "An instance's value is dropped, and commands that set it fail.",
  KEEP,
  size("default: '1'"),
  "{}",
);
export const parameterNarrowed = rule(
  "parameter-narrowed",
  "breaking",
  "A value that was valid is refused.",
  KEEP,
  size("default: '1'"),
  size("default: '1', type: integer"),
);
export const parameterDefaultChanged = withNearMiss(
  "{parameters: [{name: SIZE, default: 1}]}",
  rule(
    "parameter-default-changed",
    "breaking",
    "Instances that don't set it get another value.",
    KEEP,
    size("default: '1'"),
    size("default: '3'"),
  ),
);
export const parameterDefaultAdded = rule(
  "parameter-default-added",
  "warning",
  "Instances that don't set it now get a value.",
  "Check that the templates treated an unset parameter as this value.",
  size("required: false"),
  size("default: '1'"),
);
export const parameterNeeded = rule(
  "parameter-now-required",
  "breaking",
  "A parameter is required unless it says otherwise, so instances that don't set it can't be upgraded.",
  "Give it a default, or set required: false.",
  "{}",
  size("type: string"),
);
export const parameterImmutable = rule(
  "parameter-now-immutable",
  "breaking",
  "An upgrade is refused unless the instance sets the parameter, even if it has a default.",
  "Keep it mutable, or tell users to set it as they upgrade.",
  "{}",
  size("default: '1', immutable: true"),
);
export const planRemoved = rule(
  "plan-removed",
  "breaking",
  "Scripts that trigger the plan fail.",
  "Keep the plan, or declare the break.",
  "{plans: {backup: {phases: []}}}",
  "{}",
);
export const added = rule(
  "parameter-or-plan-added",
  "note",
  "Existing instances aren't affected.",
  "Nothing to do.",
  "{}",
  size("default: '1'"),
  { adds: true },
);
export const planGrown = withNearMiss(
  "{kudoVersion: 0.18.1, plans: {deploy: {phases: [{name: prepare, steps: [{name: all, tasks: [app]}]}]}}}",
  rule(
    "plan-gains-a-phase",
    "warning",
    "Before 0.18.1, KUDO keeps no status for a phase or a step that an upgrade adds, and the plan ends in a fatal error.",
    "Set kudoVersion to 0.18.1 or later, or put the new work in a plan of its own.",
    "{}",
    "{plans: {deploy: {phases: [{name: prepare, steps: [{name: all, tasks: [app]}]}]}}}",
  ),
);
export const dependencyMissing = rule(
  "dependency-not-in-repository",
  "warning",
  "A pinned version is matched exactly, and no package in this repository has it.",
  "Check that the version is published elsewhere, or update the pin.",
  "{}",
  needs("package: store, operatorVersion: 9.0.0"),
  ABSOLUTE,
);
