// Seeded schemas, edits to them and values for them. The pools are small, so that values land on the edges of constraints.
import fc from "fast-check";

const RULES = "x-kubernetes-validations";
const KEEPS_UNKNOWN = "x-kubernetes-preserve-unknown-fields";
const INT_OR_STRING = "x-kubernetes-int-or-string";
const EMBEDDED = "x-kubernetes-embedded-resource";

const INTEGERS = [-1, 0, 1, 2, 3, 4, 5, 10];
const NUMBERS = [...INTEGERS, 0.5, 1.5, -0.5, 2.25];
const TEXTS = ["", "a", "b", "ab", "abc", "A", "1", "a-b", "é", "a\n", "10.0.0.1", "https://a.io"];
const FORMATTED = {
  duration: ["1m", "60s", "1s"],
  byte: ["YQ==", "YWI=", "YWJj"],
  date: ["2020-01-01", "2021-01-01"],
  "date-time": ["2020-01-01T00:00:00Z", "2020-01-01T01:00:00+01:00", "2021-01-01T00:00:00Z"],
};
/** Each with the name that CEL gives it. */
const FIELDS = { a: "a", b: "b", c: "c", "d-e": "d__dash__e" };

const clean = (value) => JSON.parse(JSON.stringify(value));

/** `draw(n)` is a number below n. */
function dice(draw) {
  const pick = (...values) => values[draw(values.length)];
  const oneIn = (times) => draw(times) === 0;
  return {
    pick,
    oneIn,
    some: (values) => values.filter(() => oneIn(2)),
    times: (most, make) => Array.from({ length: draw(most + 1) }, make),
  };
}

/** Values from `make`, which takes dice. */
const rolled = (make) =>
  fc
    .infiniteStream(fc.noBias(fc.nat()), { noHistory: true })
    .map((numbers) => make(dice((bound) => numbers.next().value % bound)));

function kindOf(schema) {
  if (schema[INT_OR_STRING]) return "intOrString";
  return schema.additionalProperties ? "map" : (schema.type ?? "any");
}

/** A CEL test of the value at `it`. Many still compile when its type changes. */
function testOf(roll, schema, it, depth = 0) {
  const { pick } = roll;
  const item = `v${depth}`;
  const inner = (child, ref) => testOf(roll, child, ref, depth + 1);
  const fields = Object.keys(schema.properties ?? {}).filter((name) => name in FIELDS);
  const ofObject = () => {
    if (fields.length === 0) return `${it} == ${it}`;
    const [one, other] = [pick(...fields), pick(...fields)];
    const [left, right] = [one, other].map((name) => `${it}.${FIELDS[name]}`);
    const test = inner(schema.properties[one], left);
    return pick(
      `has(${left})`,
      `!has(${left})`,
      `has(${left}) != has(${right})`,
      `!has(${left}) || has(${right})`,
      `!has(${left}) || ${test}`,
      `!has(${left}) || ${test}`,
      test,
      `${left} == ${right}`,
      `${it}.?${FIELDS[one]}.hasValue()`,
    );
  };
  const ofMap = () =>
    pick(
      `'a' in ${it}`,
      `!('d-e' in ${it})`,
      `!has(${it}.d__dash__e)`,
      `${it}.all(${item}, ${item} != 'b')`,
      `size(${it}) < 2`,
      `${it}.all(${item}, ${inner(schema.additionalProperties, `${it}[${item}]`)})`,
    );
  const ofList = () =>
    pick(
      `size(${it}) > 0`,
      `${it}.${pick("all", "exists")}(${item}, ${inner(schema.items, item)})`,
      `${it}.all(${item}, ${it}.exists_one(y, ${item} == y))`,
      `size(${it}) < 2 || ${it} != [${it}[1], ${it}[0]]`,
    );
  const anyScalar = [`string(${it}) != '1'`, `size(string(${it})) < 3`, `type(${it}) != string`, `dyn(${it}) != 'a'`];
  const tests = {
    integer: () =>
      pick(
        ...anyScalar,
        `${it} > 0`,
        `${it} <= 5`,
        `${it} != 3`,
        `${it} % 2 == 0`,
        `${it} in [1, 2, 4]`,
        `${it} * 2 < 9`,
        `${it} / ${it} > 0`,
      ),
    number: () => pick(...anyScalar, `${it} > 0.5`, `${it} <= 2.0`, `${it} > 0`),
    string: () =>
      pick(
        ...anyScalar,
        `size(${it}) < 3`,
        `size(${it}) > 1`,
        ...(schema.format in FORMATTED
          ? []
          : [
              `${it} != ''`,
              `${it}.startsWith('a')`,
              `${it}.matches('^[a-z]+$')`,
              `${it} in ['a', 'b']`,
              `isURL(${it})`,
              `${it}.lowerAscii() == ${it}`,
            ]),
      ),
    boolean: () => pick(it, `!${it}`, ...anyScalar),
    intOrString: () => pick(...anyScalar, `${it} != 1`, `${it} > 0`, `type(${it}) == int ? ${it} > 0 : ${it} != 'a'`),
    array: ofList,
    map: ofMap,
    object: ofObject,
    any: () => "true",
  };
  return `(${tests[kindOf(schema)]()})`;
}

