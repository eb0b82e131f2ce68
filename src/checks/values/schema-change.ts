// Values that the base's values.schema.json accepts and the head's may not. The prover suggests them, the validator decides.

import { once } from "../../data/cache.ts";
import { groupBy, missingFrom, unique } from "../../data/collections.ts";
import {
  canonical,
  entriesOf,
  equal,
  isEmpty,
  type Json,
  type JsonObject,
  objectAt,
  textsAt,
  without,
} from "../../data/json.ts";
import { dotted } from "../../data/path.ts";
import { nestedAt } from "../../install/helm/coalesce.ts";
import { instanceOf, instancesIn } from "../../install/helm/instances.ts";
import { type InputPath, inputsAbove } from "../../install/helm/template/trace.ts";
import { schemaDocumentOf, schemaRefusals } from "../../install/helm/values-schema.ts";
import { Undecided, withinBudget } from "../../schema/budget.ts";
import { type Schema, schemaOf } from "../../schema/schema.ts";
import { and, larger, not, TRUE } from "../../schema/witness/formula.ts";
import { ownFormula } from "../../schema/witness/from-schema.ts";
import { solve } from "../../schema/witness/solve.ts";
import type { Charts } from "./charts.ts";
import { refusalsOf } from "./failures.ts";
import { isValuePath, type Keys, valueKeys, valuePath, withValue } from "./keys.ts";
import { type Break, provenFailure } from "./proof.ts";
import { CUSTOM, samplesFor } from "./samples.ts";
import { alternativesOf, childOf, typesOf } from "./schema-nodes.ts";
import { type Side, subchartKeys } from "./side.ts";
import { contextUsing, isHandedToAbsentChart } from "./uses.ts";

interface Candidate {
  readonly keys: Keys;
  readonly value: Json;
}

/** One value's place in both schemas. */
interface Nodes {
  readonly old: readonly JsonObject[];
  readonly now: readonly JsonObject[];
}

const DEEPEST_VALUE = 12;
const MOST_FIELDS = 200;
const SCALARS = ["string", "integer", "number", "boolean"];
const BOUNDS = ["minimum", "maximum", "multipleOf", "minLength", "maxLength", "pattern", "enum"];

/** One type's share of a node, in the terms of a CRD's schema. Undefined if the node refuses the type. */
function asScalar(node: JsonObject, type: string): Schema | undefined {
  const types = [node.type ?? SCALARS].flat();
  if (!types.includes(type) && !(type === "integer" && types.includes("number"))) return undefined;
  const exclusive = (["Minimum", "Maximum"] as const).flatMap((end) =>
    typeof node[`exclusive${end}`] === "number"
      ? [
          [end.toLowerCase(), node[`exclusive${end}`]],
          [`exclusive${end}`, true],
        ]
      : [],
  );
  const bounds = entriesOf(node).filter(([keyword]) => BOUNDS.includes(keyword));
  return schemaOf({
    ...Object.fromEntries([...bounds, ...exclusive]),
    ...(node.const !== undefined && { enum: [node.const] }),
    type,
  });
}

function scalarsLost({ old, now }: Nodes): Json[] {
  // What a schema left open, it didn't promise: such values are tried by their kind, as samples.
  const declared = old.filter((node) => node.type !== undefined || node.enum !== undefined);
  return declared.flatMap((node) =>
    SCALARS.flatMap((type) => {
      const schema = asScalar(node, type);
      const kept = now.flatMap((other) => asScalar(other, type) ?? []);
      if (!schema || kept.some(({ raw }) => equal(raw, schema.raw))) return [];
      const answer = withinBudget(() =>
        solve(schema, and(...kept.map((other) => not(ownFormula(other)))), { count: 3, focus: [], hints: [] }),
      );
      return answer instanceof Undecided ? [] : answer.values;
    }),
  );
}

