import { perObject } from "../../../data/cache.ts";
import { compareText, unique } from "../../../data/collections.ts";
import { equal, isList, isObject, type Json, type JsonObject } from "../../../data/json.ts";
import { LIMITS } from "../../../data/limits.ts";
import { bounded, CHARACTERS_A_STEP, charge, PastLimit } from "./budget.ts";
import { type InputPath, inputBelow, inputPath, type Recorder } from "./trace.ts";

/**
 * Go's int is a bigint, and its float64, which every number in a values file is, a number. `null` is a nil that a map
 * holds, whose fields can't be read; `undefined` is no value at all, whose fields are no value too.
 */
export type Value = undefined | null | boolean | bigint | Int64 | number | string | Value[] | Dict;
export type Method = (...args: Value[]) => Value;

/** What Sprig's arithmetic gives. Go takes it for another type than int. */
export class Int64 {
  readonly value: bigint;

  constructor(value: bigint) {
    this.value = BigInt.asIntN(64, value);
  }
}

/** Where a map's entries came from, so that reading them can be traced. */
export interface Origin {
  readonly recorder: Recorder;
  readonly paths: readonly InputPath[];
  /** Gives the value of a key that is absent, where a chart that isn't in the repository may set it. */
  readonly whenAbsent?: ((key: string) => Value) | undefined;
}

export type Use = "whole" | "size";

const sizeOf = perObject((source: JsonObject) => Object.keys(source).length);

/** A Go map. It converts its source as it is read, since a template reads little of a large values file. */
export class Dict {
  origin: Origin | undefined;
  methods: Readonly<Record<string, Method>> | undefined;
  /** How a struct with a `String` method prints. */
  text: string | undefined;
  /** Go's name for it, where it is no plain map. A struct has no other fields than its own. */
  goType: { readonly name: string; readonly isStruct: boolean } | undefined;
  /** For what `.` is at the top of a chart's templates: the chart, and where a write to it is noted. */
  context: { readonly chart: string; readonly recorder: Recorder } | undefined;
  private source: JsonObject | undefined;
  private readonly own = new Map<string, Value>();
  /** It is a part of the context itself, as against a copy, so other templates see what is written to it. */
  private readonly isShared: boolean;

  /** The list of the context that it lies in. Reads of a list's items aren't traced, and a write counts for the whole list. */
  private readonly list: Origin | undefined;

  constructor(source?: JsonObject, origin?: Origin, list?: Origin) {
    this.list = list;
    this.source = source;
    this.origin = origin;
    this.isShared = origin !== undefined;
  }

  /** A new map whose keys are traced as those of `like`. */
  static of(entries: Iterable<readonly [string, Value]>, like?: Dict): Dict {
    const dict = new Dict();
    for (const [key, value] of entries) dict.own.set(key, value);
    dict.origin = like?.origin;
    return dict;
  }

  /** Where it lies in the context. All that is read of such a map is traced, so this stands for its content. */
  get address(): string | undefined {
    return this.context?.chart ?? (this.isShared ? this.origin?.paths.join() : undefined);
  }

  untracedEntries(): ReadonlyMap<string, Value> {
    return this.all();
  }

  /** Without a trace; `undefined` if the key is absent. */
  peek(key: string): Value {
    const known = this.own.get(key);
    if (known !== undefined || !this.source || !Object.hasOwn(this.source, key)) return known;
    const found = this.source[key];
    const origin = typeof found === "object" ? this.originOf(key) : undefined;
    const value = isObject(found)
      ? new Dict(found, origin, this.list)
      : fromJson(found, this.list ?? (this.isShared ? origin : undefined));
    this.own.set(key, value);
    return value;
  }

  get(key: string): Value {
    const value = this.peek(key);
    if (!this.origin) return value;
    const {
      recorder: { trace },
      paths,
      whenAbsent,
    } = this.origin;
    charge((paths.length - 1) / 2 + key.length / CHARACTERS_A_STEP.copied);
    for (const parent of paths) {
      const path = inputBelow(parent, key);
      trace.events.push(path);
      trace.reads.add(path);
      if (!(value instanceof Dict)) trace.opaque.add(path);
    }
    return value === undefined ? whenAbsent?.(key) : value;
  }

  /** In Go's order. With no `use`, the entries are only being copied, and the copy's reads are traced. */
  entries(use?: Use): [string, Value][] {
    if (use) this.note(use);
    charge(this.all().size / 2);
    return [...this.all()].sort(([a], [b]) => compareText(a, b));
  }

  get size(): number {
    this.note("size");
    return this.source ? sizeOf(this.source) : this.own.size;
  }

