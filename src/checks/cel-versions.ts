// Rules that a claimed version of Kubernetes can't compile.

import { perObject } from "../data/cache.ts";
import { groupBy, missingFrom } from "../data/collections.ts";
import type { Json } from "../data/json.ts";
import { entriesOf, equal, isObject, without } from "../data/json.ts";
import { dotted, keywordsOf } from "../data/path.ts";
import { installationOf } from "../install/upgrade.ts";
import { CRD_KIND, type Crd, crdsAmong } from "../kubernetes/crd.ts";
import { celLibraryOf, FIRST_WITH_RULES, MODELLED_KUBERNETES } from "../kubernetes/releases.ts";
import type { ClusterRange } from "../model/change.ts";
import type { Finding, Site } from "../model/finding.ts";
import { defineRule } from "../model/finding.ts";
import type { Where } from "../model/rule.ts";
import type { Located } from "../model/stages.ts";
import { located } from "../model/stages.ts";
import { featuresOf } from "../schema/cel/features.ts";
import { RULES, schemaOf } from "../schema/schema.ts";
import { defineCheck } from "./check.ts";
import { celFaults, rulesIn } from "./crd/installable/cel.ts";
import type { SchemaObjection } from "./crd/installable/objection.ts";
import { filesExample } from "./examples.ts";
import { configuredClaim, type ManifestSet } from "./served-apis.ts";

const usingRule = (rule: string): string =>
  `crd.yaml: {$field: {type: array, maxItems: 8, items: {type: string, maxLength: 43}, ${RULES}: [{rule: "${rule}"}]}}`;

export interface CelNeed {
  readonly feature: string;
  readonly library: string;
  readonly since: number;
}

function celNeedWords({ feature, library, since }: CelNeed, at: Where): string {
  const isFunction = /^\.?[a-z][\w.]*$/i.test(feature) && feature !== "optionalOldSelf";
  const name = isFunction ? `${feature.replace(/^\./, "")}() from the library for ${library}` : library;
  return `${at.field} has a rule that uses ${name}, which needs Kubernetes 1.${since} or later.`;
}

export const celUnavailable = defineRule({
  id: "kubernetes/cel-unavailable",
  level: "blocker",
  title: "A supported cluster can't compile a CEL rule",
  spans: "fields",
  absolute: true,
  why: "A cluster that the project claims to support can't compile the rule, and refuses the whole CRD.",
  fix: "Write the rule without that library, or narrow the range.",
  example: filesExample(".upgate.yaml: {kubernetes: {min: '1.28'}}", usingRule("self.all(range, isCIDR(range))")),
  nearMiss: ["isCIDR(range)", "isURL(range)"],
  task: "adapt",
  words: (facts: CelNeed & { claim: string }, at) =>
    `${celNeedWords(facts, at)} Older versions are within ${facts.claim}.`,
});
export const celTooNew = defineRule({
  id: "kubernetes/cel-too-new",
  level: "warning",
  title: "A CEL rule needs a cluster newer than 1.34",
  spans: "fields",
  absolute: true,
  why: "Kubernetes 1.34 and older refuse the whole CRD, and the project doesn't say which clusters it supports.",
  fix: "Write the rule without that library, or state the supported range under kubernetes in .upgate.yaml.",
  example: filesExample("", usingRule("self.distinct().size() == self.size()")),
  nearMiss: ["self.distinct().size()", "self.map(item, item).size()"],
  task: "check-reliance",
  words: celNeedWords,
});

const boundedSize = (rule: string): string =>
  `crd.yaml: {$field: {type: array, maxItems: 64, items: {x-kubernetes-int-or-string: true, maxLength: 32, ${RULES}: [{rule: "${rule}"}]}}}`;

export const celCostlyOnOlder = defineRule({
  id: "kubernetes/cel-over-budget-on-older-cluster",
  level: "blocker",
  title: "A supported cluster finds a CEL rule too costly",
  spans: "fields",
  absolute: true,
  why: "Before 1.34 the server ignores the maxLength of an int-or-string when it estimates a rule's cost, and refuses the whole CRD.",
  fix: "Make the field a string, bound the lists around it more tightly, or narrow the range.",
  example: filesExample(".upgate.yaml: {kubernetes: {min: '1.33'}}", boundedSize("isQuantity(string(self))")),
  nearMiss: ["isQuantity(string(self))", "self != 0"],
  task: "adapt",
  words: ({ claim }: { claim: string }, at) =>
    `${at.field} has a rule that is over the cost budget before Kubernetes 1.34. Older versions are within ${claim}.`,
});

const FIRST_TO_BOUND_INT_OR_STRING = 34;

function withoutBoundsOfIntOrString(schema: Json): Json {
  if (!isObject(schema)) return schema;
  const own = schema["x-kubernetes-int-or-string"] === true ? without(schema, ["maxLength"]) : schema;
  return Object.fromEntries(entriesOf(own).map(([key, inner]) => [key, withoutBoundsOfIntOrString(inner)]));
}

