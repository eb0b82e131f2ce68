// A default that changes, judged leaf by leaf.

import { missingFrom } from "../../data/collections.ts";
import type { DataPath, Json } from "../../data/json.ts";
import { canonical, differences, equal, get, isList } from "../../data/json.ts";
import { differsOnlyInVersion } from "../../data/operand-version.ts";
import { quantityOf } from "../../kubernetes/quantity.ts";
import type { Cause } from "../../model/cause.ts";
import { fieldOf, type Schema } from "../../schema/schema.ts";
import type { NodePair } from "./node-pair.ts";

const DURATION = /^-?(\d+(\.\d+)?(ns|us|µs|ms|s|m|h|d|w|y))+$/;

const isAmount = (value: Json | undefined): boolean =>
  typeof value === "number" ||
  (typeof value === "string" && (DURATION.test(value) || /^\d+%$/.test(value) || quantityOf(value) !== undefined));

const schemaAt = (top: Schema, path: DataPath): Schema | undefined =>
  path.reduce<Schema | undefined>((schema, key) => schema && fieldOf(schema, String(key)), top);

/** Generators repeat a field's default in those of its parents, where it says nothing more. */
function isSaidBelow({ base, head }: NodePair, path: DataPath): boolean {
  const repeats = (top: Schema, depth: number): boolean => {
    const own = schemaAt(top, path.slice(0, depth))?.default;
    return equal(get(own, ...path.slice(depth)), get(top.default, ...path));
  };
  return path.some((_, index) => repeats(base, index + 1) && repeats(head, index + 1));
}

/** The places in the node's default that differ, apart from those that a field below answers for. */
export function ownDifferences(node: NodePair): DataPath[] {
  return differences(node.base.default, node.head.default).filter((path) => !isSaidBelow(node, path));
}

function causeAt({ base, head, steps }: NodePair, path: DataPath): Cause | undefined {
  const [was, now] = [get(base.default, ...path), get(head.default, ...path)];
  if (differsOnlyInVersion(String(path.at(-1) ?? steps.findLast((step) => typeof step === "string")), was, now))
    return "follows-version";
  // As with a field of its own, the controller may apply the same value where there is no default.
  if (was === undefined || now === undefined) return "tuned-default";
  if (isList(was) && isList(now))
    return missingFrom(now.map(canonical), was.map(canonical)).length === 0 && now.length > was.length
      ? "tuned-default"
      : undefined;
  return isAmount(was) && isAmount(now) && !schemaAt(head, path)?.enum && !schemaAt(base, path)?.enum
    ? "tuned-default"
    : undefined;
}

/** None unless every leaf has one. */
export function causesOfDefault(node: NodePair, paths: readonly DataPath[]): Cause[] {
  const causes = paths.map((path) => causeAt(node, path));
  if (causes.includes(undefined)) return [];
  return [causes.includes("tuned-default") ? "tuned-default" : "follows-version"];
}
