// A pin is an object or an entry that has a tool install a chart: which chart, under what name, and with which values.

import { textAt } from "../../data/json.ts";
import type { Subject } from "../../model/subject.ts";
import type { ChartRequest } from "../../model/supplies.ts";
import { folderOf, nameOf, resolveIn } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Document, Place, Stated } from "../../yaml/document.ts";
import type { HelmRelease } from "../helm/context.ts";
import { chartFileIn } from "../helm/layout.ts";
import type { Manifest } from "../manifest.ts";

/** A chart in a registry or a repository, or in a folder of this one. */
export type PinnedChart = ChartRequest | { readonly folder: string; readonly place: Place };

/** How a tool departs from a plain `helm upgrade`. */
export interface UpgradeManner {
  /** It keeps a release and upgrades it, where others only render and apply. */
  readonly hasRelease: boolean;
  /** What becomes of `crds/`. */
  readonly crds: "upgraded" | "installed once" | "left out";
  /** It deletes what leaves the chart. */
  readonly prunes: boolean;
  readonly takesOwnership: boolean;
  readonly skipsSchema: boolean;
  readonly skipsHooks: boolean;
}

export interface Pin {
  readonly tool: "Flux" | "Argo CD" | "kustomize" | "Helm";
  readonly subject: Subject;
  /** The same for one pin on both sides. */
  readonly key: string;
  /** What makes it, and is the place of all that has no closer one. */
  readonly document: Document;
  /** Text says why upgate can't tell which chart it is. */
  readonly chart: PinnedChart | string;
  readonly release: HelmRelease;
  /** Where the tool uninstalls a release whose identity changes: each part of that, by its setting. */
  readonly identity?: Readonly<Record<string, Stated>>;
  /** The lowest precedence first. */
  readonly layers: readonly Document[];
  /** Files of the chart that lie beneath the layers. */
  readonly chartValues: readonly string[];
  /** Sources of values that can't be read, such as a Secret. */
  readonly unknownValues: readonly string[];
  readonly manner: UpgradeManner;
  /** Entries with a `patch` and a `target`, applied to what is rendered. */
  readonly patches: readonly Document[];
}

/** What a pin's object may refer to. */
export interface PinSurroundings {
  readonly tree: Tree;
  /** The nearest object of a kind and a name. */
  find(kind: string, name: string, namespace: string | undefined): Manifest | undefined;
}

export function chartRequestOf(name: string, version: Document, repository: string): ChartRequest {
  const range = textAt(version.value) ?? "";
  const exact = /^v?\d+\.\d+\.\d+(?:[-+]\S+)?$/.test(range) ? range : undefined;
  return { name, range, exact, repository, place: version.place() };
}

/** For an `oci://` address that ends in the chart's name. */
export function ociRequestOf(address: string, version: Document): ChartRequest {
  const whole = address.replace(/\/+$/, "");
  return chartRequestOf(nameOf(whole), version, folderOf(whole));
}

/** A source with a path that exists here is taken to mean this repository. */
export function folderHere(tree: Tree, path: string, place: Place): PinnedChart | undefined {
  const folder = resolveIn("", path.replace(/^\//, ""));
  return folder !== undefined && chartFileIn(tree, folder) ? { folder, place } : undefined;
}

/** The line that says which version is installed. */
export const placeOfPin = ({ chart, document }: Pin): Place =>
  typeof chart === "string" ? document.place() : chart.place;
