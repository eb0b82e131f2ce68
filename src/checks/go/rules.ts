import { differsOnlyInVersion } from "../../data/operand-version.ts";
import { clipped, excerpt, listed, shown } from "../../data/words.ts";
import { defineRule } from "../../model/finding.ts";
import type { Example, NoFacts, Where } from "../../model/rule.ts";
import { filesExample, podExample, roleExample } from "../examples.ts";

const main = (imports: string, body: string): string =>
  `main.go: ${JSON.stringify(`package main\n\nimport "${imports}"\n\nfunc main() {\n${body && `\t${body}\n`}}\n`)}`;
const MODULE = 'go.mod: "module example.com/widget\\n"';
const programExample = (imports: string, before: string, after: string, more = ""): Example =>
  filesExample(`${MODULE}, ${main(imports, before)}${more}`, main(imports, after));

const workers = (count: number): string => `flag.Int("workers", ${count}, "How many run at once.")`;
const GATES = "k8s.io/component-base/featuregate";
const gate = (isOn: boolean | string): string =>
  `gates.Add(map[featuregate.Feature]featuregate.FeatureSpec{"WarmSpares": {Default: ${isOn}}})`;

/** The declaration's name is the site's path, and the program is its subject. */
export interface Declaring {
  readonly kind: string;
}

const goneWords = ({ kind, unless }: Declaring & { unless?: string | undefined }, at: Where): string =>
  `The ${kind} ${at.path} is gone from ${at.name}${unless ? `, unless ${unless} now declares it` : ""}.`;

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
  incidental: ["unless"],
  spans: "both",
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
  spans: "both",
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
  spans: "both",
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
  spans: "objects",
  perPlace: ["declarations"],
  words: ({ declarations }: { declarations: string[] }, at) =>
    `The program ${at.name} is gone, with ${listed(declarations)}.`,
});
/** Why an argument is refused, where its flag or gate is still there. */
export type Refusal = "locked" | "one dash";

const REFUSAL_WORDS = { locked: "is now locked in", "one dash": "now needs two dashes in" };

export const stillPassed = defineRule({
  id: "go/removed-but-passed",
  level: "breaking",
  title: "A manifest passes a flag or gate that its program now refuses",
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
      why,
    }: Declaring & { container: string; workload: string; needsValues: boolean; why?: Refusal },
    at,
  ) =>
    `The ${kind} ${at.path} ${why ? REFUSAL_WORDS[why] : "is gone from"} ${at.name}, and the container ${container} of ${workload} still passes it${why ? " the old way" : ""}${needsValues ? " with some values" : ""}.`,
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
  newName: (_facts: NoFacts, at) => at.path,
  spans: "objects",
  words: ({ kind, now }: Declaring & { now: string | undefined }, at) =>
    `The ${kind} ${at.path} of ${at.name} ${now === undefined ? "is new" : `is new, and defaults to ${clipped(now, 80)}`}.`,
});

/** A program with something at its top level, and in `main`. */
const source = (top: string, body = "", imports = "fmt"): string =>
  `main.go: ${JSON.stringify(`package main\n\nimport "${imports}"\n\n${top && `${top}\n\n`}func main() {\n${body && `\t${body}\n`}}\n`)}`;

const sourceExample = (before: string, after: string, more = ""): Example =>
  filesExample(`${MODULE}, ${before}${more}`, after);

export const gateLocked = defineRule({
  id: "go/gate-locked",
  level: "warning",
  title: "A feature gate is locked",
  why: "A program refuses to start if a locked gate is set to anything but its default.",
  fix: "Say in the release notes that the gate can no longer be set.",
  example: programExample(GATES, gate(true), gate("true, LockToDefault: true")),
  nearMiss: ["LockToDefault: true", "LockToDefault: false"],
  task: "stop-passing",
  spans: "objects",
  words: ({ to }: Declaring & { to: string }, at) =>
    `The feature gate ${at.path} of ${at.name} is now locked to ${to}.`,
});

export const oneDashRefused = defineRule({
  id: "go/one-dash-refused",
  level: "warning",
  title: "Flags now need two dashes",
  why: "Go's flag package takes -name and --name alike. pflag and kingpin read -name as a row of one-letter flags.",
  fix: "Say in the release notes that flags need two dashes.",
  example: sourceExample(
    source("", `${workers(4)}; flag.Parse()`, "flag"),
    source("", `p${workers(4)}; pflag.Parse()`, "github.com/spf13/pflag"),
  ),
  nearMiss: `{${source("", `${workers(4)}; flag.Parse(); println()`, "flag")}}`,
  task: "stop-passing",
  words: (_facts: Declaring, at) =>
    `The flags of ${at.name} now need two dashes: ${at.path?.slice(1)} has to be ${at.path}.`,
});

export const choiceRemoved = defineRule({
  id: "go/supported-value-removed",
  level: "warning",
  title: "A table of supported values loses one",
  why: "The program checks its settings against the table, so whoever uses the value is refused.",
  fix: "Keep the value for a release, or say in the release notes what takes its place.",
  example: sourceExample(
    source('var supportedFuels = []string{"gas", "coal"}'),
    source('var supportedFuels = []string{"gas"}'),
  ),
  nearMiss: `{${source('var supportedFuels = []string{"coal", "gas"}')}}`,
  task: "check-reliance",
  spans: "objects",
  words: ({ value }: { value: string }, at) => `${at.name} no longer takes ${shown(value)}: it has left ${at.path}.`,
});

