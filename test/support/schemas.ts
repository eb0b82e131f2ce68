// Seeded schemas, edits to them and values for them. The pools are small, so that values land on the edges of constraints.
import fc from "fast-check";

const pick = (...values) => fc.constantFrom(...values);
const some = (model) =>
  fc.record(
    Object.fromEntries(
      Object.entries(model).map(([key, value]) => [
        key,
        fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, value),
      ]),
    ),
  );
const rules = (...sources) =>
  fc.uniqueArray(pick(...sources), { minLength: 1, maxLength: 2 }).map((chosen) => chosen.map((rule) => ({ rule })));

const INTEGERS = [-1, 0, 1, 2, 3, 4, 5, 6, 10];
const NUMBERS = [...INTEGERS, 0.5, 1.5, -0.5, 2.25];
const TEXTS = [
  "",
  "a",
  "b",
  "ab",
  "abc",
  "A",
  "1",
  "a1",
  "a-b",
  "a.b",
  "é",
  "a\n",
  "1s",
  "10.0.0.1",
  "YQ==",
  "2020-01-01",
  "https://a.io",
];

const numeric = (bounds) => ({
  minimum: pick(...bounds),
  maximum: pick(...bounds),
  exclusiveMinimum: fc.boolean(),
  exclusiveMaximum: fc.boolean(),
});
const KEYWORDS = {
  integer: {
    ...numeric(INTEGERS),
    multipleOf: pick(1, 2, 3),
    enum: fc.subarray(INTEGERS, { minLength: 1 }),
    default: pick(1, 2),
    not: pick({ enum: [2] }, { minimum: 4 }),
    "x-kubernetes-validations": rules(
      "self > 0",
      "self <= 5",
      "self != 3",
      "self % 2 == 0",
      "self in [1, 2, 4]",
      "self * 2 < 9",
    ),
  },
  number: {
    ...numeric(NUMBERS),
    multipleOf: pick(0.5, 2),
    "x-kubernetes-validations": rules("self > 0.5", "self <= 2.0"),
  },
  string: {
    minLength: pick(0, 1, 2),
    maxLength: pick(1, 2, 3, 20),
    pattern: pick("^a", "b$", "^[a-z]*$", "(?i)^A", "^.*$", "\\d", "^\\w{1,2}$", "\\bb"),
    enum: fc.subarray(TEXTS, { minLength: 1 }),
    format: pick("ipv4", "hostname", "uri", "unknown"),
    default: pick("a", "ab"),
    "x-kubernetes-validations": rules(
      "self != ''",
      "size(self) < 3",
      "self.startsWith('a')",
      "self.matches('^[a-z]+$')",
      "self in ['a', 'b']",
      "isURL(self)",
      "self.lowerAscii() == self",
    ),
  },
  boolean: { default: fc.boolean(), enum: pick([true], [true, false]) },
  array: {
    minItems: pick(0, 1, 2),
    maxItems: pick(1, 2, 3),
    "x-kubernetes-list-type": pick("set", "atomic"),
    "x-kubernetes-validations": rules(
      "size(self) > 0",
      "self.all(x, x != 'a')",
      "self.exists(x, x == 1)",
      "self.all(x, self.exists_one(y, x == y))",
    ),
  },
  map: {
    minProperties: pick(1, 2),
    maxProperties: pick(1, 2),
    "x-kubernetes-validations": rules("'a' in self", "self.all(k, k != 'b')", "size(self) < 2"),
  },
  object: {
    required: fc.subarray(["a", "b"]),
    minProperties: pick(1, 2),
    maxProperties: pick(1, 2),
    oneOf: pick([{ required: ["a"] }, { required: ["b"] }]),
    anyOf: pick([{ required: ["a"] }, { required: ["b"] }]),
    "x-kubernetes-preserve-unknown-fields": pick(true),
    "x-kubernetes-validations": rules(
      "has(self.a)",
      "has(self.a) != has(self.b)",
      "!has(self.a) || has(self.b)",
      "!has(self.c) || has(self.a)",
      "self.?a.orValue(1) > 0",
      "self.a <= self.b",
      "!has(self.a) || self.a == 'a'",
    ),
  },
};

const clean = (value) => JSON.parse(JSON.stringify(value));
const own = (kind) => some({ ...KEYWORDS[kind], nullable: pick(true) });

export function schemas(depth = 2) {
  const scalar = pick("integer", "integer", "string", "string", "number", "boolean").chain((type) =>
    own(type).map((keywords) => ({ type, ...keywords })),
  );
  if (depth === 0)
    return fc.oneof({ arbitrary: scalar, weight: 9 }, fc.constant({ "x-kubernetes-int-or-string": true })).map(clean);
  const inner = schemas(depth - 1);
  const object = fc
    .tuple(own("object"), inner, inner)
    .map(([keywords, a, b]) => ({ type: "object", properties: { a, b }, ...keywords }));
  return fc
    .oneof(
      scalar,
      { arbitrary: object, weight: 2 },
      fc
        .tuple(own("array"), inner)
        .map(([keywords, items]) => ({ type: "array", items, maxItems: 8, ...clean(keywords) })),
      fc.tuple(own("map"), inner).map(([keywords, values]) => ({
        type: "object",
        additionalProperties: values,
        maxProperties: 8,
        ...clean(keywords),
      })),
    )
    .map(clean);
}

/** The schema with one keyword, field or child changed. */
export function edits(schema) {
  const kind = schema.additionalProperties ? "map" : schema.type;
  const keywords = Object.entries({ ...KEYWORDS[kind], nullable: pick(true) });
  const options = [
    pick(...keywords).chain(([keyword, values]) => values.map((value) => ({ ...schema, [keyword]: value }))),
  ];
  const present = keywords.map(([keyword]) => keyword).filter((keyword) => keyword in schema);
  if (present.length > 0) options.push(pick(...present).map((keyword) => ({ ...schema, [keyword]: undefined })));
  for (const key of ["items", "additionalProperties"])
    if (schema[key]) options.push(edits(schema[key]).map((child) => ({ ...schema, [key]: child })));
  if (schema.properties) {
    const withField = (name) => (child) => ({ ...schema, properties: { ...schema.properties, [name]: child } });
    options.push(
      edits(schema.properties.a).map(withField("a")),
      schemas(0).map(withField("c")),
      fc.option(schemas(0), { nil: undefined }).map(withField("b")),
    );
  }
  return fc.oneof(...options).map(clean);
}

export const schemaPairs = schemas().chain((base) => edits(base).map((head) => [base, head]));

/** Values of the schema's types, with only the fields that it declares or keeps. */
export function valuesFor(schema) {
  const fields = (model) => fc.record(model, { requiredKeys: [] });
  const inner = schema.items ?? schema.additionalProperties;
  const typed = schema.enum
    ? pick(...schema.enum, ...schema.enum, TEXTS[1])
    : schema.items
      ? fc.array(valuesFor(inner), { maxLength: 3 })
      : inner
        ? fields({ a: valuesFor(inner), b: valuesFor(inner), c: valuesFor(inner) })
        : schema.properties
          ? fields({
              a: valuesFor(schema.properties.a),
              b: valuesFor(schema.properties.b),
              ...(schema["x-kubernetes-preserve-unknown-fields"] && { c: pick(1, "a") }),
            })
          : pick(
              ...({ integer: INTEGERS, number: NUMBERS, string: TEXTS, boolean: [true, false] }[schema.type] ?? [
                1,
                "a",
              ]),
            );
  return (schema.nullable ? fc.oneof({ arbitrary: typed, weight: 8 }, fc.constant(null)) : typed).map(clean);
}
