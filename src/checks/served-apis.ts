import { uniqueBy } from "../data/collections.ts";
import { type Manifest, subjectOf, titleOf } from "../install/manifest.ts";
import { type BuiltInApi, builtInApi, openShiftWith, replacementFor } from "../kubernetes/apis.ts";
import type { ClusterRange } from "../model/change.ts";
import type { Finding } from "../model/finding.ts";
import { defineRule } from "../model/finding.ts";
import type { Where } from "../model/rule.ts";
import { defineCheck } from "./check.ts";

const BUDGET = "pdb.yaml: {apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: widget}}";
const RANGE = ".upgate.yaml: {kubernetes: {min: '1.21', max: '1.30'}}";

export interface ApiUse {
  readonly apiVersion: string;
  readonly isRemoved: boolean;
  /** The version of Kubernetes that removed it, or that brought it. */
  readonly minor: number;
}

function apiUseWords({ apiVersion, isRemoved, minor }: ApiUse, at: Where): string {
  const release = `Kubernetes 1.${minor}${openShiftWith(minor) ? ` (OpenShift ${openShiftWith(minor)})` : ""}`;
  return `${at.subject} uses ${apiVersion}, which ${isRemoved ? `${release} removed` : `only came in ${release}`}.`;
}

export const apiUnavailable = defineRule({
  id: "kubernetes/api-unavailable",
  level: "blocker",
  title: "A supported cluster doesn't serve an API",
  absolute: true,
  why: "A cluster that the project claims to support doesn't serve this API, so the manifest can't be applied there.",
  fix: "Use an API that the whole range serves, or narrow the range.",
  example: ["files", `{${RANGE}}`, `{${BUDGET}}`],
  nearMiss: ["policy/v1beta1", "policy/v1"],
  task: "adapt",
  words: (facts: ApiUse & { claim: string }, at) => `${apiUseWords(facts, at)} That is within ${facts.claim}.`,
});
export const removedApiAdded = defineRule({
  id: "kubernetes/removed-api-added",
  level: "warning",
  title: "A manifest newly uses a removed API",
  absolute: true,
  why: "Current clusters don't serve this API, and the project doesn't say which clusters it supports.",
  fix: "Use the replacement, or state the supported range under kubernetes in .upgate.yaml.",
  example: ["files", "{}", `{${BUDGET}}`],
  nearMiss: ["policy/v1beta1", "policy/v1"],
  task: "check-reliance",
  spans: "objects",
  incidental: ["isNoWorse"],
  words: (facts: ApiUse & { isNoWorse: boolean }, at) => apiUseWords(facts, at),
  levelFor: ({ isNoWorse }) => (isNoWorse ? "note" : undefined),
});

/** The clusters that manifests are meant for, and the words in which that was claimed. */
export interface ClusterClaim extends ClusterRange {
  readonly source: string;
}

/** One side's manifests, under its claim. */
export interface ManifestSet {
  readonly documents: readonly Manifest[];
  readonly claim: ClusterClaim | undefined;
}

interface ApiGap {
  readonly document: Manifest;
  readonly api: BuiltInApi;
  readonly isRemoved: boolean;
}

export function configuredClaim(range: ClusterRange | undefined): ClusterClaim | undefined {
  return (
    range && {
      ...range,
      source: `the configured range, ${range.min === undefined ? "up" : `1.${range.min}`} ${range.max === undefined ? "and later" : `to 1.${range.max}`}`,
    }
  );
}

function gapsIn({ documents, claim }: ManifestSet): ApiGap[] {
  return documents.flatMap((document) => {
    const api = builtInApi(document.apiVersion, document.kind);
    const isRemoved = api?.removed !== undefined && api.removed <= (claim?.max ?? Number.POSITIVE_INFINITY);
    return api && (isRemoved || api.since > (claim?.min ?? api.since)) ? [{ document, api, isRemoved }] : [];
  });
}

const hasApiRemovedBy = (minor: number, documents: readonly Manifest[]): boolean =>
  gapsIn({ documents, claim: { min: undefined, max: minor, source: "" } }).length > 0;

/** Uses of APIs that claimed clusters lack, unless the base had the same gap. `installedWith` gives the base's part of an installation. */
export function apiGaps(
  base: ManifestSet,
  head: ManifestSet,
  installedWith = (_document: Manifest): readonly Manifest[] => base.documents,
): Finding[] {
  const keyOf = ({ document, api, isRemoved }: ApiGap): string => `${api.apiVersion} ${titleOf(document)} ${isRemoved}`;
  // A first claim makes old gaps count.
  const known = new Set(head.claim && !base.claim ? [] : gapsIn(base).map(keyOf));
  return uniqueBy(gapsIn(head), keyOf)
    .filter((gap) => !known.has(keyOf(gap)))
    .map(({ document, api, isRemoved }) => {
      const site = { subject: subjectOf(document), place: document.place("apiVersion") };
      const use = { apiVersion: api.apiVersion, isRemoved, minor: isRemoved ? (api.removed as number) : api.since };
      const successor = isRemoved ? replacementFor(api) : undefined;
      const fix =
        successor &&
        `Use ${successor.apiVersion}, which is served from Kubernetes 1.${successor.since}${head.claim ? ", or narrow the range" : ""}.`;
      return head.claim
        ? apiUnavailable.at(site, { ...use, claim: head.claim.source, fix })
        : removedApiAdded.at(site, { ...use, fix, isNoWorse: hasApiRemovedBy(use.minor, installedWith(document)) });
    });
}

export const servedApis = defineCheck({
  kinds: "all",
  repository({ upgrades, change: { clusters } }) {
    // A bundle answers to its own OpenShift range, with the other things that its validators refuse.
    const claimed = upgrades.filter(({ before, after }) => (after ?? before)?.upgradedBy !== "olm");
    const objectsOf = (side: "before" | "after", minor?: number): Manifest[] =>
      claimed.flatMap(
        ({ [side]: installation }) =>
          (
            (minor === undefined ? undefined : installation?.with?.({ cluster: { minor, installed: undefined } })) ??
            installation
          )?.objects ?? [],
      );
    const [baseClaim, claim] = [configuredClaim(clusters.base), configuredClaim(clusters.head)];
    const removed = apiGaps(
      { documents: objectsOf("before"), claim: baseClaim && { ...baseClaim, min: undefined } },
      { documents: objectsOf("after"), claim: claim && { ...claim, min: undefined } },
      (document) => {
        const { before } = claimed.find(({ after }) => after?.objects.includes(document)) ?? {};
        return before ? [...before.objects, ...before.allOf(document.kind)] : [];
      },
    );
    if (claim?.min === undefined) return removed;
    // A chart can choose its APIs by the cluster's version, so each end of the range judges its own rendering.
    const tooNew = apiGaps(
      { documents: objectsOf("before", claim.min), claim: baseClaim && { ...baseClaim, max: 0 } },
      { documents: objectsOf("after", claim.min), claim: { ...claim, max: 0 } },
    );
    return [...removed, ...tooNew];
  },
});
