import { uniqueBy } from "../data/collections.ts";
import { canonical, entriesOf, get, type Json, listAt, textAt } from "../data/json.ts";
import type { ClusterRange } from "../model/comparison.ts";
import type { Finding } from "../model/rule.ts";
import type { Document } from "../yaml/document.ts";
import { type BuiltInApi, builtInApi, replacementFor } from "./apis.ts";
import * as rules from "./rules.ts";

/** The clusters that manifests are meant for, and the words in which that was claimed. */
export interface Claim extends ClusterRange {
  readonly source: string;
}

/** One side's manifests, under its claim. */
export interface ManifestSet {
  readonly documents: readonly Document[];
  readonly claim: Claim | undefined;
}

interface Gap {
  readonly document: Document;
  readonly api: BuiltInApi;
  readonly isRemoved: boolean;
}

export function titleOf({ value }: Document): string {
  return `${textAt(value, "kind")}/${textAt(value, "metadata", "name") ?? "(unnamed)"}`;
}

export function configuredClaim(range: ClusterRange | undefined): Claim | undefined {
  return (
    range && {
      ...range,
      source: `the configured range, ${range.min === undefined ? "up" : `1.${range.min}`} ${range.max === undefined ? "and later" : `to 1.${range.max}`}`,
    }
  );
}

function gapsIn({ documents, claim }: ManifestSet): Gap[] {
  return documents.flatMap((document) => {
    const api = builtInApi(textAt(document.value, "apiVersion"), textAt(document.value, "kind"));
    const isRemoved = api?.removed !== undefined && api.removed <= (claim?.max ?? Number.POSITIVE_INFINITY);
    return api && (isRemoved || api.since > (claim?.min ?? api.since)) ? [{ document, api, isRemoved }] : [];
  });
}

/** Uses of APIs that claimed clusters lack, unless the base had the same gap. */
export function apiGaps(base: ManifestSet, head: ManifestSet): Finding[] {
  const keyOf = ({ document, api, isRemoved }: Gap): string => `${api.apiVersion} ${titleOf(document)} ${isRemoved}`;
  // A first claim makes old gaps count.
  const known = new Set(head.claim && !base.claim ? [] : gapsIn(base).map(keyOf));
  return uniqueBy(gapsIn(head), keyOf)
    .filter((gap) => !known.has(keyOf(gap)))
    .map(({ document, api, isRemoved }) => {
      const site = { subject: titleOf(document), place: document.place("apiVersion") };
      const minor = isRemoved ? (api.removed as number) : api.since;
      const release = `Kubernetes 1.${minor}${minor >= 16 ? ` (OpenShift 4.${minor - 13})` : ""}`;
      const uses = `${site.subject} uses ${api.apiVersion}, which ${isRemoved ? `${release} removed` : `only came in ${release}`}`;
      const successor = isRemoved ? replacementFor(api) : undefined;
      const fix =
        successor &&
        `Use ${successor.apiVersion}, which is served from Kubernetes 1.${successor.since}${head.claim ? ", or narrow the range" : ""}.`;
      return head.claim
        ? rules.apiUnavailable.at(site, `${uses}. That is within ${head.claim.source}.`, { fix })
        : rules.removedApiAdded.at(site, `${uses}.`, { fix });
    });
}

export const WORKLOADS: ReadonlySet<string> = new Set(["Deployment", "StatefulSet", "DaemonSet"]);

function selectorWords(selector: Json | undefined): string {
  const labels = entriesOf(get(selector, "matchLabels")).map(([key, value]) => `${key}=${value}`);
  return [...labels.sort(), ...listAt(selector, "matchExpressions").map(canonical)].join(",");
}

/** For two documents that each have a workload's `spec`. */
export function selectorChange(subject: string, base: Document, head: Document): Finding[] {
  const [before, after] = [base, head].map(({ value }) => selectorWords(get(value, "spec", "selector")));
  if (before === after || !before || !after) return [];
  const labels = (document: Document): [string, Json][] =>
    entriesOf(get(document.value, "spec", "selector", "matchLabels"));
  const [key] =
    [...labels(head), ...labels(base)].find(
      ([name]) => canonical(new Map(labels(base)).get(name)) !== canonical(new Map(labels(head)).get(name)),
    ) ?? [];
  const at = ["spec", "selector", ...(key === undefined ? [] : ["matchLabels", key])];
  const site = { subject, path: "spec.selector", place: head.place(...at), was: base.place(...at) };
  return [
    rules.selectorChanged.at(
      site,
      `The selector of ${subject} is now ${after}; it was ${before}, and it can't change.`,
    ),
  ];
}
