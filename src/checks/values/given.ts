// Whole values files, tried on both sides: a user's own, and those that a chart tests itself with.

import { uniqueBy } from "../../data/collections.ts";
import { canonical, equal, isEmpty, type Json, type JsonObject, leavesOf, objectAt } from "../../data/json.ts";
import { dotted } from "../../data/path.ts";
import { instancesIn } from "../../install/helm/instances.ts";
import { inputsAbove } from "../../install/helm/template/trace.ts";
import { schemaDocumentOf } from "../../install/helm/values-schema.ts";
import { inside } from "../../tree/paths.ts";
import { type Document, readDocuments } from "../../yaml/document.ts";
import type { Charts } from "./charts.ts";
import type { Failure } from "./failures.ts";
import { type Keys, overlapsAny, valuePath, withoutValue } from "./keys.ts";
import { type Break, provenFailure, provenIgnored } from "./proof.ts";
import type { Side } from "./side.ts";
import { switchesOf } from "./side.ts";
import { suspectsIn } from "./suspects.ts";

export interface GivenValues {
  readonly document: Document;
  /** It is a user's, so what harms it counts even if other values are unharmed. */
  readonly isOwn: boolean;
}

/** Of a test's values, only those matter that the templates which the change touches depend on. */
function inPlay({ base, head, edits }: Charts, values: JsonObject): JsonObject {
  const traces = [
    ...edits.base.templates.map((template) => base.run({ values, template })?.trace),
    ...edits.head.templates.map((template) => head.run({ values, template })?.trace),
  ];
  const isInSubchart = [...edits.base.templates, ...edits.head.templates].some((template) =>
    template.startsWith("charts/"),
  );
  const switches = isInSubchart ? switchesOf(base) : [];
  const isRead = (keys: Keys): boolean =>
    traces.some((trace) => trace?.dependsOn(valuePath(keys), inputsAbove(valuePath(keys))));
  return leavesOf(values)
    .filter((keys) => !isRead(keys) && !overlapsAny(keys, switches))
    .reduce(withoutValue, values);
}

export function givenValues(charts: Charts, own: readonly Document[]): GivenValues[] {
  const { base, head } = charts;
  const schemasOf = ({ root }: Side): Json =>
    instancesIn(root).map(({ chart }) => schemaDocumentOf(chart)?.value ?? null);
  const isSchemaNew = !equal(schemasOf(base), schemasOf(head));
  const files = [base, head].flatMap(({ usual: { chart } }) =>
    chart.tree
      .under(inside(chart.folder, "ci"))
      .filter((file) => file.endsWith("-values.yaml"))
      .flatMap((file) => readDocuments(chart.tree, file).documents.slice(0, 1)),
  );
  const distinct = (documents: readonly Document[]): Document[] => uniqueBy(documents, ({ value }) => canonical(value));
  const ofTests = distinct(files).flatMap((document) => {
    const whole = objectAt(document.value);
    const value = base.completed(isSchemaNew ? whole : inPlay(charts, whole)) ?? whole;
    return isEmpty(value) ? [] : [{ ...document, value }];
  });
  return [
    ...own.map((document) => ({ document, isOwn: true })),
    ...distinct(ofTests).map((document) => ({ document, isOwn: false })),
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
    let failures = charts.head.failuresWith(values);
    failures.length > 0 && !budget.isSpent;
    failures = charts.head.failuresWith(values).filter(({ key }) => !seen.has(key))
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
