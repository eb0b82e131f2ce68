import type { ClusterRange } from "../model/change.ts";
import type { Level } from "../model/rule.ts";

export const CONFIG_FILE = ".upgate.yaml";

export interface Waiver {
  readonly rule?: string | undefined;
  readonly subject?: string | undefined;
  readonly path?: string | undefined;
  readonly fingerprint?: string | undefined;
  readonly reason: string;
  readonly line: number;
}

export interface Labels {
  readonly breaking: string;
  readonly blocker: string;
  readonly approved: string;
}

export interface Config {
  readonly file: string;
  readonly excludes: (path: string) => boolean;
  /** Lifts the built-in exclusions. */
  readonly includes: (path: string) => boolean;
  readonly rules: Readonly<Record<string, Level | "off">>;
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
  waivers: [],
  kubernetes: undefined,
  skew: undefined,
  labels: { breaking: "breaking-change", blocker: "release-blocker", approved: "breaking-change-approved" },
};

const NOT_SHIPPED = /(^|\/)(vendor|third_party|node_modules|tests?|testdata)\//;

export function shipsUnder({ excludes, includes }: Config): (path: string) => boolean {
  return (path) => (!NOT_SHIPPED.test(path) || includes(path)) && !excludes(path);
}
