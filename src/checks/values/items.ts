// The fields of a list's items, which the trace doesn't follow one by one.

import type { Json, JsonObject } from "../../data/json.ts";
import { isList, objectAt, without } from "../../data/json.ts";
import type { Charts } from "./charts.ts";
import type { Keys } from "./keys.ts";
import { withValue } from "./keys.ts";
import type { Break } from "./proof.ts";
import { CUSTOM, itemsFor } from "./samples.ts";
import type { Trial } from "./side.ts";
import { rendersAlike, type Side } from "./side.ts";

const withoutField = (items: readonly Json[], field: string): Json[] =>
  items.map((item) => without(objectAt(item), [field]));

/** A field that made a difference to the base's template, and makes none to the head's, though the list does. */
export function ignoredItemField(charts: Charts, context: Trial, keys: Keys): Break | undefined {
  const { base, head } = charts;
  const [items] = itemsFor(keys, base.run(context)?.trace);
  if (!isList(items)) return undefined;
  const values = withValue(context.values, keys, items);
  const lacking = (field: string): JsonObject => withValue(context.values, keys, withoutField(items, field));
  const showsIn = (side: Side, field: string): boolean =>
    side.run({ ...context, values })?.text !== side.run({ ...context, values: lacking(field) })?.text;
  // Under other values another branch may use the field, unless the chart names it less often than it did.
  const mentionsIn = ({ program }: Side, field: string): number =>
    [...program.definitions.values()].flatMap(
      ({ source }) => source.match(new RegExp(String.raw`[."]${field}\b`, "g")) ?? [],
    ).length;
  const isLost = (field: string): boolean =>
    mentionsIn(head, field) < mentionsIn(base, field) &&
    showsIn(base, field) &&
    !showsIn(head, field) &&
    base.works(values) &&
    !rendersAlike(base.whole(values), base.whole(lacking(field))) &&
    rendersAlike(head.whole(values), head.whole(lacking(field)));
  const itemField = Object.keys(objectAt(items, 0)).find((field) => field !== CUSTOM && isLost(field));
  return itemField === undefined
    ? undefined
    : { keys, values, failure: undefined, template: context.template, itemField };
}
