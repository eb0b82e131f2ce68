// Holds the fake's requests and replies to GitHub's own description of its API.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { inject } from "vitest";

const description = JSON.parse(readFileSync(join(inject("scratch"), "github.json"), "utf8"));

/** JSON Schema only allows OpenAPI's `nullable` beside a type. */
const asJsonSchema = (value) =>
  JSON.parse(JSON.stringify(value), (key, item) => {
    if (key === "example" || key === "examples" || key === "discriminator") return undefined;
    if (typeof item?.nullable !== "boolean") return item;
    const { nullable, ...rest } = item;
    return nullable ? { anyOf: [rest, { type: "null" }] } : rest;
  });

const ajv = new Ajv({ strict: false, validateFormats: false, inlineRefs: false, validateSchema: false });
ajv.addSchema({ components: asJsonSchema({ schemas: description.components.schemas }) }, "github");
const validators = new Map();

const resolved = (node) =>
  node?.$ref
    ? resolved(
        node.$ref
          .split("/")
          .slice(1)
          .reduce((at, key) => at[key], description),
      )
    : node;
const jsonSchemaOf = (node) => resolved(node)?.content?.["application/json"]?.schema;

function problemsWith(schema, value) {
  if (!validators.has(schema))
    validators.set(
      schema,
      ajv.compile(JSON.parse(JSON.stringify(asJsonSchema(schema)).replaceAll('"#/components', '"github#/components'))),
    );
  return validators.get(schema)(value) ? [] : [ajv.errorsText(validators.get(schema).errors)];
}

/** `value`, with a plain stand-in for every required field that it lacks. */
function completed(node, value) {
  const schema = resolved(node);
  const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (value === null || (value === undefined && schema.nullable)) return null;
  if (choices && !schema.properties) return completed(choices[0], value);
  if (schema.type === "array") return (value ?? []).map((item) => completed(schema.items, item));
  if (!schema.properties)
    return value ?? schema.enum?.[0] ?? { string: "", integer: 1, number: 1, boolean: false, object: {} }[schema.type];
  const keys = new Set([...(schema.required ?? []), ...Object.keys(value ?? {})]);
  return Object.fromEntries(
    [...keys].map((key) => [
      key,
      schema.properties[key] ? completed(schema.properties[key], value?.[key]) : (value?.[key] ?? null),
    ]),
  );
}

export function operation(method, template) {
  const { requestBody, responses, parameters = [] } = description.paths[template][method.toLowerCase()];
  return {
    checkRequest(query, body) {
      const unknown = [...query.keys()].filter(
        (name) => !parameters.some((parameter) => resolved(parameter).name === name),
      );
      return [
        ...unknown.map((name) => `unknown parameter ${name}`),
        ...(jsonSchemaOf(requestBody) ? problemsWith(jsonSchemaOf(requestBody), body) : []),
      ];
    },
    reply(status, value) {
      if (!responses[status]) return { problems: [`${method} ${template} never answers ${status}`] };
      const schema = jsonSchemaOf(responses[status]);
      const body = schema && completed(schema, value);
      return { body, problems: schema ? problemsWith(schema, body) : [] };
    },
  };
}
