import { expect, test } from "vitest";
import { checkRules, rulesIn } from "../../src/checks/crd/installable/cel.ts";
import { schemaOf } from "../../src/schema/schema.ts";
import { validate } from "../../src/schema/validate.ts";
import { compare, crdOf, crdWith, FILE, version, yaml } from "../support/manifests.ts";
import { COSTED, INSTALLS, OUTCOMES } from "../support/server-facts.ts";
import { useCluster } from "./cluster.ts";

const cluster = useCluster();
const text = "{type: string, maxLength: 60}";
const FIELDS = yaml(`{type: object, properties: {
  s: ${text}, t: ${text}, i: {type: integer}, d: {type: number}, b: {type: boolean}, either: {x-kubernetes-int-or-string: true, maxLength: 9},
  namespace: ${text}, log-level: ${text}, when: {type: string, format: date-time}, span: {type: string, format: duration},
  names: {type: array, maxItems: 9, items: ${text}}, labels: {type: object, maxProperties: 9, additionalProperties: ${text}},
  ports: {type: array, maxItems: 9, items: {type: object, properties: {name: ${text}, port: {type: integer}}}},
  free: {x-kubernetes-preserve-unknown-fields: true}}}`);
const ruled = (rule) => ({ ...FIELDS, "x-kubernetes-validations": [{ rule, message: "no" }] });

const TEXTS = [
  "",
  "a",
  "Ab-c",
  "a.b/c",
  "é",
  " a ",
  "1",
  "-1.5",
  "90m",
  "1Gi",
  "1e3",
  "1.2.3",
  "v1.2",
  "10.0.0.1",
  "010.0.0.1",
  "::1",
  "10.0.0.1/8",
  "https://a.io:1/p?q=1",
  "http://a b",
  "/p",
  "a:b",
  "a@b.c",
];

const RULES = [
  ...[
    "isURL(self.s)",
    "url(self.s).getHostname() == 'a.io'",
    "url(self.s).getPort() != ''",
    "'q' in url(self.s).getQuery()",
    "isIP(self.s)",
    "ip(self.s).isLoopback()",
  ],
  ...[
    "isCIDR(self.s)",
    "cidr(self.s) == cidr(self.s).masked()",
    "cidr('10.0.0.0/8').containsIP(self.s)",
    "isQuantity(self.s)",
    "quantity(self.s).isGreaterThan(quantity('1k'))",
  ],
  ...[
    "isSemver(self.s)",
    "isSemver(self.s, true)",
    "semver(self.s).minor() == 2",
    "!format.qualifiedName().validate(self.s).hasValue()",
    "duration(self.s) > duration('1h')",
  ],
  ...[
    "int(self.s) > 0",
    "double(self.s) < 0.0",
    "size(self.s) == 1",
    "self.s.trim().upperAscii() == 'A'",
    "self.s.split('.').size() > 1",
    "self.s.replace('a', 'bb').contains('bb')",
  ],
  ...[
    "self.s.indexOf('b') == 1",
    "self.s.substring(1) == 'b-c'",
    "self.s.find('[0-9]+') == '1'",
    "self.s.findAll('[a-z]').size() > 1",
    "self.s.matches('^\\\\pL+$')",
    "self.s < 'b'",
  ],
  ...[
    "self.s + self.t == 'aa'",
    "self.t.startsWith(self.s)",
    "self.s in self.names",
    "self.s in self.labels",
    "self.labels[?self.s].orValue('') == 'b'",
    "self.?namespace.orValue(self.s) == 'a'",
  ],
  ...[
    "self.names.all(x, x != self.s)",
    "self.names.map(x, x + 'b').exists(x, x == 'ab')",
    "self.names.filter(x, x == self.s).size() == 1",
    "self.names.join('-') == self.s",
    "self.names.isSorted()",
  ],
  ...[
    "self.labels.all(k, v, v != self.s)",
    "self.ports.all(a, self.ports.exists_one(b, a.name == b.name))",
    "self.ports.map(p, p.port).sum() > 2",
    "sets.contains(self.names, [self.s])",
  ],
  ...[
    "self.i / 0 == 1 || self.s == 'a'",
    "self.d > self.i",
    "type(self.either) == int",
    "has(self.log__dash__level) || .self.s == 'a'",
    "self.when + self.span > timestamp('2020-01-01T00:30:00Z')",
  ],
  ...["self.b ? self.s == 'a' : self.t == 'a'", "self.ports[0].name == self.s"],
];
const OTHERS = {
  t: "a",
  i: 1,
  d: 1.5,
  b: true,
  either: 3,
  when: "2020-01-01T00:00:00Z",
  span: "1h",
  names: ["a", "1"],
  labels: { a: "b" },
  ports: [
    { name: "a", port: 1 },
    { name: "b", port: 2 },
  ],
};

