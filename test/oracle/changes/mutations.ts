// Small edits of a valid value, as an author might make them by mistake or on purpose.
import { get, isObject, withValueAt } from "../../../src/data/json.ts";
import SHAPES from "../../../src/kubernetes/shapes.json" with { type: "json" };
import { isListShape, isMapShape, isStruct, shapeBelow, traitsOfFields } from "../../../src/kubernetes/shapes.ts";

function* placesIn(value, shape, path = [], traits = {}) {
  yield { value, shape, path, traits };
  if (typeof value !== "object" || value === null) return;
  for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value))
    yield* placesIn(
      inner,
      shapeBelow(shape, key),
      [...path, key],
      Array.isArray(value) ? traits : traitsOfFields(shape)[key],
    );
}

function replacementsOf(value, { choices = [] }) {
  if (typeof value === "boolean") return [!value, String(value)];
  if (typeof value === "number") return [-1, 0, value + 1, 101, 65_536, 2 ** 31, String(value), "50%"];
  if (typeof value !== "string") return Array.isArray(value) ? [[], [...value, value[0]], "a", {}] : [{}, [], "a"];
  const flipped = value === value.toLowerCase() ? value.toUpperCase() : value.toLowerCase();
  return ["", flipped, `${value}x`, `${value}_ x`, `/${value}`, `${value}.`, value + "x".repeat(64), 7, ...choices];
}

function samplesOf(shape, { choices } = {}) {
  if (isListShape(shape)) return samplesOf(shapeBelow(shape, 0), { choices }).map((item) => [item]);
  if (isMapShape(shape)) return [{ a: "1" }];
  if (isStruct(shape)) return [{}];
  const scalars = {
    boolean: [true, false],
    integer: [1, 0],
    intOrString: [1, "a"],
    quantity: ["1"],
    string: ["a", ""],
  };
  return choices ?? scalars[shape] ?? [];
}

/** The server writes these. */
const NOT_WRITTEN =
  /^(status|uid|resourceVersion|generation|selfLink|managedFields|ownerReferences|finalizers|(cre|del)[a-z]+tion\w+)$/;

/** Each as the path that it edits and the value that it puts there. `words` are other texts to try for each text. */
export function mutationsOf(top, shape = undefined, words = {}) {
  return [...placesIn(top, shape)].flatMap(({ value, shape: own, path, traits }) => {
    const key = path.at(-1);
    const absent = Object.entries(isObject(value) ? (SHAPES.types[own] ?? {}) : {}).filter(
      ([field]) => !(field in value) && !NOT_WRITTEN.test(field),
    );
    const added = absent.flatMap(([field, type]) =>
      samplesOf(type, traitsOfFields(own)[field]).map((sample) => ({ path: [...path, field], value: sample })),
    );
    if (key === undefined) return added;
    const renamed = typeof key === "string" ? [`${key}x`, key[0].toUpperCase() + key.slice(1), `${key} x`] : [];
    return [
      ...[undefined, null, ...replacementsOf(value, traits), ...(get(words, key) ?? [])].map((other) => ({
        path,
        value: other,
      })),
      ...renamed.map((to) => ({ path, to })),
      ...added,
    ];
  });
}

export function mutated(top, { path, value, to }) {
  if (to === undefined) return withValueAt(top, path, value);
  return withValueAt(withValueAt(top, path, undefined), [...path.slice(0, -1), to], get(top, ...path));
}

export const mutationWords = ({ path, value, to }) =>
  `${path.join(".")} ${to ? `is spelt ${to}` : `= ${JSON.stringify(value)}`}`;
