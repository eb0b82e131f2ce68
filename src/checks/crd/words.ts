// The facts that several rules on schemas share, and the words for them.

import type { Json } from "../../data/json.ts";
import { get } from "../../data/json.ts";
import { asCode, counted, excerpt, listed, oneLine, shown } from "../../data/words.ts";
import type { AffectedObject } from "../../model/evidence.ts";
import type { Refusing, Where } from "../../model/rule.ts";

export const LONGEST_CODE = 700;

export interface Exemplified {
  /** A value that was valid, and is refused. */
  readonly example: Json;
}

export const exampleWords = (example: Json): string =>
  typeof example === "object" && example !== null ? "an object that was valid" : `${shown(example)}, which was valid`;

export interface CelFacts {
  readonly source: string;
  /** The rule's own message. */
  readonly said: string | undefined;
  /** For a very long rule: the base's that is most like it. */
  readonly nearest: string;
}

export const flat = (text: string): string => oneLine(text, Number.POSITIVE_INFINITY);

/** A rule whole, by its own message too. One that is very long is shown from where it leaves the base's nearest. */
export function celWords({ source, said, nearest }: CelFacts): string {
  const code = asCode(excerpt(flat(source), nearest, LONGEST_CODE));
  return said ? `${code} ("${oneLine(said, 300).replace(/\.$/, "")}")` : code;
}

export function updateWords(
  facts: Exemplified & (CelFacts | { readonly default: Json | undefined }),
  at: Where,
): string {
  if ("default" in facts)
    return `${at.field} now defaults to ${shown(facts.default)}; it had no default. Its rule on updates then refuses to set it to ${shown(facts.example)} later.`;
  const [old, now] = [get(facts.example, "oldSelf"), get(facts.example, "self")];
  const edit = typeof old === "object" ? "an update that was allowed" : `an update from ${shown(old)} to ${shown(now)}`;
  return `${at.field} must now satisfy ${celWords(facts)}. That refuses ${edit}.`;
}

export interface Bound {
  readonly value: number;
  readonly isExclusive: boolean;
}

export interface LimitChange {
  readonly keyword: string;
  readonly was: Bound | undefined;
  readonly now: Bound | undefined;
}

const UNITS: Readonly<Record<string, readonly [string, string?]>> = {
  Length: ["character"],
  Items: ["item"],
  Properties: ["entry", "entries"],
};

function limitWords(keyword: string, { value, isExclusive }: Bound, isBare = false): string {
  if (keyword === "multipleOf") return `multiples of ${value}`;
  const [isUpper, unit] = [keyword.startsWith("max"), UNITS[keyword.slice(3)]];
  if (isExclusive) return `${isUpper ? "less" : "more"} than ${value}`;
  return isBare ? String(value) : `${isUpper ? "at most" : "at least"} ${unit ? counted(value, ...unit) : value}`;
}

/** "now allows at most 5; it allowed 10". */
export function limitChangeWords({ keyword, was, now }: LimitChange): string {
  const verb = keyword.startsWith("min") ? "need" : "allow";
  const before = was ? `it ${verb}ed ${limitWords(keyword, was, now !== undefined)}` : "it had no such limit";
  if (!now) return `no longer has a ${keyword}; ${before}`;
  return `now ${verb}s ${keyword === "multipleOf" ? "only " : ""}${limitWords(keyword, now)}; ${before}`;
}

export function compatibleWords(
  { keywords, limits }: { keywords: readonly string[]; limits: readonly LimitChange[] },
  at: Where,
): string {
  if (keywords.includes("default")) return `${at.field} has another default, which no valid object relied on.`;
  const change = limits.length === keywords.length ? "" : `, with a change to ${listed(keywords)}`;
  return [
    `${at.field} accepts all that it did${change}.`,
    ...limits.map((limit) => `It ${limitChangeWords(limit)}.`),
  ].join(" ");
}

/** A format, or a limit that the field's type can't hold, which Kubernetes enforces from 1.`since` on. */
export type LaterFormat = { readonly since: number } & (
  | { readonly limit: string }
  | { readonly format: string | undefined }
);

export function laterFormatWords(facts: LaterFormat, at: Where): string {
  return "limit" in facts
    ? `${at.field} has a ${facts.limit} that its type can't hold, so Kubernetes 1.${facts.since} and later refuse every value.`
    : `${at.field} must now have the format ${facts.format}, which Kubernetes 1.${facts.since} and later enforce.`;
}

export interface Scaled {
  readonly type: "integer" | "string";
}

export const scaleWords = ({ type }: Scaled, at: Where): string =>
  `${at.field} is now read by the scale subresource, which refuses an object unless the field is ${type === "integer" ? "an" : "a"} ${type}.`;

/** What the base dropped from an object as it stored it. */
export type Dropped = "a null" | "an unknown field";

export interface UnprovenDemand {
  readonly about: "demand";
  readonly keyword: string;
  /** The base had it too, over other values. */
  readonly isOld: boolean;
  readonly isOnUpdates: boolean;
  /** The keyword's value, unless it is a rule. */
  readonly value?: Json | undefined;
  readonly reason: string;
}

export type SchemaDoubt =
  | (UnprovenDemand & Partial<CelFacts>)
  | { readonly about: "object"; readonly object: string; readonly reason: string }
  | ({ readonly about: "scale" } & Scaled)
  | { readonly about: "default"; readonly value: Json }
  | { readonly about: "dropped"; readonly kept: Dropped; readonly reason: string }
  | { readonly about: "digits"; readonly value: Json | undefined }
  | { readonly about: "embedding" };

function demandWords({
  keyword,
  isOld,
  isOnUpdates,
  source,
  said,
  nearest = "",
}: UnprovenDemand & Partial<CelFacts>): string {
  if (source === undefined)
    return isOld ? `keeps its ${keyword} over values that have changed` : `has another ${keyword}`;
  const rule = isOnUpdates ? "rule on updates" : "rule";
  return `${isOld ? `keeps a ${rule} over values that have changed` : `has a new ${rule}`}, ${celWords({ source, said, nearest })}`;
}

export function doubtWords(doubt: SchemaDoubt, at: Where): string {
  switch (doubt.about) {
    case "demand":
      return `${at.field} ${demandWords(doubt)}. upgate can't tell if that is safe: ${doubt.reason}.`;
    case "object":
      return `upgate can't tell whether ${doubt.object} stays valid: ${doubt.reason}.`;
    case "scale":
      return scaleWords(doubt, at);
    case "default":
      return `${at.field} is new, and its default, ${shown(doubt.value)}, may be refused by its own schema.`;
    case "dropped":
      return `${at.field} now keeps ${doubt.kept}, which a rule or keyword around it can see. upgate can't tell if that is safe: ${doubt.reason}.`;
    case "digits":
      return `${at.field} has another integer past 2^53 in its enum or default, which upgate can't compare exactly.`;
    case "embedding":
      return `${at.field} is now an embedded resource; upgate can't tell if its apiVersion, kind and metadata pass as one.`;
  }
}

export type UnknownChange =
  | { readonly of: "scale"; readonly key: string; readonly was: string | undefined; readonly now: string | undefined }
  | { readonly of: "definition" | "version" | "field"; readonly key: string; readonly now?: Json | undefined };

export interface ObjectHarm extends Refusing {
  readonly object: string;
  readonly effect: AffectedObject["effect"];
  readonly field: string;
}
