import { minorLine, parseVersion } from "../data/version.ts";
import { isHarmful } from "../model/rule.ts";
import type { Assessed } from "../model/stages.ts";

const BUMPS = ["none", "patch", "minor", "major"] as const;
export type Bump = (typeof BUMPS)[number];

/** A renumbering: the value is the minor that follows the key. */
export type Successors = Readonly<Record<string, string>>;

/** How a break gets into a release: declared in any way, or only by a major bump, by a minor one, or freely. */
export const SCHEMES = ["declared", "semver", "minor", "none"] as const;
export type Scheme = (typeof SCHEMES)[number];

export interface Versioning {
  readonly scheme: Scheme;
  readonly successors: Successors;
}

export function largest(bumps: readonly Bump[]): Bump {
  return BUMPS.findLast((bump) => bumps.includes(bump)) ?? "none";
}

export function bumpBetween(from: string | undefined, to: string | undefined, successors: Successors): Bump {
  const [old, now] = [parseVersion(from), parseVersion(to)];
  if (!old || !now || now.compare(old) <= 0) return "none";
  // From one prerelease to the next, it is the coming release that counts.
  if (old.compareMain(now) === 0) return now.patch > 0 ? "patch" : now.minor > 0 ? "minor" : "major";
  const renumbered = Object.entries(successors).some(
    ([last, next]) => last.startsWith(`${old.major}.`) && next.startsWith(`${now.major}.`),
  );
  return old.major !== now.major && !renumbered ? "major" : minorLine(from) !== minorLine(to) ? "minor" : "patch";
}

export const isAtLeast = (bump: Bump, needed: Bump): boolean => BUMPS.indexOf(bump) >= BUMPS.indexOf(needed);

export function bumpForBreak(from: string | undefined, scheme: Scheme): Bump {
  if (scheme === "none") return "none";
  return scheme === "minor" || parseVersion(from)?.major === 0 ? "minor" : "major";
}

export function coversBreak(
  from: string | undefined,
  to: string | undefined,
  { scheme, successors }: Versioning,
): boolean {
  return scheme !== "none" && isAtLeast(bumpBetween(from, to, successors), bumpForBreak(from, scheme));
}

/** `from` is the version that users are on. */
export function bumpFor(
  { level, causes, finding: { rule } }: Assessed,
  from: string | undefined,
  scheme: Scheme,
): Bump {
  if (level === "breaking" || (isHarmful(level) && !rule.absolute)) return bumpForBreak(from, scheme);
  return rule.adds || causes.includes("newly-declared") ? "minor" : "none";
}

export function nextVersion(from: string | undefined, bump: Bump): string | undefined {
  const version = parseVersion(from);
  if (!version || bump === "none") return undefined;
  const { major, minor, patch } = version;
  return bump === "major"
    ? `${major + 1}.0.0`
    : bump === "minor"
      ? `${major}.${minor + 1}.0`
      : `${major}.${minor}.${patch + 1}`;
}