/** A value that a node accepts. */
function plainValue(node: JsonObject = {}, top: Json, depth: number, work = { fields: 0 }): Json {
  const inner = (child: Json | undefined): Json =>
    depth > DEEPEST_VALUE || ++work.fields > MOST_FIELDS
      ? CUSTOM
      : plainValue(alternativesOf(child, top)[0], top, depth + 1, work);
  const [type = node.properties ? "object" : "string"] = typesOf(node).filter((name) => name !== "null");
  if (type === "object")
    return Object.fromEntries(textsAt(node, "required").map((key) => [key, inner(childOf(node, key))]));
  if (type === "array") return [inner(node.items)];
  const schema = asScalar(node, type === "number" ? "integer" : type);
  const answer = schema && withinBudget(() => solve(schema, type === "string" ? larger(0) : TRUE));
  return !answer || answer instanceof Undecided ? CUSTOM : (answer.values[0] ?? CUSTOM);
}

/** The keys below each map that the base's templates name or read. */
function keysInUse(base: Side): Map<InputPath, string[]> {
  const named = base.program.files
    .flatMap(({ instance }) => instance)
    .filter((instance, index, all) => all.indexOf(instance) === index);
  const paths = named.flatMap((instance) =>
    [...base.program.definitions]
      .filter(([name]) => name.startsWith(`${instance.path}/templates/`))
      .flatMap(([, { source }]) => [...source.matchAll(/\.Values((?:\.\w+)+)/g)])
      .map(([, dottedKeys = ""]) => valuePath([...subchartKeys(instance), ...dottedKeys.slice(1).split(".")])),
  );
  const all = unique([...paths, ...paths.flatMap(inputsAbove), ...base.firstReads.keys()])
    .filter(isValuePath)
    .map(valueKeys);
  return new Map(
    [...groupBy(all, (keys) => valuePath(keys.slice(0, -1)))].map(([path, group]) => [
      path,
      group.map((keys) => keys.at(-1) as string),
    ]),
  );
}

function candidatesIn(base: Side, tops: readonly [Json, Json], above: Keys): Candidate[] {
  const [oldTop, newTop] = tops;
  const inUse = once(() => keysInUse(base));
  const isAlike = ({ old, now }: Nodes): boolean => equal(old, now) && !canonical(now).includes('"$ref"');
  const below = ({ old, now }: Nodes, childIn: (node: JsonObject) => Json | undefined, type: string): Nodes => {
    const childrenOf = (nodes: Nodes["old"], top: Json): JsonObject[] =>
      nodes
        .filter((node) => node.type === undefined || typesOf(node).includes(type))
        .flatMap((node) => alternativesOf(childIn(node), top));
    return { old: childrenOf(old, oldTop), now: childrenOf(now, newTop) };
  };

  /** `keys` is undefined inside a list, where no key has a default or a name to go by. */
  function lost(nodes: Nodes, keys: Keys | undefined, depth: number): Candidate[] {
    const { old, now } = nodes;
    base.budget.spend(10);
    if (old.length === 0 || isAlike(nodes) || now.some(isEmpty) || depth > DEEPEST_VALUE || base.budget.isSpent)
      return [];
    const ownPart = (node: JsonObject): Json => without(node, ["properties", "description", "default", "title"]);
    const isOwnChange = !equal(old.map(ownPart), now.map(ownPart));
    const usual = keys && base.defaultAt(keys);
    const samples = keys && keys.length > above.length && isOwnChange ? samplesFor(base, keys) : [];
    // An empty default says that it is a list, and not of what.
    const hasGuessedItems = equal(usual, []) && now.some((node) => typesOf(node).includes("array"));
    const sure = samples.flatMap(({ choices, isGuess }) =>
      isGuess && now.length > 0 ? [] : choices.slice(0, 1).filter((one) => !(hasGuessedItems && equal(one, [CUSTOM]))),
    );
    const others = old
      .filter((node) => node.type !== undefined)
      .flatMap((node) =>
        typesOf(node)
          .filter((type) => type === "array" || type === "object")
          .map((type) => plainValue({ ...node, type }, oldTop, 0)),
      );
    const own = isOwnChange ? [...sure, ...scalarsLost(nodes), ...others] : [];
    const names = unique([
      ...[...old, ...now].flatMap((node) => Object.keys(objectAt(node, "properties"))),
      ...Object.keys(objectAt(usual)),
      ...((keys && inUse().get(valuePath(keys))) ?? []),
      ...(now.some((node) => node.additionalProperties !== undefined) ? [CUSTOM] : []),
    ]);
    const inFields = names.flatMap((name) =>
      lost(
        below(nodes, (node) => childOf(node, name), "object"),
        keys && [...keys, name],
        depth + 1,
      ).map(({ keys: inner, value }) => ({ keys: [name, ...inner], value })),
    );
    const items = below(nodes, (node) => node.items, "array");
    const inItems = (now.some((node) => node.items) ? lost(items, undefined, depth + 1) : []).map(
      ({ keys: inner, value }) => ({
        keys: [],
        value: [inner.length > 0 ? withValue(objectAt(plainValue(items.old[0], oldTop, 0)), inner, value) : value],
      }),
    );
    const inList = !keys && now.length === 0 ? [plainValue(old[0], oldTop, 0)] : [];
    return [...[...own, ...inList].map((value) => ({ keys: [], value })), ...inFields, ...inItems];
  }

  const found = lost({ old: alternativesOf(oldTop, oldTop), now: alternativesOf(newTop, newTop) }, above, 0);
  return found.filter(({ keys }) => keys.length > 0).map(({ keys, value }) => ({ keys: [...above, ...keys], value }));
}

