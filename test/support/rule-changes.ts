// Changes to a field whose verdict takes reasoning. The oracle tests replay every witness.
const ruled = (schema, ...rules) =>
  `{${schema}, x-kubernetes-validations: ${JSON.stringify(rules.map((rule) => (typeof rule === "string" ? { rule } : rule)))}}`;
const INT = "type: integer";
const TEXT = "type: string, maxLength: 40";
const object = (fields, more = "") => `type: object, properties: {${fields}}${more}`;
const RANGE = object("min: {type: integer}, max: {type: integer}", ", required: [min, max]");
const SOURCE = object(`git: {${TEXT}}, oci: {${TEXT}}`);
const WIDER_SOURCE = object(`git: {${TEXT}}, oci: {${TEXT}}, s3: {${TEXT}}`);
const NAMES = `type: array, maxItems: 5, items: {${TEXT}}`;
const port = (more = "") =>
  `type: array, maxItems: 5, items: {${object(`name: {${TEXT}}, port: {${INT}}${more}`, ", required: [name, port]")}}`;
const keyed = (...keys) => `${port()}, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [${keys}]`;
const LABELS = `type: object, maxProperties: 5, additionalProperties: {${TEXT}}`;
const UNIQUE = "self.all(a, self.exists_one(b, a.name == b.name))";

