import { isInStagingRegistry, isUnshipped } from "../data/conventions.ts";
import type { Cause } from "../model/cause.ts";
import type { ClusterRange } from "../model/change.ts";
import type { WayToDeclare } from "../model/report.ts";
import type { Level } from "../model/rule.ts";
import type { Scheme, Versioning } from "../release/bump.ts";

export const CONFIG_FILE = ".upgate.yaml";

export interface Waiver {
  readonly rule?: string | undefined;
  readonly subject?: string | undefined;
  readonly path?: string | undefined;
  readonly fingerprint?: string | undefined;
  /** It lapses once this release is out. */
  readonly until?: string | undefined;
  readonly reason: string;
  readonly line: number;
}

export interface Labels {
  readonly breaking: string;
  readonly blocker: string;
  readonly approved: string;
}

/** Other levels for the findings in some files. */
export interface Override extends Pick<Config, "rules" | "causes"> {
  covers(path: string): boolean;
}

export interface Config {
  readonly file: string;
  readonly excludes: (path: string) => boolean;
  /** Lifts the built-in exclusions. */
  readonly includes: (path: string) => boolean;
  readonly rules: Readonly<Record<string, Level | "off">>;
  readonly causes: Readonly<Partial<Record<Cause, Level | "off">>>;
  /** Later ones win. */
  readonly overrides: readonly Override[];
  readonly versioning: Scheme;
  readonly declaredBy: readonly WayToDeclare[];
  /** Prefixes of images that aren't published yet. */
  readonly staging: readonly string[];
  /** Hosts that downloads may come from, beyond those that the base names as sources. */
  readonly fetchHosts: readonly string[];
  /** Releases this many minors back have to upgrade directly. */
  readonly upgradesFrom: number | undefined;
  readonly waivers: readonly Waiver[];
  readonly kubernetes: ClusterRange | undefined;
  readonly skew: { readonly minors: number; readonly successors: Readonly<Record<string, string>> } | undefined;
  readonly labels: Labels;
}

export const DEFAULT_CONFIG: Config = {
  file: CONFIG_FILE,
  excludes: () => false,
  includes: () => false,
  rules: {},
  causes: {},
  overrides: [],
  versioning: "declared",
  declaredBy: ["bump", "waiver", "approval", "deprecation"],
  staging: [],
  fetchHosts: [],
  upgradesFrom: undefined,
  waivers: [],
  kubernetes: undefined,
  skew: undefined,
  labels: { breaking: "breaking-change", blocker: "release-blocker", approved: "breaking-change-approved" },
};

export function shipsUnder({ excludes, includes }: Config): (path: string) => boolean {
  return (path) => (!isUnshipped(path) || includes(path)) && !excludes(path);
}

export function versioningOf({ versioning, skew }: Config): Versioning {
  return { scheme: versioning, successors: skew?.successors ?? {} };
}

/** Whether an image lies in a staging registry, from which nobody installs. */
export function isStagedUnder({ staging }: Config): (image: string) => boolean {
  return (image) => staging.some((prefix) => image.startsWith(prefix)) || isInStagingRegistry(image);
}