function costlyOnOlder(crd: Crd, claim: string): Finding[] {
  return crd.versions.flatMap(({ name: version, declared, schemaAt }) => {
    const older = withoutBoundsOfIntOrString(declared ?? {});
    const faultsOf = (schema: Json | undefined): SchemaObjection[] => celFaults(schemaOf(schema), undefined);
    const [fault] = equal(older, declared) || faultsOf(declared).length > 0 ? [] : faultsOf(older);
    if (!fault) return [];
    const site = {
      subject: { name: crd.name, version },
      path: dotted(fault.steps) || undefined,
      kind: crd.kind,
      place: crd.document.place(...schemaAt, ...fault.at),
    };
    return [celCostlyOnOlder.at(site, { claim })];
  });
}

function costGaps(base: ManifestSet, head: ManifestSet): Located[] {
  const isBound = ({ claim }: ManifestSet): boolean => {
    const oldest = oldestClaimed(claim) ?? FIRST_TO_BOUND_INT_OR_STRING;
    return oldest >= FIRST_WITH_RULES && oldest < FIRST_TO_BOUND_INT_OR_STRING;
  };
  const claim = head.claim?.source ?? "";
  const formerCrds = groupBy(isBound(base) ? crdsIn(base) : [], ({ name }) => name);
  return (isBound(head) ? crdsIn(head) : []).flatMap((crd) => {
    const former = formerCrds.get(crd.name) ?? [];
    const found = former.some(({ document }) => document.value === crd.document.value) ? [] : costlyOnOlder(crd, claim);
    const isOld = found.length > 0 && former.some((old) => costlyOnOlder(old, claim).length > 0);
    return isOld ? [] : found.map((finding) => located(finding, { crds: [crd.name] }));
  });
}

interface Need extends CelNeed {
  readonly crd: Crd;
  readonly site: Site;
}

const needsOf = perObject((crd: Crd): Need[] =>
  crd.versions.flatMap(({ name: version, declared, schemaAt }) =>
    rulesIn(schemaOf(declared)).flatMap(({ schema, steps }) =>
      schema.rules.flatMap((rule, index) => {
        const site = {
          subject: { name: crd.name, version },
          path: dotted(steps) || undefined,
          kind: crd.kind,
          place: crd.document.place(...schemaAt, ...steps.flatMap(keywordsOf), RULES, index, "rule"),
        };
        return featuresOf(rule, schema).flatMap((feature) => {
          const library = celLibraryOf(feature);
          return library ? [{ crd, site, feature, library: library.name, since: library.since }] : [];
        });
      }),
    ),
  ),
);

const sourcesIn = (crd: Crd): string[] =>
  crd.versions.flatMap(({ declared }) =>
    rulesIn(schemaOf(declared)).flatMap(({ schema }) =>
      schema.rules.map((rule) => `${rule.optionalOldSelf} ${rule.source}`),
    ),
  );

const crdsIn = ({ documents }: ManifestSet): Crd[] => crdsAmong(documents);

/** The oldest cluster that is claimed and compiles rules, if the claim shows one. */
function oldestClaimed({ min, max = Number.POSITIVE_INFINITY }: ClusterRange = {}): number | undefined {
  return min === undefined
    ? max <= MODELLED_KUBERNETES
      ? max
      : undefined
    : Math.min(Math.max(min, FIRST_WITH_RULES), max);
}

/** Rules that need a newer Kubernetes than is claimed, and than the same CRD's rules needed in the base. */
export function celGaps(base: ManifestSet, head: ManifestSet): Located[] {
  const claimed = oldestClaimed(head.claim);
  const oldest = claimed ?? MODELLED_KUBERNETES;
  // A claim that reaches further back makes old rules count.
  const isWiderClaim = claimed !== undefined && claimed < (oldestClaimed(base.claim) ?? Number.POSITIVE_INFINITY);
  const formerCrds = groupBy(isWiderClaim ? [] : crdsIn(base), ({ name }) => name);
  const needs = (oldest < FIRST_WITH_RULES ? [] : crdsIn(head)).flatMap((crd) => {
    const former = formerCrds.get(crd.name) ?? [];
    const hasNewRule = missingFrom(former.flatMap(sourcesIn), sourcesIn(crd)).length > 0;
    const tooNew = hasNewRule ? needsOf(crd).filter(({ since }) => since > oldest) : [];
    return tooNew.filter(({ since }) => !former.some((old) => needsOf(old).some((need) => need.since >= since)));
  });
  const tooNew = needs.map(({ crd, site, ...need }) => {
    const claim = claimed === undefined ? undefined : head.claim?.source;
    const finding = claim === undefined ? celTooNew.at(site, need) : celUnavailable.at(site, { ...need, claim });
    return located(finding, { crds: [crd.name] });
  });
  return [...tooNew, ...costGaps(base, head)];
}

export const celVersions = defineCheck({
  kinds: [CRD_KIND],
  repository({ upgrades, change: { clusters } }) {
    // A bundle answers to its own OpenShift range.
    const applied = upgrades.filter((upgrade) => installationOf(upgrade).upgradedBy !== "olm");
    const setOf = (side: "before" | "after", range: ClusterRange | undefined): ManifestSet => ({
      documents: applied.flatMap(({ [side]: installation }) => installation?.objects ?? []),
      claim: configuredClaim(range),
    });
    return celGaps(setOf("before", clusters.base), setOf("after", clusters.head));
  },
});