function ruleOf(roll, schema) {
  const { pick, oneIn } = roll;
  const test = (it) => testOf(roll, schema, it);
  if (!oneIn(3)) return { rule: test("self") };
  if (oneIn(4))
    return {
      rule: pick(`oldSelf.hasValue() || ${test("self")}`, "!oldSelf.hasValue() || self == oldSelf.value()"),
      optionalOldSelf: true,
    };
  const field = FIELDS[pick(...Object.keys(schema.properties ?? { a: 0 }))];
  const byKind = {
    integer: ["self >= oldSelf"],
    number: ["self >= oldSelf"],
    string: ["self >= oldSelf"],
    array: ["size(self) >= size(oldSelf)", "oldSelf.all(x, x in self)"],
    map: ["oldSelf.all(k, k in self)"],
    object: [
      `has(self.${field}) == has(oldSelf.${field})`,
      `!has(oldSelf.${field}) || self.${field} == oldSelf.${field}`,
    ],
  };
  return {
    rule: pick(
      "self == oldSelf",
      "self == oldSelf",
      `!${test("oldSelf")} || ${test("self")}`,
      ...(byKind[kindOf(schema)] ?? []),
    ),
  };
}

/** For each keyword that a schema could have, a way to make keywords that set it. */
function keywordsFor(roll, schema) {
  const { pick, some, times } = roll;
  const value = () => sampleOf(roll, { ...schema, enum: undefined, nullable: false }, false);
  const either = () => [{ required: ["a"] }, { required: ["b"] }];
  const numeric = (bounds) => ({
    minimum: () => pick(...bounds),
    maximum: () => pick(...bounds, ...bounds, 2 ** 31, 2 ** 63),
    exclusiveMinimum: () => true,
    exclusiveMaximum: () => true,
    not: () => pick({ enum: [2] }, { minimum: 4 }),
  });
  const textual = {
    minLength: () => pick(0, 1, 2),
    maxLength: () => pick(1, 2, 3, 30),
    pattern: () => pick("^a", "b$", "^[a-z]*$", "(?i)^A", "^.*$", "\\d", "^\\w{1,2}$", "\\bb"),
  };
  const counted = {
    minProperties: () => pick(1, 2),
    maxProperties: () => pick(1, 2, 8),
    "x-kubernetes-map-type": () => pick("atomic", "granular"),
  };
  const byKind = {
    integer: { ...numeric(INTEGERS), multipleOf: () => pick(1, 2, 3), format: () => pick("int32", "int64") },
    number: { ...numeric(NUMBERS), multipleOf: () => pick(0.5, 2) },
    string: { ...textual, format: () => pick("ipv4", "hostname", "uri", "unknown", ...Object.keys(FORMATTED)) },
    intOrString: { ...numeric(INTEGERS), ...textual },
    array: {
      minItems: () => pick(0, 1, 2),
      maxItems: () => pick(1, 2, 3),
      "x-kubernetes-list-type": () => (schema.items.required?.includes("a") ? "map" : pick("set", "atomic")),
    },
    map: counted,
    object: {
      ...counted,
      required: () => some(["a", "b"]),
      oneOf: either,
      anyOf: either,
      not: () => pick({ required: ["a"] }, { required: ["a", "c"] }, { maxProperties: 0 }),
      [KEEPS_UNKNOWN]: () => true,
      [EMBEDDED]: () => (roll.oneIn(3) ? true : undefined),
    },
  };
  return {
    ...byKind[kindOf(schema)],
    nullable: () => true,
    enum: () => [value(), ...times(4, value)],
    default: value,
    ...(kindOf(schema) !== "any" && { [RULES]: () => [ruleOf(roll, schema), ...times(1, () => ruleOf(roll, schema))] }),
  };
}

