import type { SemVer } from "semver";
import { isStrictVersion, parseVersion } from "../../data/version.ts";

export type VersionRange = (version: string | undefined) => boolean;
type Comparator = (version: SemVer) => boolean;

const SIGNS: Readonly<Record<string, readonly number[]>> = {
  "": [0],
  "=": [0],
  "==": [0],
  "!": [-1, 1],
  "!=": [-1, 1],
  "<": [-1],
  "<=": [-1, 0],
  ">": [1],
  ">=": [0, 1],
};

function comparator(operator: string, text: string): Comparator[] | undefined {
  const signs = Object.hasOwn(SIGNS, operator) ? SIGNS[operator] : undefined;
  const [, major, minor] = /^(0|[1-9]\d{0,9})\.(?:(0|[1-9]\d{0,9})\.x|x(?:\.x)?)$/.exec(text) ?? [];
  if (!signs) return undefined;
  if (major === undefined)
    return isStrictVersion(text)
      ? [(version) => signs.includes(version.compare(parseVersion(text) as SemVer))]
      : undefined;
  const [first, next] =
    minor === undefined
      ? [`${major}.0.0`, `${Number(major) + 1}.0.0`]
      : [`${major}.${minor}.0`, `${major}.${Number(minor) + 1}.0`];
  // blang/semver expands a negated wildcard to "below it and above it", which nothing is.
  const bounds =
    { "<": [["<", first]], "<=": [["<", next]], ">": [[">=", next]], ">=": [[">=", first]] }[operator] ??
    (signs.includes(0)
      ? [
          [">=", first],
          ["<", next],
        ]
      : [
          ["<", first],
          [">=", next],
        ]);
  return bounds.flatMap(([sign = "", bound = ""]) => comparator(sign, bound) ?? []);
}

/** OLM's ranges, which are blang/semver's and not npm's. Undefined if the text isn't one. */
export function parseRange(text: string): VersionRange | undefined {
  const alternatives: Comparator[][] = [[]];
  const words = text
    .replace(/([<>=]) +/g, "$1")
    .split(" ")
    .filter(Boolean);
  for (const word of words) {
    const [, operator = "", version = ""] = /^(\D*)(.*)$/s.exec(word) ?? [];
    const parsed = word === "||" ? [] : comparator(operator, version);
    if (!parsed) return undefined;
    if (word === "||") alternatives.push([]);
    else alternatives.at(-1)?.push(...parsed);
  }
  if (alternatives.some(({ length }) => length === 0)) return undefined;
  return (given) => {
    const version = parseVersion(given);
    return version !== undefined && alternatives.some((all) => all.every((holds) => holds(version)));
  };
}

export const RANGE_HELP =
  'Write the range with <, <=, >, >=, = or !=, whole versions, and a space for "and", as in ">=1.0.0 <1.2.0".';

/** Whether a range takes every version that another does. They can only differ at, or next to, a version that one names. */
export function includesRange(wider: string, narrower: string): boolean {
  const [outer, inner] = [parseRange(wider), parseRange(narrower)];
  const named = [...`${wider} ${narrower}`.matchAll(/(\d+)\.(\d+|x)(?:\.(\d+|x))?(-[\w.-]+)?/g)].flatMap(
    ([text, ...parts]) => {
      const [major = 0, minor = 0, patch = 0] = parts.map((part) => Number(part) || 0);
      const near = [
        [major, minor, patch],
        [major, minor, patch + 1],
        [major, minor + 1, 0],
        [major + 1, 0, 0],
      ].map((numbers) => numbers.join("."));
      return [text, ...near, ...near.map((version) => `${version}-0`)];
    },
  );
  return (
    outer !== undefined &&
    inner !== undefined &&
    ["0.0.0", ...named].every((version) => !inner(version) || outer(version))
  );
}
