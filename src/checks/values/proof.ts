// Nothing is called a break until its values have been rendered whole, on both sides.

import { get, type Json, type JsonObject, leavesOf } from "../../data/json.ts";
import { objectsIn, type Rendering, render } from "../../install/helm/render.ts";
import { isBuiltIn } from "../../kubernetes/kinds.ts";
import type { Document } from "../../yaml/document.ts";
import type { Charts } from "./charts.ts";
import { type Failure, failuresIn, newFailures } from "./failures.ts";
import { type Keys, smallest, valueKeys, valuePath, withoutValue, withValue } from "./keys.ts";
import { typeOf } from "./samples.ts";
import type { Side } from "./side.ts";
import { rendersAlike } from "./side.ts";
import { isHandedToAbsentChart } from "./uses.ts";

export interface Break {
  readonly keys: Keys;
  /** The smallest values that work with the base and show it. */
  readonly values: JsonObject;
  /** Undefined if the head renders them, and ignores the key. */
  readonly failure: Failure | undefined;
  /** The base's template in which the key had its effect. */
  readonly template?: string;
  /** Only this field of the list's items is ignored. */
  readonly itemField?: string;
  /** It changed nothing with the base either. */
  readonly wasIdle?: boolean;
  /** It showed in a whole values file: a user's, or one that the chart tests itself with. */
  readonly isInFile?: boolean;
  /** The user's own file, if that is where it showed. */
  readonly givenIn?: Document | undefined;
}

const textOf = ({ templates }: Rendering): string => [...templates.values()].map(({ text }) => text).join("");

const otherThan = (value: Json | undefined): Json | undefined =>
  typeof value === "number" ? 48_271 : typeof value === "string" ? `${value}-other` : undefined;

/** The head prints whatever the key holds, and without it falls back on this very value. */
function isFallback(head: Side, values: JsonObject, keys: Keys): boolean {
  const value = get(values, ...keys);
  const other = otherThan(value);
  if (other === undefined || !head.firstReads.has(valuePath(keys))) return false;
  const printed = textOf(head.whole(withValue(values, keys, other)));
  return printed.includes(`${other}`) && printed.split(`${other}`).join(`${value}`) === textOf(head.whole(values));
}

/** A value that has become the default changes nothing, and is still heeded. */
export function isHeeded({ base, head }: Charts, values: JsonObject, keys: Keys): boolean {
  if (head.hasEffect(values, keys) || isFallback(head, values, keys)) return true;
  const [value, usual] = [get(values, ...keys), head.defaultAt(keys)];
  const unusual = typeof usual === "boolean" ? !usual : value === usual ? otherThan(value) : undefined;
  const former = base.defaultAt(keys) ?? unusual;
  const opposite = typeof value === "boolean" ? !value : former;
  return (
    opposite !== undefined && typeOf(opposite) !== "object" && head.hasEffect(withValue(values, keys, opposite), keys)
  );
}

function isIgnored(charts: Charts, values: JsonObject, keys: Keys): boolean {
  const { base, head } = charts;
  if (get(values, ...keys) === undefined || !base.works(values) || !base.hasEffect(values, keys)) return false;
  const isRefused = newFailures(head.usual, head.whole(values)).some(
    ({ kind }) => kind === "error" || kind === "schema",
  );
  return !isRefused && !isHeeded(charts, values, keys);
}

/** Whoever installed the base with these values has the APIs that its objects use, and the head may ask for them. */
function isHeededOnItsCluster({ base, head }: Charts, values: JsonObject, keys: Keys): boolean {
  const alsoServes = objectsIn(base.whole(values)).filter(({ apiVersion }) => !isBuiltIn(apiVersion));
  if (alsoServes.length === 0) return false;
  const { chart, options } = head.usual;
  const cluster = { ...options.cluster, alsoServes };
  const [one, other] = [values, withoutValue(values, keys)].map((some) =>
    render(chart, { cluster, values: some }, head.whole(some)),
  );
  return !rendersAlike(one as Rendering, other as Rendering);
}

/** That `given` sets a key which had an effect, and has none. */
export function provenIgnored(charts: Charts, given: JsonObject, keys: Keys): Break | undefined {
  const values = isHandedToAbsentChart(charts.head, keys) ? undefined : charts.base.completed(given);
  if (!values || !isIgnored(charts, values, keys) || isHeededOnItsCluster(charts, values, keys)) return undefined;
  return { keys, values: smallest(values, (fewer) => isIgnored(charts, fewer, keys)), failure: undefined };
}

function blamedKeys({ kind, reads }: Failure, values: JsonObject, base: Side): Keys {
  const lastRead = valueKeys(reads.at(-1) ?? valuePath([]));
  if (kind === "stop" || kind === "schema") return lastRead;
  const readAt = (keys: Keys): number =>
    Math.max(...keys.map((_, index) => reads.lastIndexOf(valuePath(keys.slice(0, index + 1)))));
  const [last = lastRead] = leavesOf(values).sort((a, b) => readAt(b) - readAt(a));
  // A key of the user's own, in a map that the chart takes whole, stands for that map.
  const known = last.findLastIndex((_, index) => base.firstReads.has(valuePath(last.slice(0, index + 1))));
  return known < 0 ? last : last.slice(0, known + 1);
}

/** A map where the base had true or false only worked by being truthy, and nobody gave it. */
function fillsASwitch(base: Side, values: JsonObject): boolean {
  const isUnderSwitch = (keys: Keys): boolean =>
    keys.some((_, depth) => depth > 0 && typeof base.defaultAt(keys.slice(0, depth)) === "boolean");
  return leavesOf(values).some((keys) => isUnderSwitch(keys) && !base.firstReads.has(valuePath(keys)));
}

/** A stop meets whoever sets keys that the base read, even ones that only did something together with others. */
export function hasUnreadKey(base: Side, values: JsonObject): boolean {
  const reads = [...base.whole(values).templates.values()].map(({ trace }) => trace.reads);
  const isRead = (keys: Keys): boolean => reads.some((paths) => paths.has(valuePath(keys)));
  return !leavesOf(values).every(isRead) && base.hasIdleKey(values);
}

/** That `given` worked, and now fails in the way that `key` names. */
export function provenFailure(charts: Charts, given: JsonObject, key: string): Break | undefined {
  const { base } = charts;
  const failureWith = (values: JsonObject): Failure | undefined =>
    base.works(values) ? charts.head.failuresWith(values).find((failure) => failure.key === key) : undefined;
  const completed = base.completed(given);
  if (!completed || !failureWith(completed)) return undefined;
  const values = smallest(completed, (fewer) => failureWith(fewer) !== undefined);
  const failure = failureWith(values) as Failure;
  // A fault that the base's defaults had, and that only these values bring back, is an old one.
  if (failure.kind === "object" && failuresIn(base.whole(values)).some((old) => old.key === key)) return undefined;
  return {
    keys: blamedKeys(failure, values, base),
    values,
    failure,
    wasIdle:
      (failure.kind === "stop" ? hasUnreadKey(base, values) : base.hasIdleKey(values)) || fillsASwitch(base, values),
  };
}