/** What the server demands beside a keyword. */
const completed = (schema) =>
  clean({ ...schema, "x-kubernetes-list-map-keys": schema["x-kubernetes-list-type"] === "map" ? ["a"] : undefined });

function scalarOf({ pick }) {
  const typed = ["integer", "integer", "number", "boolean"].map((type) => ({ type }));
  return pick(
    ...typed,
    ...Array(3).fill({ type: "string", maxLength: 30 }),
    { [INT_OR_STRING]: true, maxLength: 30 },
    { [KEEPS_UNKNOWN]: true },
  );
}

function schemaOf(roll, depth) {
  const inner = () => schemaOf(roll, depth - 1);
  const object = () => ({ type: "object", properties: { a: inner(), [roll.pick("b", "b", "b", "d-e")]: inner() } });
  const list = () => ({ type: "array", items: inner(), maxItems: 4 });
  const map = () => ({ type: "object", additionalProperties: inner(), maxProperties: 4 });
  const scalar = () => scalarOf(roll);
  let schema = (depth === 0 ? scalar : roll.pick(scalar, object, object, list, map))();
  for (const keyword of Object.keys(keywordsFor(roll, schema))) {
    const rarity = { [RULES]: 2, nullable: 6, default: 5 }[keyword] ?? 9;
    if (roll.oneIn(rarity)) schema = completed({ ...schema, [keyword]: keywordsFor(roll, schema)[keyword]() });
  }
  return schema;
}

/** The schema with one keyword, type or field changed, at any depth. */
function edited(roll, schema) {
  const { pick } = roll;
  const keywords = keywordsFor(roll, schema);
  const names = Object.keys(keywords);
  const set = (keyword) => () => ({ ...schema, [keyword]: keywords[keyword]() });
  const withField = (name, child) => ({ ...schema, properties: { ...schema.properties, [name]: child } });
  const fields = Object.keys(schema.properties ?? {});
  const retyped = {
    object: () => ({ ...schema, properties: undefined, additionalProperties: schema.properties?.a ?? scalarOf(roll) }),
    map: () => ({
      ...schema,
      additionalProperties: undefined,
      properties: { a: schema.additionalProperties },
      [KEEPS_UNKNOWN]: pick(true, undefined),
    }),
    array: () => ({ ...schema, items: scalarOf(roll) }),
  }[kindOf(schema)];
  const edits = [
    set(pick(...names)),
    set(pick(...names)),
    set(pick("nullable", "default", pick(...names))),
    () => ({ ...schema, [pick(...names.filter((name) => name in schema), pick(...names))]: undefined }),
    retyped ??
      (() => ({
        ...schema,
        type: undefined,
        format: undefined,
        [INT_OR_STRING]: undefined,
        [KEEPS_UNKNOWN]: undefined,
        ...scalarOf(roll),
      })),
    ...["items", "additionalProperties"].flatMap((key) =>
      Array(schema[key] ? 6 : 0).fill(() => ({ ...schema, [key]: edited(roll, schema[key]) })),
    ),
    ...fields.flatMap((name) => Array(3).fill(() => withField(name, edited(roll, schema.properties[name])))),
    ...(fields.length > 0
      ? [() => withField("c", schemaOf(roll, 0)), () => withField("b", pick(undefined, schemaOf(roll, 0)))]
      : []),
  ];
  return completed(pick(...edits)());
}