  /** `undefined` deletes the key. */
  set(key: string, value: Value): void {
    if (value === undefined) this.all().delete(key);
    else this.all().set(key, value);
    const recorder =
      this.context?.recorder ?? this.list?.recorder ?? (this.isShared ? this.origin?.recorder : undefined);
    if (recorder) recorder.isContextEdited = true;
    for (const path of this.isShared ? (this.origin?.paths ?? []) : [])
      this.origin?.recorder.trace.writes.add(inputPath(path, key));
    for (const path of this.list?.paths ?? []) this.list?.recorder.trace.writes.add(path);
  }

  /** From now on, a key that is read may also have come from `other`. */
  inherit({ origin }: Dict): void {
    if (origin)
      this.origin = {
        ...origin,
        paths: unique([...(this.origin?.paths ?? []), ...origin.paths]).slice(0, LIMITS.templateDepth),
      };
  }

  originOf(key: string): Origin | undefined {
    return this.origin && { ...this.origin, paths: this.origin.paths.map((path) => inputBelow(path, key)) };
  }

  private all(): Map<string, Value> {
    if (this.source) for (const key of Object.keys(this.source)) this.peek(key);
    this.source = undefined;
    return this.own;
  }

  private note(use: Use): void {
    if (!this.origin) return;
    const { trace } = this.origin.recorder;
    for (const path of this.origin.paths) {
      trace.opaque.add(path);
      if (use === "whole") trace.wholes.add(path);
    }
  }
}

/** A slice with methods, as `.Capabilities.APIVersions` is. */
export type ListWithMethods = Value[] & { methods?: Dict["methods"] };

export const isNil = (value: Value): value is null | undefined => value === undefined || value === null;

export function fromJson(value: Json | undefined, list?: Origin): Value {
  if (isList(value)) return value.map((item) => fromJson(item, list));
  return isObject(value) ? new Dict(value, undefined, list) : (value ?? null);
}

/** Stops at a value that holds itself, or that repeats a part exponentially often. */
export function walker<Result>(
  convert: (value: Value, inner: (value: Value) => Result) => Result,
): (value: Value) => Result {
  return (top) => {
    let [size, depth] = [0, 0];
    const inner = (value: Value): Result => {
      const length = typeof value === "string" ? value.length : 0;
      size = bounded(size + 64 + length);
      charge(1 / 2 + length / CHARACTERS_A_STEP.copied);
      if (++depth > LIMITS.nesting)
        throw new PastLimit(`it builds a value that is nested deeper than the limit of ${LIMITS.nesting} levels`);
      const result = convert(value, inner);
      depth--;
      return result;
    };
    return inner(top);
  };
}

export const toJson = walker<Json>((value, inner) => {
  if (Array.isArray(value)) return value.map(inner);
  if (value instanceof Dict) return Object.fromEntries(value.entries("whole").map(([key, item]) => [key, inner(item)]));
  return numberOf(value) ?? (value as Json | undefined) ?? null;
});

export function integerOf(value: Value): bigint | undefined {
  return typeof value === "bigint" ? value : value instanceof Int64 ? value.value : undefined;
}

export function numberOf(value: Value): number | undefined {
  const integer = integerOf(value);
  return integer === undefined ? (typeof value === "number" ? value : undefined) : Number(integer);
}

export function isTruthy(value: Value): boolean {
  if (value instanceof Dict) return value.text !== undefined || value.size > 0;
  return Array.isArray(value) ? value.length > 0 : Boolean(integerOf(value) ?? value);
}

export function kindOf(value: Value): string {
  if (isNil(value)) return "invalid";
  if (typeof value === "object") return value instanceof Dict ? "map" : value instanceof Int64 ? "int64" : "slice";
  return typeof value === "bigint"
    ? "int"
    : typeof value === "number"
      ? "float64"
      : typeof value === "boolean"
        ? "bool"
        : "string";
}

const TYPES: Readonly<Record<string, string>> = {
  map: "map[string]interface {}",
  slice: "[]interface {}",
  invalid: "<nil>",
};

export const typeOf = (value: Value): string => TYPES[kindOf(value)] ?? kindOf(value);

/** Go's `reflect.DeepEqual`. */
export function deepEqual(a: Value, b: Value): boolean {
  charge(1 / 8 + (typeof a === "string" ? a.length / CHARACTERS_A_STEP.copied : 0));
  return kindOf(a) === kindOf(b) && (typeof a === "object" || a === undefined ? equal(toJson(a), toJson(b)) : a === b);
}
