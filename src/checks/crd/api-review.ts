// Optional advice on new fields, given while they can still be changed without a break.

import { equal } from "../../data/json.ts";
import { dotted, keywordsOf, type Step } from "../../data/path.ts";
import { type Crd, versionNamed } from "../../kubernetes/crd.ts";
import type { Finding, Rule, Site } from "../../model/finding.ts";
import { defineRule } from "../../model/finding.ts";
import type { Example, NoFacts } from "../../model/rule.ts";
import { childAt, childrenOf } from "../../schema/children.ts";
import { type Schema, schemaOf } from "../../schema/schema.ts";

const adding = (field: string): Example => ["field", "{type: object}", `{type: object, properties: {extra: ${field}}}`];

export const trueByDefault = defineRule({
  id: "api/boolean-defaults-to-true",
  level: "warning",
  title: "A new boolean defaults to true",
  optional: true,
  absolute: true,
  why: "A Go client with omitempty drops false, and the default turns it back to true.",
  fix: "Invert the field so that it defaults to false, or use an enum.",
  example: adding("{type: boolean, default: true}"),
  nearMiss: ["default: true", "default: false"],
  task: "internal",
  words: (_facts: NoFacts, at) => `${at.path} is a new boolean that defaults to true.`,
});
export const emptyIsNotAbsent = defineRule({
  id: "api/empty-differs-from-absent",
  level: "warning",
  title: "A new field's empty value isn't its default",
  optional: true,
  absolute: true,
  why: "An optional field whose empty value is valid, and isn't its default, changes meaning when a client drops empty values.",
  fix: "Rule the empty value out with a minimum, or make the field a pointer in Go.",
  example: adding("{type: integer, default: 3}"),
  nearMiss: ["default: 3", "default: 3, minimum: 1"],
  task: "internal",
  words: (_facts: NoFacts, at) =>
    `${at.path} is new and optional, and means something else when empty than when absent.`,
});
export const unboundedUnderRule = defineRule({
  id: "api/unbounded-under-cel",
  level: "warning",
  title: "A new field under a CEL rule has no limit",
  optional: true,
  absolute: true,
  why: "A rule's cost is estimated from the largest possible value, and a limit added later is a break.",
  fix: "Set maxLength, maxItems or maxProperties now.",
  example: adding("{type: string, x-kubernetes-validations: [{rule: self != 'none'}]}"),
  nearMiss: ["type: string,", "type: string, maxLength: 63,"],
  task: "internal",
  words: ({ limit }: { limit: string }, at) => `${at.path} is new, is read by a CEL rule, and has no ${limit}.`,
});

export const API_REVIEW: readonly Rule[] = [trueByDefault, emptyIsNotAbsent, unboundedUnderRule];

function takesEmpty(schema: Schema): boolean {
  if (schema.enum) return schema.enum.some((value) => value === "" || value === 0);
  if (schema.type === "integer" || schema.type === "number")
    return (
      (schema.limit("minimum") ?? 0) <= 0 && schema.raw.exclusiveMinimum !== true && (schema.limit("maximum") ?? 0) >= 0
    );
  return schema.type === "string"
    ? !schema.limit("minLength") && !schema.pattern && !schema.format
    : schema.type === "array" && !schema.limit("minItems");
}

function missingLimit(schema: Schema): string | undefined {
  const keyword =
    schema.type === "array"
      ? "maxItems"
      : schema.additional
        ? "maxProperties"
        : schema.type === "string" && !schema.enum
          ? "maxLength"
          : undefined;
  return keyword && schema.limit(keyword) === undefined ? keyword : undefined;
}

function* adviceOn(site: Site, schema: Schema, isOptional: boolean, isRuled: boolean): Iterable<Finding> {
  if (schema.default === true) yield trueByDefault.at(site, {});
  else if (isOptional && schema.default && !equal(schema.default, []) && takesEmpty(schema))
    yield emptyIsNotAbsent.at(site, {});
  const limit = isRuled ? missingLimit(schema) : undefined;
  if (limit) yield unboundedUnderRule.at(site, { limit });
}

export function* reviewNewFields(base: Crd | undefined, head: Crd): Iterable<Finding> {
  for (const version of head.versions.filter(({ served }) => served)) {
    const known = base && versionNamed(base, version.name)?.declared;
    function* visit(
      parent: Schema,
      old: Schema | undefined,
      steps: readonly Step[],
      sources: readonly string[],
    ): Iterable<Finding> {
      for (const [step, schema] of childrenOf(parent)) {
        const was = childAt(old, step);
        const below: Step[] = [...steps, step];
        if (equal(schema.raw, was?.raw)) continue;
        const inScope = [
          ...sources.filter((source) => typeof step !== "string" || source.includes(step)),
          ...schema.rules.map(({ source }) => source),
        ];
        const site = {
          subject: { name: head.name, version: version.name },
          path: dotted(below),
          kind: head.kind,
          place: head.document.place(...version.schemaAt, ...below.flatMap(keywordsOf)),
        };
        const isOptional = typeof step === "string" && !parent.required.includes(step);
        if (!was) yield* adviceOn(site, schema, isOptional, inScope.length > 0);
        yield* visit(schema, was, below, inScope);
      }
    }
    const top = schemaOf(version.declared);
    yield* visit(
      top,
      known ? schemaOf(known) : undefined,
      [],
      top.rules.map(({ source }) => source),
    );
  }
}
