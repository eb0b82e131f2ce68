// What the API server does. The unit tests hold upgate to these tables, and the oracle tests the tables to a real server.

import { crdOf, crdWith, version, yaml } from "./manifests.ts";

export const ruledBy = (schema, rule, more = {}) => ({
  ...yaml(schema),
  "x-kubernetes-validations": [{ rule, ...more }],
});

const TEXT = "{type: string, maxLength: 40}";
const formatted = (format) => `{type: string, maxLength: 40, format: ${format}}`;
const NAMES = `{type: array, maxItems: 5, items: ${TEXT}}`;
const PAIRS = "{type: array, maxItems: 2, items: {type: object, properties: {a: {type: integer, nullable: true}}}}";

/** A schema, values that it takes, and values that it refuses. */
export const OUTCOMES = [
  [{ type: "string", format: "ipv4" }, ["1.2.3.4"], ["1.2.3.4.5"]],
  [{ type: "string", format: "duration" }, ["1 week"], ["1 aweek"]],
  [{ "x-kubernetes-int-or-string": true, "x-kubernetes-validations": [{ rule: "self <= 5" }] }, [5], [6, "a"]],
  [
    ruledBy(TEXT, "quantity(self).isGreaterThan(quantity('1k'))"),
    ["1001", "1Ki", "2e3", "1e+10"],
    ["1k", "1e-2", "1e", "k1"],
  ],
  [ruledBy(TEXT, "quantity(self).isLessThan(quantity('1'))"), ["999m", "-1", "1e-2", "5e-10"], ["1", "1000m"]],
  [ruledBy(TEXT, "quantity(self).add(1).compareTo(quantity('3').sub(1)) == 0"), ["1", "1000m"], ["2"]],
  [ruledBy(TEXT, "semver(self).isGreaterThan(semver('1.2.3'))"), ["1.10.0"], ["1.2.3", "1.2.3-rc.1", "v2"]],
  [ruledBy(TEXT, "cidr(self) == cidr('10.0.0.0/8')"), ["10.0.0.0/8"], ["10.0.0.0/9", "10.0.0.1/8", "10.0.0.0"]],
  [ruledBy(TEXT, "string(cidr(self).masked()) == '10.0.0.0/8'"), ["10.1.2.3/8"], ["11.0.0.0/8"]],
  [ruledBy(TEXT, "url(self).getHost() == 'a.io:1'"), ["https://a.io:1/p"], ["https://a.io/p", "a b"]],
  [ruledBy(TEXT, "!(self == 'a')"), ["b"], ["a"]],
  [ruledBy(TEXT, "double(self) > 1.0"), ["1.5", "2e1", "+2"], ["1", ".5", "a"]],
  [ruledBy(TEXT, "duration(self) + duration('1h') == duration('90m')"), ["30m", "0.5h"], ["1h", "30"]],
  [
    ruledBy(TEXT, "timestamp(self) - timestamp('2020-01-01T00:00:00Z') == duration('1h')"),
    ["2020-01-01T01:00:00Z", "2020-01-01T02:00:00+01:00", "2020-01-01T01:00:00.000Z"],
    ["2020-01-01T00:00:00Z", "2020-01-01T01:00:00", "2020-01-01"],
  ],
  [ruledBy(formatted("duration"), "self == duration('168h')"), ["1w", "1 wk", "1 week", "7 days"], ["1 dow", "6d"]],
  [ruledBy(formatted("duration"), "self == duration('1ms')"), ["1000 us", "1000 micros", "1 ms"], ["1000 ms"]],
  [ruledBy(formatted("byte"), "size(self) == 3"), ["YWJj"], ["YQ=="]],
  [ruledBy(formatted("date"), "self > timestamp('2020-01-01T00:00:00Z')"), ["2020-01-02"], ["2020-01-01"]],
  [
    ruledBy(`{type: object, properties: {a: ${formatted("date-time")}}}`, "has(self.a)"),
    [{ a: "2020-01-01T00:00:00Z" }],
    [{}],
  ],
  [ruledBy("{x-kubernetes-int-or-string: true, maxLength: 5}", "self < 5"), [4], [5, "a"]],
  [ruledBy(NAMES, "self.all(i, name, i < 1 || name == 'b')"), [["a", "b"]], [["a", "a"]]],
  [ruledBy(NAMES, "self.map(name, name + 'b') == ['ab']"), [["a"]], [["b"]]],
  [ruledBy(NAMES, "self.map(name, name != 'b', name + 'b') == ['ab']"), [["a", "b"]], [["b"]]],
  [
    ruledBy(PAIRS, "self[0] == self[1]"),
    [
      [{ a: 1 }, { a: 1 }],
      [{ a: null }, { a: null }],
      [{}, {}],
    ],
    [
      [{ a: 1 }, { a: 2 }],
      [{ a: 1 }, {}],
    ],
  ],
  [yaml("{type: string, format: ipv4}"), ["10.0.0.1"], ["10.0.0.256", "10.0.0.1.", "10.0.0.1.2", "10.0.1"]],
  [yaml("{type: string, format: ipv6}"), ["::1"], ["fe80::1%eth0", "1:2", "10.0.0.1"]],
  [yaml("{type: string, format: cidr}"), ["10.0.0.0/32", "::/128"], ["10.0.0.0/33", "10.0.0.0"]],
  [yaml("{type: number, multipleOf: 0.1}"), [0.5, 0.3], [0.25]],
  [yaml("{type: integer, multipleOf: 3}"), [0, -6], [4]],
  [yaml("{type: number, minimum: 1, exclusiveMinimum: true}"), [1.5], [1]],
];