export const RULE_CHANGES = [
  ["a strict order is relaxed", ruled(RANGE, "self.min < self.max"), ruled(RANGE, "self.max >= self.min"), "clean"],
  ["an order is made strict", ruled(RANGE, "self.min <= self.max"), ruled(RANGE, "self.min < self.max"), "breaking"],
  [
    "a sum's limit is raised",
    ruled(RANGE, "self.min + self.max <= 10"),
    ruled(RANGE, "self.min + self.max < 20"),
    "clean",
  ],
  [
    "a sum's limit is lowered",
    ruled(RANGE, "self.min + self.max <= 20"),
    ruled(RANGE, "self.min + self.max <= 10"),
    "breaking",
  ],
  [
    "a rule moves from a field to its parent",
    `{${object(`a: ${ruled(TEXT, "isURL(self)")}`)}}`,
    ruled(object(`a: {${TEXT}}`), "!has(self.a) || isURL(self.a)"),
    "clean",
  ],
  [
    "a moved rule reads an absent field",
    `{${object(`a: {${INT}, minimum: 1}`)}}`,
    ruled(object(`a: {${INT}}`), "self.a >= 1"),
    "breaking",
  ],
  [
    "a parent's rule becomes a keyword",
    ruled(object(`a: {${INT}}`), "!has(self.a) || self.a >= 1"),
    `{${object(`a: {${INT}, minimum: 1}`)}}`,
    "clean",
  ],
  ["has becomes required", ruled(SOURCE, "has(self.git)"), `{${SOURCE}, required: [git]}`, "clean"],
  [
    "oneOf becomes CEL",
    `{${SOURCE}, oneOf: [{required: [git]}, {required: [oci]}]}`,
    ruled(SOURCE, "has(self.git) != has(self.oci)"),
    "clean",
  ],
  [
    "a count of fields gains a new one",
    ruled(SOURCE, "(has(self.git) ? 1 : 0) + (has(self.oci) ? 1 : 0) == 1"),
    ruled(WIDER_SOURCE, "[has(self.git), has(self.oci), has(self.s3)].filter(x, x).size() == 1"),
    "clean",
  ],
  [
    "at most one becomes exactly one",
    ruled(SOURCE, "!(has(self.git) && has(self.oci))"),
    ruled(SOURCE, "[has(self.git), has(self.oci)].exists_one(x, x)"),
    "breaking",
  ],
  [
    "a new field's default trips an old rule",
    `{${SOURCE}, maxProperties: 2}`,
    `{${object(`git: {${TEXT}}, oci: {${TEXT}}, s3: {${TEXT}, default: a}`)}, maxProperties: 2}`,
    "breaking",
  ],
  ["a pattern becomes CEL", `{${TEXT}, pattern: '^https://'}`, ruled(TEXT, "self.startsWith('http')"), "clean"],
  [
    "a duration's minimum is lowered",
    ruled(TEXT, "duration(self) >= duration('5s')"),
    ruled(TEXT, "duration(self) >= duration('1s')"),
    "clean",
  ],
  [
    "a duration's minimum is raised",
    ruled(TEXT, "duration(self) >= duration('1s')"),
    ruled(TEXT, "duration(self) >= duration('5s')"),
    "breaking",
  ],
  [
    "a quantity's limit is lowered",
    ruled(TEXT, "quantity(self).isLessThan(quantity('2Gi'))"),
    ruled(TEXT, "quantity(self).isLessThan(quantity('1Gi'))"),
    "breaking",
  ],
  [
    "addresses must be IPv4",
    ruled(TEXT, "isIP(self)"),
    ruled(TEXT, "isIP(self) && ip(self).family() == 4"),
    "breaking",
  ],
  [
    "a URL must be https",
    ruled(TEXT, "isURL(self)"),
    ruled(TEXT, "isURL(self)", "url(self).getScheme() == 'https'"),
    "breaking",
  ],
  [
    "a name must be a DNS label",
    `{${TEXT}}`,
    ruled(TEXT, "!format.dns1123Label().validate(self).hasValue()"),
    "breaking",
  ],
  [
    "a loop's test is relaxed",
    ruled(NAMES, "self.all(x, size(x) > 2)"),
    ruled(NAMES, "!self.exists(name, name == '')"),
    "clean",
  ],
  [
    "a loop is implied by the items",
    `{type: array, maxItems: 5, items: {${TEXT}, minLength: 1}}`,
    ruled(NAMES, "self.all(x, x != '')"),
    "clean",
  ],
  ["names must be unique", `{${port()}}`, ruled(port(), UNIQUE), "warning"],
  [
    "a loop's variables are renamed",
    ruled(port(), UNIQUE),
    ruled(port(), "self.all(p, self.exists_one(q, q.name == p.name))"),
    "clean",
  ],
  [
    "a nested loop binds only a new field",
    `{${port()}}`,
    ruled(port(`, id: {${INT}}`), "self.all(a, !has(a.id) || self.exists_one(b, has(b.id) && a.id == b.id))"),
    "clean",
  ],
  ["a map list gains a key", `{${keyed("name")}}`, `{${keyed("name", "port")}}`, "warning"],
  [
    "a map list's limit is lowered",
    `{${keyed("name")}}`,
    `{${keyed("name").replace("maxItems: 5", "maxItems: 3")}}`,
    "breaking",
  ],
  ["a map's keys are restricted", `{${LABELS}}`, ruled(LABELS, "self.all(k, k.matches('^[a-z]+$'))"), "breaking"],
  [
    "a map's values were already restricted",
    ruled(LABELS, "self.all(k, size(self[k]) > 1)"),
    ruled(LABELS, "self.all(k, v, v != '')"),
    "clean",
  ],
  [
    "an int-or-string must be positive",
    "{x-kubernetes-int-or-string: true}",
    ruled("x-kubernetes-int-or-string: true", "type(self) == string || self > 0"),
    "breaking",
  ],
  ["immutable becomes grow-only", ruled(INT, "self == oldSelf"), ruled(INT, "self >= oldSelf"), "clean"],
  ["grow-only becomes immutable", ruled(INT, "self >= oldSelf"), ruled(INT, "self == oldSelf"), "breaking"],
  [
    "immutability moves from a parent to its field",
    ruled(object(`a: {${INT}}`), "self == oldSelf"),
    `{${object(`a: ${ruled(INT, "self == oldSelf")}`)}}`,
    "clean",
  ],
  ["a field can't be unset", `{${SOURCE}}`, ruled(SOURCE, "!has(oldSelf.git) || has(self.git)"), "breaking"],
  ["a new field can't be unset", `{${SOURCE}}`, ruled(WIDER_SOURCE, "!has(oldSelf.s3) || has(self.s3)"), "clean"],
  ["an object becomes immutable", `{${SOURCE}}`, ruled(SOURCE, "self == oldSelf"), "breaking"],
  ["a list becomes append-only", `{${NAMES}}`, ruled(NAMES, "oldSelf.all(x, x in self)"), "breaking"],
  [
    "a map list's item becomes immutable",
    `{${keyed("name")}}`,
    `{${keyed("name").replace(`port: {${INT}}`, `port: ${ruled(INT, "self == oldSelf")}`)}}`,
    "breaking",
  ],
  [
    "a ratcheting rule binds new objects",
    `{${INT}}`,
    ruled(INT, { rule: "self > 0 || (oldSelf.hasValue() && oldSelf.value() <= 0)", optionalOldSelf: true }),
    "breaking",
  ],
  ["a format is widened", "{type: string, format: uuid4}", "{type: string, format: uuid}", "clean"],
  ["a format is narrowed", "{type: string, format: uuid}", "{type: string, format: uuid4}", "breaking"],
  [
    "a format is added that the enum meets",
    "{type: string, enum: [1s, 5m]}",
    "{type: string, enum: [1s, 5m], format: duration}",
    "clean",
  ],
  [
    "a long limit is lowered under a pattern",
    "{type: string, pattern: '^[a-z]+(-[a-z]+)*$', maxLength: 4096}",
    "{type: string, pattern: '^[a-z]+(-[a-z]+)*$', maxLength: 2048}",
    "breaking",
  ],
  ["a step is made finer", "{type: integer, multipleOf: 4}", "{type: integer, multipleOf: 2}", "clean"],
  [
    "a step of a half refuses whole numbers",
    "{type: number, enum: [1, 1.5]}",
    "{type: number, enum: [1, 1.5], multipleOf: 0.5}",
    "breaking",
  ],
  ["a number becomes an integer", "{type: number}", "{type: integer}", "breaking"],
  [
    "an object becomes an embedded resource",
    "{type: object, x-kubernetes-preserve-unknown-fields: true}",
    "{type: object, x-kubernetes-preserve-unknown-fields: true, x-kubernetes-embedded-resource: true}",
    "breaking",
  ],
  [
    "a map's value gains a default, which fills in no key",
    `{${LABELS}, minProperties: 1}`,
    `{${LABELS}, minProperties: 1, maxProperties: 6}`
      .replace("maxProperties: 5, ", "")
      .replace(TEXT, `${TEXT}, default: a`),
    "warning",
  ],
  [
    "an object with a default becomes a map, which has none for an absent key",
    `{${object(`a: {${TEXT}, default: a}`, ", required: [a]")}}`,
    `{type: object, required: [a], additionalProperties: {${TEXT}, default: a}}`,
    "breaking",
  ],
  [
    "an enum of whole numbers took fractions",
    "{type: number, enum: [2]}",
    "{type: number, enum: [2], maximum: 2}",
    "breaking",
  ],
  [
    "a new field's default meets a rule on updates",
    `{${SOURCE}}`,
    ruled(
      object(`git: {${TEXT}}, oci: {${TEXT}}, s3: {${TEXT}, default: a}`),
      "!has(oldSelf.s3) || self.git == oldSelf.git",
    ),
    "breaking",
  ],
  [
    "a rule on a string's ending repeats its pattern",
    `{${TEXT}, pattern: '^v-[a-z]+$'}`,
    ruled(TEXT, "self.substring(2).matches('^([a-z]|[0-9])+$')"),
    "clean",
  ],
  [
    "a rule on a string's ending fails on a short one",
    `{${TEXT}, pattern: '^[a-z]*$'}`,
    ruled(TEXT, "self.substring(2).matches('^[a-z]*$')"),
    "breaking",
  ],
  [
    "a rule on a string's ending has a branch that isn't anchored",
    `{${TEXT}, pattern: '^b-c+$'}`,
    ruled(TEXT, "self.substring(2).matches('^a|b')"),
    "breaking",
  ],
  [
    "a true rule that takes arithmetic",
    `{${INT}, minimum: 0}`,
    ruled(`${INT}, minimum: 0`, "self / 2 <= self"),
    "warning",
  ],
];
