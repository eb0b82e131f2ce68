// Looks through a whole chart for values under which one value has an effect.

import { perObject, remember } from "../../data/cache.ts";
import { type Json, startsWith } from "../../data/json.ts";
import { throughCalls } from "../../install/helm/calls.ts";
import type { Dependency } from "../../install/helm/chart.ts";
import { conditionsOf, type Instance, instancesIn } from "../../install/helm/instances.ts";
import type { RenderedTemplate } from "../../install/helm/render.ts";
import { type InputPath, inputsAbove } from "../../install/helm/template/trace.ts";
import type { Edits } from "./edits.ts";
import { type BranchFilter, statesOf } from "./explore.ts";
import { type Keys, valuePath, withoutValue, withValue } from "./keys.ts";
import { type Side, subchartKeys, type Trial } from "./side.ts";

const ASSIGNMENT = /(\$\w+)\s*:?=([^}]*)/g;

const escaped = (key: string): string => key.replace(/\W/g, "\\$&");

/** Whether a text names the value, or hands on a map that holds it. */
function namingPattern(keys: Keys): RegExp {
  const [first = "", ...rest] = keys.map(escaped);
  const below = rest.reduceRight((inner, key) => String.raw`(?:\)*\.${key}${inner}|(?![.\w]))`, String.raw`\b`);
  return new RegExp(String.raw`Values\)*\.${first}${below}`);
}

/** The templates whose text may read a value, each with a test for the branches that may. */
function readersOf(side: Side, keys: Keys): [template: string, mayRead: (source: string) => boolean][] {
  const { definitions } = side.program;
  const word = new RegExp(String.raw`\b${escaped(keys.at(-1) ?? "")}\b`);
  const hasWord = throughCalls(definitions, (source) => word.test(source));
  const handsOnAll = throughCalls(definitions, (source) =>
    /\.Values(?![.\w])|\.Values\.AsMap|\.Subcharts/.test(source),
  );
  const byInstance = perObject((instance: Instance) => {
    const above = subchartKeys(instance);
    const own = startsWith(keys, above) ? keys.slice(above.length) : keys[0] === "global" ? keys : [];
    const pattern = own.length > 0 ? namingPattern(own) : undefined;
    return pattern && throughCalls(definitions, (source) => pattern.test(source));
  });
  return [...side.templates].flatMap(([name, { instance, template }]): ReturnType<typeof readersOf> => {
    const names = byInstance(instance);
    const mayRead = names && (names(template.source) || (handsOnAll(template.source) && hasWord(template.source)));
    if (!mayRead || name.endsWith("NOTES.txt")) return [];
    const reads = (source: string): boolean => names(source) || hasWord(source);
    const carriers = [...template.source.matchAll(ASSIGNMENT)].flatMap(([, variable = "", value = ""]) =>
      reads(value) ? [variable] : [],
    );
    return [[name, (source) => reads(source) || carriers.some((variable) => source.includes(variable))]];
  });
}

const namedValues = perObject((_side: Side) => new Map<InputPath, boolean>());

/** Some template's text may read the value, or something in it. */
export const isNamed = (side: Side, keys: Keys): boolean =>
  remember(namedValues(side), valuePath(keys), () => readersOf(side, keys).length > 0);

/** Undefined if there are none, or if the budget is spent before any are found. */
export function contextUsing(side: Side, edits: Edits, keys: Keys, choices: readonly Json[]): Trial | undefined {
  const [path, above] = [valuePath(keys), inputsAbove(valuePath(keys))];
  const isUsedIn = ({ values, template }: Trial, { trace }: RenderedTemplate): boolean => {
    const rest = { values: withoutValue(values, keys), template };
    const usual = trace.dependsOn(path, above) ? side.run(rest) : undefined;
    return choices.some((value) => {
      const result = usual && side.run({ values: withValue(rest.values, keys, value), template });
      return result && !result.isCutShort && result.text.trim() !== usual?.text.trim();
    });
  };
  for (const [name, result] of side.usual.templates) {
    const context = { values: {}, template: side.shortName(name) };
    if (!name.endsWith("NOTES.txt") && isUsedIn(context, result)) return context;
  }
  for (const [template, mayRead] of readersOf(side, keys)) {
    if (side.budget.isSpent) break;
    const isWanted: BranchFilter = (block, source) => mayRead(source) || mayRead(edits.textAt(block));
    for (const state of statesOf(side, template, edits, isWanted))
      if (isUsedIn(state, state.result)) return { values: withoutValue(state.values, keys), template };
  }
  return undefined;
}

/** A dependency that isn't in the repository may read it. */
export function isHandedToAbsentChart({ root }: Side, keys: Keys): boolean {
  return instancesIn(root).some((instance) =>
    instance.missing.some((name) => {
      const dependency = instance.chart.dependencies.find((other) => other.name === name) as Dependency;
      const homes = [[name], ["global"], ...conditionsOf(dependency)].map((home) => [
        ...subchartKeys(instance),
        ...home,
      ]);
      return [...homes, ["global"], ["tags"]].some((home) => startsWith(keys, home));
    }),
  );
}
