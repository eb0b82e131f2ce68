import {
  defineMappingTag,
  defineScalarTag,
  defineSequenceTag,
  FAILSAFE_SCHEMA,
  mapTag,
  mergeTag,
  NOT_RESOLVED,
  type Schema,
  seqTag,
} from "js-yaml";
import { MERGES_IN_ORDER } from "./merge-keys.ts";

type Scalar = null | boolean | number | string;

const WORDS = new Map<string, Scalar>([
  ..."y Y yes Yes YES on On ON true True TRUE".split(" ").map((word): [string, Scalar] => [word, true]),
  ..."n N no No NO off Off OFF false False FALSE".split(" ").map((word): [string, Scalar] => [word, false]),
  ...["", "~", "null", "Null", "NULL"].map((word): [string, Scalar] => [word, null]),
]);

/** An unquoted scalar as kubectl reads it: YAML 1.1, with dates and 1:30 left as text. */
export function resolvePlain(source: string): Scalar {
  const word = source.length <= 5 ? WORDS.get(source) : undefined;
  if (word !== undefined) return word;
  const first = source.charCodeAt(0);
  if (first < 43 || first > 57) return source;
  const [, sign, digits = ""] = /^([-+]?)(.*)$/s.exec(source.replaceAll("_", "")) ?? [];
  const isNumber = /^(0[xX][\da-fA-F]+|0[oO][0-7]+|0[bB][01]+|(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?)$/.test(digits);
  const size = /^0[0-7]+$/.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
  if (!isNumber || !Number.isFinite(size)) return source;
  return sign === "-" && size !== 0 ? -size : size;
}

function tag(name: string, accepts: (value: Scalar) => boolean): ReturnType<typeof defineScalarTag<Scalar>> {
  return defineScalarTag<Scalar>(`tag:yaml.org,2002:${name}`, {
    implicit: true,
    identify: (value) => accepts(value),
    resolve(source) {
      const value = resolvePlain(source);
      return accepts(value) ? value : NOT_RESOLVED;
    },
  });
}

const nullTag = tag("null", (value) => value === null);
const asText = (name: string): ReturnType<typeof defineScalarTag<string>> =>
  defineScalarTag<string>(`tag:yaml.org,2002:${name}`, { identify: () => false, resolve: (source) => source });

/** Go's reader passes over a local tag, such as !vault, and leaves a scalar that has one as text. */
const LOCAL_TAGS = [
  defineScalarTag<string>("!", { matchByTagPrefix: true, identify: () => false, resolve: (source) => source }),
  defineSequenceTag("!", { ...seqTag, matchByTagPrefix: true, identify: () => false }),
  defineMappingTag("!", { ...mapTag, matchByTagPrefix: true, identify: () => false }),
];

export const KUSTOMIZE_SCHEMA: Schema = FAILSAFE_SCHEMA.withTags(
  ...LOCAL_TAGS,
  nullTag,
  tag("bool", (value) => typeof value === "boolean"),
  tag("int", Number.isInteger),
  tag("float", (value) => typeof value === "number"),
  asText("binary"),
  asText("timestamp"),
  mergeTag,
);

export const KUBECTL_SCHEMA: Schema = KUSTOMIZE_SCHEMA.withTags(...MERGES_IN_ORDER);

/** Keeps scalars as they were typed, so that version 1.10 isn't 1.1. */
export const AS_TYPED_SCHEMA: Schema = FAILSAFE_SCHEMA.withTags(nullTag, mergeTag, ...LOCAL_TAGS);
