// A manifest that stops passing a flag hands the setting back to the program's default.

import { matched, missingFrom } from "../../data/collections.ts";
import { isFilledInLater } from "../../data/conventions.ts";
import { equal, get, listAt, textAt } from "../../data/json.ts";
import { FLAGS_ONLY, programsIn } from "../../go/programs.ts";
import type { Manifest } from "../../install/manifest.ts";
import { subjectOf } from "../../install/manifest.ts";
import { hasMark } from "../../install/unknown.ts";
import type { ObjectPair } from "../../install/upgrade.ts";
import { installationOf } from "../../install/upgrade.ts";
import { WORKLOADS } from "../../kubernetes/kinds.ts";
import { containersOf, podTemplateOf } from "../../kubernetes/pods.ts";
import type { Located } from "../../model/stages.ts";
import { located } from "../../model/stages.ts";
import { parseDuration } from "../../schema/cel/values.ts";
import type { Document } from "../../yaml/document.ts";
import type { Touched } from "../check.ts";
import { defineCheck } from "../check.ts";
import { defaultOf, isPastGoLimit } from "./compare.ts";
import { argumentsOfContainer, programsRunBy } from "./containers.ts";
import * as rules from "./rules.ts";

/** Each flag that a container is passed, with its value. A flag with none is a switch. */
function flagsPassedTo(container: Document): Map<string, string> {
  const words = argumentsOfContainer(container).map(({ value }) => textAt(value) ?? "");
  return new Map(
    words.flatMap((word, index) => {
      const [, name, value] = /^--?(\w[\w.-]*)(?:=(.*))?$/s.exec(word) ?? [];
      const next = words[index + 1];
      return name ? [[name, value ?? (next === undefined || next.startsWith("-") ? "true" : next)] as const] : [];
    }),
  );
}

/** `fallback` is JSON, or a duration. */
function isSameSetting(passed: string, fallback: string): boolean {
  const [one = "", other = ""] = [passed, fallback].map((text) =>
    text
      .replace(/["'[\]]/g, "")
      .toLowerCase()
      .replace(/^0\.0\.0\.0:/, ":"),
  );
  const nanoseconds = (text: string): bigint | undefined =>
    /^([\d.]+(ms|s|m|h))+$/.test(text) ? (parseDuration(text).content as bigint) : undefined;
  return one === other || (nanoseconds(one) !== undefined && nanoseconds(one) === nanoseconds(other));
}

interface DroppedFlag {
  readonly name: string;
  readonly value: string;
  readonly container: Document;
  readonly former: Document;
  readonly workload: Manifest;
}

function droppedFlags({ before, after }: ObjectPair): DroppedFlag[] {
  const [old = [], now = []] = [before, after].map((workload) => containersOf(podTemplateOf(workload)));
  return [...matched(old, now, [({ value }) => get(value, "name")])].flatMap(([container, former]) => {
    const [had, has] = [flagsPassedTo(former), flagsPassedTo(container)];
    const variablesOf = ({ value }: Document): string[] =>
      listAt(value, "env").map((variable) => textAt(variable, "name") ?? "");
    const newVariables = missingFrom(variablesOf(former), variablesOf(container));
    // The setting may have moved to a file or a variable.
    const isMovedAway =
      missingFrom(had.keys(), has.keys()).some((name) => /config/.test(name)) ||
      !equal(get(former.value, "envFrom"), get(container.value, "envFrom"));
    const isInVariable = (name: string): boolean =>
      newVariables.some((variable) => variable.endsWith(name.toUpperCase().replace(/\W/g, "_")));
    if (isMovedAway || argumentsOfContainer(container).some(({ value }) => hasMark(value) && !value.startsWith("-")))
      return [];
    return [...had]
      .filter(([name, value]) => !has.has(name) && !isInVariable(name) && !hasMark(value) && !isFilledInLater(value))
      .map(([name, value]) => ({ name, value, container, former, workload: after }));
  });
}

function findingsOnDroppedFlags({ change, upgrades }: Touched): Located[] {
  const dropped = upgrades.flatMap((upgrade) =>
    (upgrade.after?.isIllustration ? [] : upgrade.pairs)
      .filter(({ before, after }) => WORKLOADS.includes(after.kind) && before.value !== after.value)
      .flatMap(droppedFlags)
      .map((flag) => ({ ...flag, installation: installationOf(upgrade) })),
  );
  const code = dropped.length > 0 ? change.goCodeOf?.(change.head) : undefined;
  if (!code || isPastGoLimit(code)) return [];
  const programs = programsIn(code, FLAGS_ONLY);
  return dropped.flatMap(({ name, value, container, former, workload, installation: { owner, file } }) => {
    const declared = programsRunBy(container, programs, code).flatMap(({ declarations }) =>
      declarations.filter((one) => one.kind === "flag" && one.name === name),
    );
    const fallback = defaultOf(declared);
    if (fallback === undefined || isSameSetting(value, fallback)) return [];
    const site = {
      subject: subjectOf(workload),
      path: `--${name}`,
      place: container.place("args"),
      was: former.place("args"),
    };
    return [
      located(rules.flagNoLongerPassed.at(site, { was: value, now: fallback }), {
        owners: owner ? [owner] : [],
        foundIn: file,
      }),
    ];
  });
}

export const flagsNoLongerPassed = defineCheck({
  kinds: [],
  otherFiles: (touched) => [{ findings: findingsOnDroppedFlags(touched) }],
});