function refusedKeys({ usual }: Side, values: JsonObject): string[] {
  return schemaRefusals(instanceOf(usual.chart, values, undefined, true)).map(({ keys }) => `schema ${keys}`);
}

export function schemaBreaks(charts: Charts): { breaks: Break[]; unsettled: string[] } {
  const { base, head, edits, budget } = charts;
  const candidates = instancesIn(head.root).flatMap((instance) => {
    const former = instancesIn(base.root).find((other) => equal(subchartKeys(other), subchartKeys(instance)));
    const [old = {}, now = {}] = [former, instance].map((one) => one && schemaDocumentOf(one.chart)?.value);
    return former && !equal(old, now) ? candidatesIn(base, [old, now], subchartKeys(instance)) : [];
  });
  const unsettled = budget.isSpent ? ["those of values.schema.json"] : [];
  const breaks = new Map(
    refusalsOf(head.usual).flatMap(({ kind, key }) => {
      const proven = kind === "schema" ? provenFailure(charts, {}, key) : undefined;
      return proven ? [[key, proven] as const] : [];
    }),
  );
  const [knownOld, knownNew] = candidates.length > 0 ? [refusedKeys(base, {}), refusedKeys(head, {})] : [[], []];
  for (const { keys, value } of candidates) {
    const values = nestedAt(keys, value);
    const [key] = missingFrom(knownNew, refusedKeys(head, values)).filter((one) => breaks.get(one)?.wasIdle ?? true);
    if (key === undefined || missingFrom(knownOld, refusedKeys(base, values)).length > 0) continue;
    const use = contextUsing(base, edits.base, keys, [value]);
    if (!use && budget.isSpent) unsettled.push(dotted(keys));
    const proven =
      !use && (budget.isSpent || breaks.has(key))
        ? undefined
        : provenFailure(charts, withValue(use?.values ?? {}, keys, value), key);
    const wasIdle = !use && !isHandedToAbsentChart(base, keys);
    // The values in which it has its effect stay, though the schema refuses it without them too.
    const shown = use && proven?.wasIdle ? base.completed(withValue(use.values, keys, value)) : proven?.values;
    if (proven && shown) breaks.set(key, { ...proven, values: shown, wasIdle, ...(use && { template: use.template }) });
  }
  return { breaks: [...breaks.values()], unsettled };
}
