// Optional advice on new fields, given while they can still be changed without a break.

import { equal } from "../../data/json.ts";
import { type Crd, versionNamed } from "../../kubernetes/crd.ts";
import type { Finding } from "../../model/finding.ts";
import { defineRule, type Rule } from "../../model/rule.ts";
import { childAt, childrenOf } from "../../schema/children.ts";
import { dotted, keywordsOf, type Step } from "../../schema/path.ts";
import { type Schema, schemaOf } from "../../schema/schema.ts";

function advice(name: string, why: string, fix: string, field: string): Rule {
  const example = ["field", "{type: object}", `{type: object, properties: {extra: ${field}}}`] as const;
  return defineRule({ id: `api/${name}`, level: "warning", optional: true, absolute: true, why, fix, example });
}

export const trueByDefault = advice(
  "boolean-defaults-to-true",
  "A Go client with omitempty drops false, and the default turns it back to true.",
  "Invert the field so that it defaults to false, or use an enum.",
  "{type: boolean, default: true}",
);
export const emptyIsNotAbsent = advice(
  "empty-differs-from-absent",
  "An optional field whose empty value is valid, and isn't its default, changes meaning when a client drops empty values.",
  "Rule the empty value out with a minimum, or make the field a pointer in Go.",
  "{type: integer, default: 3}",
);
export const unboundedUnderRule = advice(
  "unbounded-under-cel",
  "A rule's cost is estimated from the largest possible value, and a limit added later is a break.",
  "Set maxLength, maxItems or maxProperties now.",
  "{type: string, x-kubernetes-validations: [{rule: self != 'none'}]}",
);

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

function* adviceOn(schema: Schema, isOptional: boolean, isRuled: boolean): Iterable<readonly [Rule, string]> {
  if (schema.default === true) yield [trueByDefault, "is a new boolean that defaults to true."];
  else if (isOptional && schema.default && !equal(schema.default, []) && takesEmpty(schema)) {
    yield [emptyIsNotAbsent, "is new and optional, and means something else when empty than when absent."];
  }
  const limit = isRuled ? missingLimit(schema) : undefined;
  if (limit) yield [unboundedUnderRule, `is new, is read by a CEL rule, and has no ${limit}.`];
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
          place: head.document.place(...version.schemaAt, ...below.flatMap(keywordsOf)),
        };
        for (const [rule, change] of was
          ? []
          : adviceOn(schema, typeof step === "string" && !parent.required.includes(step), inScope.length > 0)) {
          yield rule.at(site, `${site.path} ${change}`, { change });
        }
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