const withVersion = (more) => crdOf([version("v1", "{type: object}", yaml(more))]);
const scaled = (path) =>
  withVersion(`{subresources: {scale: {specReplicasPath: ${path}, statusReplicasPath: .status.a}}}`);
const pointingAt = (fieldPath) =>
  crdWith(ruledBy("{type: object, properties: {a: {type: integer}}}", "has(self.a)", { fieldPath }));
const topped = (more) =>
  withVersion(`{subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, ${more}}}}`);
const COSTLY = ruledBy("{type: string, maxLength: 1000}", "self.matches('^[a-z]+$')");
const costlyFields = (count) =>
  crdWith({
    type: "object",
    properties: Object.fromEntries(
      Array.from({ length: count }, (_, index) => [`f${index}`, { type: "array", maxItems: 10_000, items: COSTLY }]),
    ),
  });

/** A CRD, and words of the reason if it is refused. */
export const INSTALLS = [
  ["a rule's fieldPath names a field", pointingAt(".a")],
  ["a rule's fieldPath names none", pointingAt(".b"), "fieldPath"],
  ["a rule gives a number", crdWith(ruledBy("{type: integer}", "self + 1")), "not bool"],
  ["map() filters by a text", crdWith(ruledBy(NAMES, "self.map(name, name, name) == []")), "needs a condition"],
  ["a loop's index is compared with a text", crdWith(ruledBy(NAMES, "self.all(i, name, i == 'a')")), "int"],
  ["a costly rule is in a small map", crdWith({ type: "object", maxProperties: 9, additionalProperties: COSTLY })],
  ["a costly rule is in a map of any size", crdWith({ type: "object", additionalProperties: COSTLY }), "cost"],
  ["some rules are each within their budget", costlyFields(10)],
  ["many rules are each within their budget", costlyFields(14), "cost"],
  ["the scale's replicas lie in spec", scaled(".spec.a")],
  ["the scale's replicas lie elsewhere", scaled(".status.b"), "specReplicasPath under .spec"],
  [
    "an int-or-string is spelt out in allOf",
    crdWith("{x-kubernetes-int-or-string: true, allOf: [{anyOf: [{type: integer}, {type: string}]}]}"),
  ],
  ["a branch has a type", crdWith("{type: string, allOf: [{type: string}]}"), "type inside allOf"],
  ["a branch has an unknown type", crdWith("{type: string, allOf: [{type: text}]}"), "unknown type"],
  ["the top has a description beside a status", topped("description: A widget.")],
  ["the top has a count beside a status", topped("minProperties: 1"), "minProperties at the top"],
];

const RULED_FIELDS = `{type: object, properties: {s: ${TEXT}, i: {type: integer}, names: ${NAMES}}}`;

/** A rule, and the schema that its cost is estimated in. */
export const COSTED = [
  "self.s < 'abcdefghijklmnopqrstuvwxyz'",
  "self.s + self.s == 'a'",
  "self.i in [1, 2, 3]",
  "self.s in {'a': 1}",
  "self.names[0].contains('abc')",
  "self.names.all(name, name.startsWith(self.s))",
].map((rule) => [rule, ruledBy(RULED_FIELDS, rule)]);
