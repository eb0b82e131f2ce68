// Regular expressions and version constraints.

import type { RE2JS } from "re2js";
import { shown } from "../../../../data/words.ts";
import { compilePattern } from "../../../../schema/pattern/regex.ts";
import { parseHelmVersion, satisfiesConstraint } from "../../constraints.ts";
import { bounded, CHARACTERS_A_STEP, charge } from "../budget.ts";
import { print } from "../format.ts";
import { Dict, Int64, type Value } from "../values.ts";
import { computing, type Functions } from "./signature.ts";

interface Match {
  readonly start: number;
  readonly end: number;
  group(name: string): string;
}

/** How many instructions of a pattern, run on one byte each, cost one step. */
const INSTRUCTIONS_A_STEP = 32;

/** Compiling takes time that grows with the square of a pattern's length. */
function compiled(pattern: string): RE2JS | Error {
  charge((pattern.length / 32) ** 2);
  return compilePattern(pattern);
}

function regexOf(pattern: string): RE2JS {
  const regex = compiled(pattern);
  if (regex instanceof Error) throw new Error(`error parsing regexp: ${regex.message}`);
  charge(regex.programSize());
  return regex;
}

/** One search is linear, but each may read to the end of the text before it settles for a short match. So reads are charged. */
function meteredBytes(bytes: Buffer, regex: RE2JS): number[] {
  const cost = Math.max(1 / 4, regex.programSize() / INSTRUCTIONS_A_STEP);
  return new Proxy([...bytes], {
    get(target, key) {
      charge(cost);
      return target[key as keyof number[]];
    },
  });
}

/** As in Go, an empty match right after another doesn't count. */
function matchesOf(pattern: string, text: string, most = -1): Match[] {
  const regex = regexOf(pattern);
  const bytes = Buffer.from(text);
  const matcher = regex.matcher(meteredBytes(bytes, regex));
  const matches: Match[] = [];
  let lastEnd = -1;
  while (matches.length !== most && matcher.find()) {
    const groups = Array.from({ length: regex.groupCount() + 1 }, (_, index) =>
      matcher.start(index) < 0 ? "" : bytes.toString("utf8", matcher.start(index), matcher.end(index)),
    );
    const group = (name: string): string =>
      groups[/^\d+$/.test(name) ? Number(name) : (regex.namedGroups()[name] ?? -1)] ?? "";
    const [start, end] = [matcher.start(), matcher.end()];
    if (end === start && start === lastEnd) continue;
    const from = matches.at(-1)?.end ?? 0;
    const offset = from + bytes.toString("utf8", Math.max(0, lastEnd), start).length;
    matches.push({ start: offset, end: offset + group("0").length, group });
    lastEnd = end;
  }
  return matches;
}

function replaceAll(pattern: string, text: string, replacementFor: (match: Match) => string): string {
  let [result, end] = ["", 0];
  for (const match of matchesOf(pattern, text)) {
    result += text.slice(end, match.start) + replacementFor(match);
    charge(1);
    end = match.end;
    bounded(result.length);
  }
  return result + text.slice(end);
}

const expanding =
  (template: string) =>
  (match: Match): string => {
    charge(template.length / CHARACTERS_A_STEP.visited);
    return template.replace(/\$(?:\$|\{(\w+)\}|(\w+))/g, (_all, braced?: string, bare?: string) =>
      (braced ?? bare) ? match.group(braced ?? bare ?? "") : "$",
    );
  };

function splitAt(pattern: string, text: string, most: bigint): string[] {
  if (most === 0n || (text === "" && pattern !== "")) return most === 0n ? [] : [""];
  const parts: string[] = [];
  let [from, lastStart] = [0, 0];
  for (const { start, end } of matchesOf(pattern, text)) {
    if (most > 0 && parts.length === Number(most) - 1) break;
    if (end !== 0) parts.push(text.slice(from, start));
    [from, lastStart] = [end, start];
  }
  return lastStart === text.length ? parts : [...parts, text.slice(from)];
}

function isMatch(pattern: string, text: string): boolean {
  // Sprig ignores a pattern that doesn't compile.
  if (compiled(pattern) instanceof Error) return false;
  const regex = regexOf(pattern);
  charge((text.length * regex.programSize()) / INSTRUCTIONS_A_STEP);
  return regex.test(text);
}

function versionOf(text: string): Dict {
  const version = parseHelmVersion(text);
  if (!version) throw new Error(`invalid semantic version ${shown(text)}`);
  const metadata = version.build.join(".");
  const dict = Dict.of([
    ["Major", new Int64(BigInt(version.major))],
    ["Minor", new Int64(BigInt(version.minor))],
    ["Patch", new Int64(BigInt(version.patch))],
    ["Prerelease", version.prerelease.join(".")],
    ["Metadata", metadata],
    ["Original", text],
  ]);
  dict.text = version.version + (metadata && `+${metadata}`);
  const order = (other: Value): number => version.compare(parseHelmVersion(print(other)) ?? version);
  const next = (major: number, minor: number, patch: number) => (): Dict => versionOf(`${major}.${minor}.${patch}`);
  dict.methods = {
    String: () => dict.text,
    Compare: (other) => BigInt(order(other)),
    LessThan: (other) => order(other) < 0,
    LessThanEqual: (other) => order(other) <= 0,
    GreaterThan: (other) => order(other) > 0,
    GreaterThanEqual: (other) => order(other) >= 0,
    Equal: (other) => order(other) === 0,
    IncMajor: next(version.major + 1, 0, 0),
    IncMinor: next(version.major, version.minor + 1, 0),
    IncPatch: next(version.major, version.minor, version.patch + Number(version.prerelease.length === 0)),
  };
  return dict;
}

export const PATTERNS: Functions = {
  regexMatch: computing("ss", isMatch),
  regexFind: computing("ss", (pattern, text) => matchesOf(pattern, text, 1)[0]?.group("0") ?? ""),
  regexFindAll: computing("ssi", (pattern, text, most) =>
    matchesOf(pattern, text, Number(most)).map(({ group }) => group("0")),
  ),
  regexSplit: computing("ssi", splitAt),
  regexReplaceAll: computing("sss", (pattern, text, template) => replaceAll(pattern, text, expanding(template))),
  regexReplaceAllLiteral: computing("sss", (pattern, text, replacement) =>
    replaceAll(pattern, text, () => replacement),
  ),
  regexQuoteMeta: computing("s", (text) => text.replace(/[\\.+*?()|[\]{}^$]/g, "\\$&")),
  semver: computing("s", versionOf),
  semverCompare: computing("ss", satisfiesConstraint),
};
