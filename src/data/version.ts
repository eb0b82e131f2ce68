import type { SemVer } from "semver";
import parse from "semver/functions/parse.js";
import { perRun, remember } from "./cache.ts";
import { compareText } from "./collections.ts";

const parsed = perRun(() => new Map<string, SemVer | undefined>());

/** SemVer, with or without a leading v. */
export function parseVersion(text: string | undefined): SemVer | undefined {
  return text === undefined ? undefined : remember(parsed(), text, () => parse(text) ?? undefined);
}

export function isStrictVersion(text: string): boolean {
  return /^\d\S*$/.test(text) && parseVersion(text) !== undefined;
}

/** Also takes 1.25 and 3, as Kubernetes ranges and KUDO do. */
export function parseLooseVersion(text: string | undefined): SemVer | undefined {
  return parseVersion(
    text?.replace(/^(v?\d+)(\.\d+)?(?=$|[-+])/, (_all, major, minor) => `${major}${minor ?? ".0"}.0`),
  );
}

/** What isn't SemVer sorts below what is, and as text among its like. */
export function compareVersions(a: string | undefined, b: string | undefined): number {
  const [left, right] = [parseLooseVersion(a), parseLooseVersion(b)];
  if (left && right) return left.compare(right);
  if (left || right) return left ? 1 : -1;
  return compareText(a ?? "", b ?? "");
}

interface Numbered {
  readonly version?: string | undefined;
  /** OLM's number for a rebuild of one version, which sorts as a prerelease does, and after none. */
  readonly release?: string | undefined;
}

export function compareBuilds(a: Numbered, b: Numbered): number {
  const asVersion = ({ release }: Numbered): string | undefined => release && `0.0.0-${release}`;
  return compareVersions(a.version, b.version) || compareVersions(asVersion(a), asVersion(b));
}

export function byVersion<Item extends Numbered>(items: Iterable<Item>): Item[] {
  return [...items].sort(compareBuilds);
}

/** "1.5" for 1.5.3; undefined for what isn't SemVer. */
export function minorLine(text: string | undefined): string | undefined {
  const version = parseVersion(text);
  return version && `${version.major}.${version.minor}`;
}
