// Version constraints as Masterminds/semver reads them, which Helm uses for kubeVersion and semverCompare.

import type { SemVer } from "semver";
import { parseLooseVersion, parseVersion } from "../../data/version.ts";
import { shown } from "../../data/words.ts";

const PART = String.raw`\d+|[xX*]`;
const COMPARATOR = new RegExp(
  String.raw`^[\s,]*(!=|=[<>]?|[<>]=?|~>?|\^)?\s*v?(${PART})(?:\.(${PART}))?(?:\.(${PART}))?(-[\dA-Za-z.-]+)?(?:\+[\dA-Za-z.-]+)?(?=[\s,]|$)`,
);

/** Also takes leading zeros, as in 2024.01.5. */
export function parseHelmVersion(text: string): SemVer | undefined {
  return parseLooseVersion(text.replace(/^v?[\d.]+/, (numbers) => numbers.replace(/\b0+(?=\d)|(?<=v)0+(?=\d)/g, "")));
}

/** `numbers` are the parts before the first wildcard or gap. */
function holds(operator: string, numbers: readonly number[], prerelease: string, version: SemVer): boolean {
  const bound = parseVersion([0, 1, 2].map((index) => numbers[index] ?? 0).join(".") + prerelease);
  if (!bound) throw new Error("improper constraint");
  const order = version.compare(bound);
  const own = [version.major, version.minor, version.patch];
  const agreesOn = (parts: number): boolean => numbers.slice(0, parts).every((part, index) => part === own[index]);
  const isWithin = numbers.length === 3 ? order === 0 : agreesOn(3) && order >= 0;
  if (operator === "" || operator === "=") return isWithin;
  if (operator === "!=") return !isWithin;
  if (operator === "<") return order < 0;
  if (operator === ">") return order > 0 && !isWithin;
  if (operator === ">=" || operator === "=>") return order >= 0;
  if (operator === "<=" || operator === "=<") return order < 0 || isWithin;
  const firstNonZero = numbers.findIndex((part) => part > 0);
  return (
    order >= 0 && agreesOn(operator === "^" ? firstNonZero + 1 || 3 : firstNonZero < 0 && numbers.length === 3 ? 0 : 2)
  );
}

function satisfiesAll(group: string, version: SemVer): boolean {
  const results: boolean[] = [];
  let namesPrerelease = false;
  for (let rest = group.replace(/(\S+)\s+-\s+(\S+)/g, ">=$1 <=$2"); results.length === 0 || /[^\s,]/.test(rest); ) {
    const match = COMPARATOR.exec(rest);
    if (!match) throw new Error(`improper constraint: ${group}`);
    const [all, operator = "", major, minor, patch, prerelease = ""] = match;
    const parts = [major, minor, patch, undefined].map(Number);
    results.push(holds(operator, parts.slice(0, parts.findIndex(Number.isNaN)), prerelease, version));
    namesPrerelease ||= prerelease !== "";
    rest = rest.slice(all.length);
  }
  return results.every(Boolean) && (namesPrerelease || version.prerelease.length === 0);
}

/** Throws if either can't be parsed. */
export function satisfiesConstraint(constraint: string, text: string): boolean {
  const version = parseHelmVersion(text);
  if (!version) throw new Error(`invalid semantic version ${shown(text)}`);
  return constraint
    .split("||")
    .map((group) => satisfiesAll(group, version))
    .some(Boolean);
}

/** A range that can't be parsed holds no version. */
export function fitsRange(range: string, version: string): boolean {
  try {
    return satisfiesConstraint(range, version);
  } catch {
    return false;
  }
}
