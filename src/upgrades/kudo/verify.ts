// What `kudo package verify` refuses.

import { repeated, unique } from "../../data/collections.ts";
import { get, isEmpty, listAt, textAt, textsAt } from "../../data/json.ts";
import { parseLooseVersion } from "../../data/version.ts";
import { shown } from "../../data/words.ts";
import type { Finding } from "../../model/finding.ts";
import { inside } from "../../tree/paths.ts";
import type { PlacedObjection } from "../objection.ts";
import { flagOf, type KudoPackage, ownerOf } from "./package.ts";
import { defaultOf, fitsType, isImmutable, isRequired, typeOf } from "./parameters.ts";
import * as rules from "./rules.ts";

function* parameterObjections({ parameters, plans, groups }: KudoPackage): Iterable<PlacedObjection> {
  for (const [, second] of repeated(parameters, (parameter) => parameter.name.toLowerCase()))
    yield [second.place(), `the parameter ${second.name} is defined twice`];
  for (const parameter of parameters) {
    const { name, value, place } = parameter;
    const [trigger, group, fallback, allowed] = [
      textAt(value, "trigger"),
      textAt(value, "group"),
      defaultOf(parameter),
      textsAt(value, "enum"),
    ];
    const objectTo = (key: string, what: string): PlacedObjection => [place(key), `the parameter ${name} ${what}`];
    if (/[;,]/.test(name)) yield objectTo("name", "has a ; or a , in its name");
    if (trigger && !plans.some((plan) => plan.name === trigger))
      yield objectTo("trigger", `triggers the plan ${trigger}, which isn't defined`);
    if (group && !groups.some((defined) => defined.name === group))
      yield objectTo("group", `is in the group ${group}, which isn't defined`);
    if (isImmutable(parameter) && !isRequired(parameter) && fallback === undefined)
      yield objectTo("immutable", "is immutable, and neither required nor defaulted");
    if (flagOf(value, "advanced") && isRequired(parameter) && fallback === undefined)
      yield objectTo("advanced", "is advanced, and required with no default");
    if (allowed.some((item) => !fitsType(typeOf(parameter), item)))
      yield objectTo("enum", "has an enum value outside its type");
    const isValid =
      fallback === undefined ||
      (fitsType(typeOf(parameter), fallback) && (allowed.length === 0 || allowed.includes(String(fallback))));
    if (!isValid) yield objectTo("default", `has the default ${shown(fallback)}, which is outside its type or enum`);
  }
}

function* planObjections({ plans, tasks, operator }: KudoPackage): Iterable<PlacedObjection> {
  if (!plans.some(({ name }) => name === "deploy")) yield [operator.place("plans"), "it has no deploy plan"];
  for (const { name, value, place } of plans) {
    for (const [phase, steps] of listAt(value, "phases")
      .map((item) => listAt(item, "steps"))
      .entries()) {
      for (const [step, used] of steps.map((item) => textsAt(item, "tasks")).entries()) {
        for (const [index, task] of used.entries()) {
          if (!tasks.some((defined) => defined.name === task))
            yield [
              place("phases", phase, "steps", step, "tasks", index),
              `the plan ${name} uses the task ${task}, which isn't defined`,
            ];
        }
      }
    }
  }
}

/** With the setting that a task of each kind can't do without. */
const TASK_KINDS: ReadonlyMap<string, string | undefined> = new Map([
  ["Apply", "resources"],
  ["Delete", "resources"],
  ["Toggle", "resources"],
  ["Pipe", "pipe"],
  ["KudoOperator", "package"],
  ["Dummy", undefined],
]);

function* taskObjections({ tasks }: KudoPackage): Iterable<PlacedObjection> {
  for (const { name, value, place } of tasks) {
    // Before KUDO 0.8 a task was only its resources.
    if (get(value, "resources") !== undefined) continue;
    const kind = textAt(value, "kind") ?? "";
    const needed = TASK_KINDS.get(kind);
    if (!TASK_KINDS.has(kind)) yield [place("kind"), `the task ${name} has the unknown kind ${kind || "(none)"}`];
    else if (needed && isEmpty(get(value, "spec", needed))) yield [place("spec"), `the task ${name} has no ${needed}`];
  }
}

function* templateObjections({ tasks, parameters, templates: read, folder }: KudoPackage): Iterable<PlacedObjection> {
  const templates = read();
  const isDefined = (name: string): boolean => parameters.some((parameter) => parameter.name === name);
  for (const { name, value, place } of tasks) {
    const spec = get(value, "spec") ?? value;
    const used = [...textsAt(spec, "resources"), ...["pod", "parameterFile"].flatMap((key) => textAt(spec, key) ?? [])];
    for (const template of used)
      if (!templates.has(template))
        yield [place("spec"), `the task ${name} uses the template ${template}, which doesn't exist`];
    const toggle = textAt(spec, "parameter");
    if (toggle && !isDefined(toggle))
      yield [place("spec", "parameter"), `the task ${name} uses the parameter ${toggle}, which isn't defined`];
  }
  for (const [template, text] of templates) {
    const actions = [...text.matchAll(/\{\{(?!-?\s*\/\*)((?:(?!\{\{|\}\})[\s\S])*)\}\}/g)].flatMap(
      ([, action = ""]) => [...action.matchAll(/\.Params\.(\w+)/g)],
    );
    for (const name of unique(actions.map((match) => match[1] as string)).filter((used) => !isDefined(used))) {
      const line = text.slice(0, text.indexOf(`.Params.${name}`)).split("\n").length;
      yield [
        () => ({ file: inside(folder, `templates/${template}`), line }),
        `the template ${template} uses the parameter ${name}, which isn't defined`,
      ];
    }
  }
}

export function* verify(kudo: KudoPackage): Iterable<Finding> {
  const { name: packageName, operator, version, appVersion } = kudo;
  const objections = [
    ...parameterObjections(kudo),
    ...planObjections(kudo),
    ...taskObjections(kudo),
    ...templateObjections(kudo),
  ];
  if (!packageName) objections.push([operator.place(), "it has no name"]);
  if (!parseLooseVersion(version))
    objections.push([ownerOf(kudo).place, `the operatorVersion ${version ?? "(none)"} doesn't parse`]);
  if (!textAt(operator.value, "kubernetesVersion")?.trim())
    objections.push([operator.place("kubernetesVersion"), "it has no kubernetesVersion"]);
  for (const key of ["kudoVersion", "kubernetesVersion"]) {
    const text = textAt(operator.value, key);
    if (text && !parseLooseVersion(text)) objections.push([operator.place(key), `the ${key} ${text} doesn't parse`]);
  }
  for (const [place, reason] of objections)
    yield rules.invalidPackage.at({ subject: { name: packageName }, place }, { reason });
  if (appVersion && !parseLooseVersion(appVersion))
    yield rules.appVersionNotSemver.at(
      { subject: { name: packageName }, place: operator.place("appVersion") },
      { version: appVersion },
    );
}