export const namedDefaultChanged = defineRule({
  id: "go/named-default-changed",
  level: "warning",
  title: "A default in the code changes",
  why: "Whoever doesn't set the value gets another after the upgrade, though no manifest shows it.",
  fix: "Keep the default, or say in the release notes how to get the old one.",
  example: sourceExample(source('const DefaultMemory = "1Gi"'), source('const DefaultMemory = "2Gi"')),
  nearMiss: `{${source('const DefaultMemory = "1" + "Gi"')}}`,
  task: "set-defaults",
  spans: "objects",
  gathersAs: "Other defaults that change:",
  words: ({ was, now }: { was: string; now: string }, at) =>
    `${at.path} in ${at.name} is now ${excerpt(now, was)}; it was ${excerpt(was, now)}.`,
});

const locking = (name: string): string =>
  source("", `ctrl.NewManager(config, ctrl.Options{LeaderElectionID: ${name}})`);

export const lockRenamed = defineRule({
  id: "go/leader-lock-renamed",
  level: "warning",
  title: "The leader's lock gets another name",
  why: "During the rollout the old pod holds the old lock and the new pod the new one, so both reconcile at once.",
  fix: "Keep the name, or tell users to scale the operator to zero before they upgrade.",
  example: sourceExample(locking('"widget-lock"'), locking('"widget"')),
  nearMiss: `{${locking('"widget" + "-lock"')}}`,
  task: "check-reliance",
  spans: "objects",
  gathersAs: "Other locks that are renamed:",
  words: ({ now }: { now: string | undefined }, at) =>
    `${at.name} no longer takes the leader lock ${at.path}${now === undefined ? "" : `, but ${now}`}, so an old and a new pod can both lead during the rollout.`,
});

const finalizing = (name: string): string =>
  `controllerutil.AddFinalizer(widget, "${name}"); controllerutil.RemoveFinalizer(widget, "${name}")`;

export const finalizerAbandoned = defineRule({
  id: "go/finalizer-abandoned",
  level: "warning",
  title: "A finalizer is no longer removed",
  why: "Existing objects keep the finalizer, so deleting them never ends.",
  fix: "Go on removing the old finalizer for a few releases, though it is no longer added.",
  example: sourceExample(
    source("", finalizing("example.com/cleanup")),
    source("", finalizing("example.com/finalizer")),
  ),
  nearMiss: [
    "controllerutil.AddFinalizer(",
    "controllerutil.RemoveFinalizer(widget, `example.com/cleanup`); controllerutil.AddFinalizer(",
  ],
  task: "check-reliance",
  spans: "objects",
  words: (_facts: NoFacts, at) =>
    `${at.name} no longer removes the finalizer ${at.path}, so objects that have it can't be deleted.`,
});

const passing = (args: string): string =>
  `manager.yaml: ${podExample(`containers: [{name: manager, image: example.com/widget:1.0.0, args: [${args}]}]`)}`;

export const flagNoLongerPassed = defineRule({
  id: "go/flag-no-longer-passed",
  level: "warning",
  title: "A manifest stops passing a flag whose default differs",
  why: "Every install gets the program's default in place of the value that it had.",
  fix: "Keep the argument, or change the flag's default with it.",
  example: filesExample(`${MODULE}, ${main("flag", workers(4))}, ${passing("--workers=8")}`, passing("")),
  nearMiss: ["args: []", "args: [--workers, '8']"],
  task: "set-defaults",
  spans: "objects",
  words: ({ was, now }: { was: string; now: string }, at) =>
    `${at.subject} no longer passes ${at.path}=${clipped(was, 120)}, so the program's default applies: ${clipped(now, 120)}.`,
});

const widgetTypes = (json: string): string =>
  `api/v1/types.go: ${JSON.stringify(
    `// +groupName=example.com\npackage v1\n\n// +kubebuilder:object:root=true\ntype Widget struct {\n\tSpec Spec \`json:"spec"\`\n}\n\ntype Spec struct {\n\tSize int \`json:"${json}"\`\n}\n`,
  )}`;

export const jsonNameLeft = defineRule({
  id: "go/json-name-not-in-crd",
  level: "warning",
  title: "A field's JSON name leaves the Go type, and the CRD isn't generated again",
  why: "The controller stops reading the field at once, while the CRD goes on taking it.",
  fix: "Keep the JSON name, or generate the CRDs again.",
  example: sourceExample(widgetTypes("size"), widgetTypes("replicas"), ", crd.yaml: {$crd: {}}"),
  nearMiss: ["replicas", "size,omitempty"],
  task: "check-reliance",
  spans: "fields",
  words: ({ now }: { now: string | undefined }, at) =>
    `${at.field} is ${now === undefined ? "gone from its Go type" : `now called ${now} in Go`}, so the controller no longer reads it. The CRD still has it.`,
});

export type Asker = "marker" | "election" | "controller";

const ASKERS = { marker: "An RBAC marker", election: "Leader election", controller: "A new controller" };

const marking = (verbs: string): string =>
  source(`// +kubebuilder:rbac:groups=example.com,resources=widgets,verbs=${verbs}`);

export const permissionMissing = defineRule({
  id: "go/permission-missing",
  level: "warning",
  title: "The code asks for a permission that no shipped role gives",
  absolute: true,
  why: "The operator is refused when it tries, and a controller that can't list its kind never starts.",
  fix: "Generate the roles again, and add the rule to those that are written by hand.",
  example: sourceExample(marking("get"), marking("get;delete"), `, role.yaml: ${roleExample("get")}`),
  nearMiss: ["{main.go:", `{role.yaml: ${roleExample("get, delete")}, main.go:`],
  task: "internal",
  words: ({ by, permissions }: { by: Asker; permissions: { resource: string; verbs: string[] }[] }) =>
    `${ASKERS[by]} now asks for ${listed(permissions.map(({ resource, verbs }) => `${resource} (${verbs.join(", ")})`))}, which no shipped role allows.`,
});