async function expectSameOutcomes(schema, values) {
  const { write } = await cluster.install(crdWith(schema));
  for (const size of values) {
    const { stored, message } = await write({
      object: { apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "a" }, spec: { size } },
    });
    expect
      .soft(validate(schemaOf(schema), size).length === 0, `${JSON.stringify(size.s ?? size)}: ${message}`)
      .toBe(Boolean(stored));
  }
}

test.each(RULES)("%s evaluates as on the server", (rule) =>
  expectSameOutcomes(
    ruled(rule),
    TEXTS.map((s) => ({ ...OTHERS, s })),
  ),
);

const FORMATS =
  "uri email hostname ipv4 ipv6 cidr mac uuid uuid4 byte date date-time duration hexcolor bsonobjectid password k8s-short-name".split(
    " ",
  );
const FORMATTED = [
  ...TEXTS,
  "YQ==",
  "YQ",
  "2020-02-30",
  "2020-02-03",
  "2020-01-01T00:00:00.5+01:00",
  "1 day",
  "3d",
  "#abc",
  "a-b.com",
  "a_b",
  "00:00:5e:00:53:01",
  "a".repeat(32),
];

test.each(FORMATS)("the format %s takes what the server takes", (format) =>
  expectSameOutcomes({ type: "string", format }, FORMATTED),
);

const READINGS = [
  "self.a == self.a",
  "self.a != self.b",
  "has(self.a)",
  "self.?a.hasValue()",
  "type(self.a) != int",
  "[self.a].size() == 1",
  "self == self",
  "self != self",
];

test.each(
  ["duration", "date", "date-time", "byte", "uuid"].flatMap((format) => READINGS.map((rule) => [rule, format])),
)("%s reads a list or an odd text under the format %s as the server does", (rule, format) =>
  expectSameOutcomes(
    {
      type: "object",
      properties: { a: { type: "string", format }, b: { type: "string", format } },
      "x-kubernetes-validations": [{ rule }],
    },
    [[], [1], ...FORMATTED.slice(TEXTS.length), "2020-01-01t00:00:00z"].map((a) => ({ a, b: a })),
  ),
);

test.each(["self == duration('24h')", "self > duration('24h')", "self < duration('0s')"])(
  "%s reads a duration in words as the server does",
  (rule) =>
    expectSameOutcomes({ type: "string", format: "duration", "x-kubernetes-validations": [{ rule }] }, [
      "1 day",
      "1d",
      "-1d",
      "0.1d",
      "1.5d",
      "23 Hours, 60 min",
      "1wk",
      "24hr",
      "1 year 1 DAY",
      "86400 secs",
      "-24h",
      "99999w",
    ]),
);

test.each([...RULES.map((rule) => [rule, ruled(rule)]), ...COSTED])(
  "%s costs what the server estimates",
  async (_rule, items) => {
    // The server only names the cost of a rule that is over the budget, so repeat it until it is.
    const costIn = (maxItems) => checkRules(rulesIn(schemaOf({ type: "array", maxItems, items }))[0]).costs[0].cost;
    const maxItems = Math.ceil(11_000_000 / costIn(1));
    const factor = /rule cost exceeds budget by factor of ([\d.]+)x/.exec(
      await cluster.refusalOf(crdWith({ type: "array", maxItems, items })),
    )?.[1];
    expect(Number(factor)).toBeCloseTo(costIn(maxItems) / 10_000_000, 3);
  },
);

async function expectSameRefusal(crd) {
  const [refusal, { verdict, findings }] = [await cluster.refusalOf(crd), await compare({}, { [FILE]: crd })];
  expect(verdict === "blocker", refusal ?? findings[0].message).toBe(refusal !== undefined);
}

test.each([
  ...[
    "self.missing == 1",
    "has(self.free)",
    "self.i == 1.0",
    "self.i < 1.0",
    "self.s == null",
    "self.ports[0] != null",
    "self.i",
    "self.s.size",
    "[1, 'a'].size() > 0",
    "nothing(self)",
    "other == 1",
  ],
  ...[
    "self.s.matches('(')",
    "duration('1x') > self.span",
    "self.when == 'a'",
    "self.names.all(x, x)",
    "self.names['a'] == 'a'",
    "self.either == 1 || self.either == 'a'",
    "self.b ? 1 : 'a'",
  ],
  ...[
    "self.__namespace__ == self.namespace",
    "self.s.format([1, 'a']) == ''",
    "self.?s == optional.of('a')",
    "self.?s.optMap(x, x + 'a').hasValue()",
    "has(self.names[0])",
    "self.s.reverse() == 'a'",
  ],
  ...[
    "self.names.first().hasValue()",
    "self.labels.a == 'a'",
    "self.i + self.d > 0",
    "string(self.i) == self.s",
    "self.names.exists(x, string(self.i).contains(x))",
    "size(self) > 0",
    "[?self.?s].size() == 1",
  ],
])("%s compiles only if it does on the server", (rule) => expectSameRefusal(crdWith(ruled(rule))));

