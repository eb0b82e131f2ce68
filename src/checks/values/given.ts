// Whole values files, tried on both sides: a user's own, and those that a chart tests itself with.

import { uniqueBy } from "../../data/collections.ts";
import { canonical, isObject, type JsonObject, objectAt } from "../../data/json.ts";
import { inputsAbove } from "../../install/helm/template/trace.ts";
import { dotted } from "../../schema/path.ts";
import { inside } from "../../tree/paths.ts";
import { type Document, readDocuments } from "../../yaml/document.ts";
import type { Failure } from "./failures.ts";
import { type Keys, leavesOf, overlapsAny, valuePath, withoutValue } from "./keys.ts";
import { type Break, failuresWith, provenFailure, provenIgnored } from "./proof.ts";
import type { Charts } from "./side.ts";
import { suspectsIn, switchesOf } from "./suspects.ts";

export interface GivenValues {
  readonly document: Document;
  /** It is a user's, so what harms it counts even if other values are unharmed. */
  readonly isOwn: boolean;
}

export function givenValues({ base, head }: Charts, own: readonly Document[]): GivenValues[] {
  const ofTests = [base, head].flatMap(({ usual: { chart } }) =>
    chart.tree
      .under(inside(chart.folder, "ci"))
      .filter((file) => file.endsWith("-values.yaml"))
      .flatMap((file) => readDocuments(chart.tree, file).documents.slice(0, 1)),
  );
  const distinct = uniqueBy(
    ofTests.filter(({ value }) => isObject(value)),
    ({ value }) => canonical(value),
  );
  return [
    ...own.map((document) => ({ document, isOwn: true })),
    ...distinct.map((document) => ({ document, isOwn: false })),
  ];
}

/** The keys that the templates which the change touches depend on, with the template of each. */
function keysInPlay(charts: Charts, values: JsonObject, isOwn: boolean): [Keys, string | undefined][] {
  const { base, head, edits } = charts;
  const results = edits.base.templates.flatMap((template) => {
    const old = base.run({ values, template });
    const suspects = old && !isOwn ? suspectsIn(charts, old, head.run({ values, template })) : undefined;
    return old ? [{ template, trace: old.trace, suspects }] : [];
  });
  const switches = switchesOf(base);
  return leavesOf(values).flatMap((keys): [Keys, string | undefined][] => {
    const path = valuePath(keys);
    const reader = results.find(
      ({ trace, suspects }) => trace.dependsOn(path, inputsAbove(path)) && (!suspects || overlapsAny(keys, suspects)),
    );
    return reader || (isOwn && overlapsAny(keys, switches)) ? [[keys, reader?.template]] : [];
  });
}

export function breaksIn(charts: Charts, { document, isOwn }: GivenValues): { breaks: Break[]; unsettled: string[] } {
  const { base, budget } = charts;
  const givenIn = isOwn ? document : undefined;
  let values = objectAt(document.value);
  const breaks: Break[] = [];
  const seen = new Set<string>();
  // One failure hides the next, so its key is taken out and the rest is tried again.
  for (
    let failures = failuresWith(charts, values);
    failures.length > 0 && !budget.isSpent;
    failures = failuresWith(charts, values).filter(({ key }) => !seen.has(key))
  ) {
    const { key, kind } = failures[0] as Failure;
    seen.add(key);
    const proven = kind === "object" && !isOwn ? undefined : provenFailure(charts, values, key);
    if (proven && (isOwn || !proven.wasIdle)) breaks.push({ ...proven, givenIn });
    if (proven && base.works(withoutValue(values, proven.keys))) values = withoutValue(values, proven.keys);
  }
  const unsettled: string[] = [];
  for (const [keys, template] of keysInPlay(charts, values, isOwn)) {
    const proven = budget.isSpent ? undefined : provenIgnored(charts, values, keys);
    if (proven) breaks.push({ ...proven, givenIn, ...(template && { template }) });
    else if (budget.isSpent) unsettled.push(dotted(keys));
  }
  return { breaks, unsettled };
}