/** A value of the schema's type. With `strays`, also nulls and unknown fields anywhere. */
function sampleOf(roll, schema, strays) {
  const { pick, oneIn, times } = roll;
  if ((strays || schema.nullable) && oneIn(8)) return null;
  if (schema.enum && !oneIn(8)) return pick(...schema.enum);
  const inner = (child) => sampleOf(roll, child, strays);
  const edges = [schema.minimum, schema.maximum].filter((limit) => Math.abs(limit) < 2 ** 53);
  const integer = () =>
    pick(...INTEGERS, ...edges.filter(Number.isInteger).flatMap((limit) => [limit, limit + 1, limit - 1]));
  const text = () => pick(...(FORMATTED[schema.format] ?? [...TEXTS, ...FORMATTED.duration, ...FORMATTED.byte]));
  const anything = () => pick(1, 1.5, "a", "", true, {}, [], { a: 1 }, { a: null }, [1]);
  const object = () => ({
    ...(schema[EMBEDDED] && { apiVersion: "v1", kind: "Pod" }),
    ...Object.fromEntries(
      Object.entries(schema.properties ?? {})
        .filter(([name]) => !oneIn(schema.required?.includes(name) ? 10 : 3))
        .map(([name, child]) => [name, inner(child)]),
    ),
    ...((strays || schema[KEEPS_UNKNOWN]) && oneIn(4) && { [pick("c", "z")]: anything() }),
  });
  return {
    integer,
    number: () => pick(...NUMBERS, ...edges),
    string: text,
    boolean: () => oneIn(2),
    intOrString: pick(integer, text),
    any: anything,
    array: () => times(3, () => inner(schema.items)),
    map: () => Object.fromEntries(times(3, () => [pick(...Object.keys(FIELDS)), inner(schema.additionalProperties)])),
    object,
  }[kindOf(schema)]();
}

/** A base, and a head that differs from it in one or two places. */
export const schemaPairs = rolled((roll) => {
  const base = schemaOf(roll, roll.pick(1, 1, 2));
  const changed = (schema) => {
    const head = edited(roll, schema);
    return JSON.stringify(head) === JSON.stringify(base) ? changed(schema) : head;
  };
  const head = roll.oneIn(4) ? changed(changed(base)) : changed(base);
  return roll.oneIn(3) ? [head, base] : [base, head];
});

/** A field that the base dropped and the head declares is a new field, whatever an old manifest had under its name. */
function withoutNewFields(value, base, head) {
  if (typeof value !== "object" || value === null || !base || !head) return value;
  if (Array.isArray(value)) return value.map((item) => withoutNewFields(item, base.items, head.items));
  const child = (schema, name) => schema.properties?.[name] ?? schema.additionalProperties;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([name]) => child(base, name) || base[KEEPS_UNKNOWN] || !child(head, name))
      .map(([name, item]) => [name, withoutNewFields(item, child(base, name), child(head, name))]),
  );
}

/** Values for the base, with nulls, empties, unknown fields and the numbers around its limits. */
export const valuesFor = (base, head) =>
  rolled((roll) => clean(withoutNewFields(sampleOf(roll, base, roll.oneIn(2)), base, head)));
