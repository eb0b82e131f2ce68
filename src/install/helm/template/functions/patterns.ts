// Regular expressions and version constraints.

import { RE2JS } from "re2js";
import { perRun, remember } from "../../../../data/cache.ts";
import { shown } from "../../../../data/words.ts";
import { parseHelmVersion, satisfiesConstraint } from "../../constraints.ts";
import { print } from "../format.ts";
import { bounded, Dict, Int64, type Value } from "../values.ts";
import { computing, type Functions } from "./signature.ts";

interface Match {
  readonly start: number;
  readonly end: number;
  group(name: string): string;
}

const compiled = perRun(() => new Map<string, RE2JS>());
const regexOf = (pattern: string): RE2JS => remember(compiled(), pattern, () => RE2JS.compile(pattern));

/** As in Go, an empty match right after another doesn't count. */
function matchesOf(pattern: string, text: string, most = -1): Match[] {
  const regex = regexOf(pattern);
  const matcher = regex.matcher(text);
  const matches: Match[] = [];
  while (matches.length !== most && matcher.find()) {
    const groups = Array.from({ length: regex.groupCount() + 1 }, (_, index) => matcher.group(index) ?? "");
    const group = (name: string): string =>
      groups[/^\d+$/.test(name) ? Number(name) : (regex.namedGroups()[name] ?? -1)] ?? "";
    const [start, end] = [matcher.start(), matcher.end()];
    if (end > start || matches.at(-1)?.end !== start) matches.push({ start, end, group });
  }
  return matches;
}

function replaceAll(pattern: string, text: string, replacementFor: (match: Match) => string): string {
  let [result, end] = ["", 0];
  for (const match of matchesOf(pattern, text)) {
    result += text.slice(end, match.start) + replacementFor(match);
    end = match.end;
    bounded(result.length);
  }
  return result + text.slice(end);
}

const expanding =
  (template: string) =>
  (match: Match): string =>
    template.replace(/\$(?:\$|\{(\w+)\}|(\w+))/g, (_all, braced?: string, bare?: string) =>
      (braced ?? bare) ? match.group(braced ?? bare ?? "") : "$",
    );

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
  try {
    return regexOf(pattern).test(text);
  } catch {
    return false; // Sprig ignores a pattern that doesn't compile.
  }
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