test.each([
  "{type: object, anyOf: [{properties: {a: {minimum: 1}}}]}",
  "{type: object, anyOf: [{type: object}]}",
  "{type: object, anyOf: [{description: a}]}",
  "{type: object, additionalProperties: false}",
  "{type: object, properties: {a: {type: string}}, additionalProperties: true}",
  "{type: object, properties: {a: {type: string}}, additionalProperties: false}",
  "{type: object, required: [missing]}",
  "{type: object, default: {a: 1}}",
  "{type: object, default: {a: null}}",
  ...["size(self) > 0", "self[0] != 1"].map(
    (rule) =>
      `{type: array, items: {x-kubernetes-int-or-string: true}, default: [true], x-kubernetes-validations: [{rule: "${rule}"}]}`,
  ),
  "{x-kubernetes-int-or-string: true, default: true, x-kubernetes-validations: [{rule: self != 1}]}",
  "{type: object, default: {}, required: [a], properties: {a: {type: integer, default: 1}}}",
  "{type: object, additionalProperties: {type: integer, default: a}}",
  "{type: object, x-kubernetes-embedded-resource: true}",
  "{type: object, x-kubernetes-preserve-unknown-fields: false}",
  "{type: string, x-kubernetes-int-or-string: true}",
  "{x-kubernetes-int-or-string: true, allOf: [{anyOf: [{type: integer}, {type: string}]}]}",
  "{x-kubernetes-int-or-string: true, anyOf: [{type: string}, {type: integer}]}",
  "{type: array, items: {type: string}, uniqueItems: true}",
  "{type: array, items: {type: object}, x-kubernetes-list-type: set}",
  "{type: array, items: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}, maxItems: 1}",
  "{type: array, items: {type: string, x-kubernetes-validations: [{rule: \"self.matches('^[a-z]+$')\"}]}}",
  "{type: integer, default: 0, x-kubernetes-validations: [{rule: self > 0}]}",
  "{type: integer, x-kubernetes-validations: [{rule: self > 0, messageExpression: \"'is ' + string(self)\"}]}",
  "{type: integer, x-kubernetes-validations: [{rule: self > 0, fieldPath: .a}]}",
  "{type: integer, x-kubernetes-validations: [{rule: self > 0, optionalOldSelf: false}]}",
  "{type: string, x-kubernetes-validations: [{rule: \"self == 'a' ||\\nself == 'b'\", messageExpression: \"'no'\"}]}",
  "{type: string, maxLength: '3'}",
  "{type: string, minLength: 5, maxLength: 3}",
  "{type: string, enum: [1]}",
  "{type: 'null'}",
])("the schema %s installs only if it does on the server", (field) => expectSameRefusal(crdWith(field)));

test.each([
  "{properties: {metadata: {type: object, description: a}}}",
  "{properties: {metadata: {type: object, properties: {labels: {type: object}}}}}",
  "{anyOf: [{properties: {a: {minimum: 1}}}]}",
  "{additionalProperties: {type: string}}",
  "{x-kubernetes-validations: [{rule: \"self.metadata.name == 'a' && self.kind != ''\"}]}",
  "{x-kubernetes-validations: [{rule: \"self.metadata.namespace == 'a'\"}]}",
  "{properties: {metadata: {type: object}}, x-kubernetes-validations: [{rule: \"self.metadata.name.matches('^a')\"}]}",
])("the top-level schema %s installs only if it does on the server", (top) =>
  expectSameRefusal(crdOf([version("v1", "{}", { schema: { openAPIV3Schema: { type: "object", ...yaml(top) } } })])),
);

test.each(OUTCOMES)("the server, under %j, takes %j and refuses %j", (field, taken, refused) =>
  expectSameOutcomes(field, [...taken, ...refused]),
);

test.each(INSTALLS.map(([name, crd, reason]) => ({ name, crd, reason })))(
  "on the server: $name",
  async ({ crd, reason }) => expect((await cluster.refusalOf(crd)) !== undefined).toBe(reason !== undefined),
);
