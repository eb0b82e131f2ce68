import { groupBy, missingFrom, unique } from "../../data/collections.ts";
import type { Json } from "../../data/json.ts";
import { equal, get, textAt, textsAt, without } from "../../data/json.ts";
import { type Crd, type CrdVersion, servedNames, storageOf, versionNamed } from "../../kubernetes/crd.ts";
import type { Cause } from "../../model/cause.ts";
import type { ClusterRange } from "../../model/change.ts";
import type { ApiName, Witness } from "../../model/evidence.ts";
import type { Finding, Site } from "../../model/finding.ts";
import { withCause } from "../../model/finding.ts";
import { addressOf, statementKeyOf } from "../../model/identity.ts";
import { wordsOf } from "../../model/message.ts";
import { isHarmful } from "../../model/rule.ts";
import { outlineOf, sameMeaning } from "../../schema/meaning.ts";
import * as rules from "./crd-rules.ts";
import { installFaults } from "./installable/installability.ts";
import { unservedWitness } from "./proof.ts";
import { fieldUndeclared, unknownChange } from "./schema-rules.ts";
import { compareSchemas } from "./schemas.ts";
import { compareVersions } from "./versions.ts";

const UNDERSTOOD = [
  "group",
  "names",
  "scope",
  "versions",
  "version",
  "conversion",
  "preserveUnknownFields",
  "validation",
  "subresources",
  "additionalPrinterColumns",
];

function namesOf({ spec, kind }: Crd): Record<string, string[]> {
  return {
    singular: [textAt(spec, "names", "singular") || kind.toLowerCase()],
    listKind: [textAt(spec, "names", "listKind") || `${kind}List`],
    shortNames: textsAt(spec, "names", "shortNames"),
    categories: textsAt(spec, "names", "categories"),
  };
}

const NAME_WORDS: Readonly<Record<string, string>> = {
  singular: "singular name",
  listKind: "list kind",
  shortNames: "short name",
  categories: "category",
};

function* definitionChanges(base: Crd, head: Crd): Iterable<Finding> {
  const site = (...keys: string[]): Site => ({
    subject: { name: head.name },
    kind: head.kind,
    place: head.document.place("spec", ...keys),
    was: base.document.place("spec", ...keys),
  });
  for (const [key, at] of [
    ["scope", ["scope"]],
    ["kind", ["names", "kind"]],
  ] as const) {
    // No cluster has a CRD with a scope that doesn't exist.
    const wasInstallable = key === "kind" || ["Namespaced", "Cluster"].includes(base.scope ?? "");
    if (wasInstallable && base[key] && head[key] && base[key] !== head[key])
      yield rules.immutableChanged.at(site(...at), { key, was: base[key], now: head[key] });
  }
  const [before, after] = [namesOf(base), namesOf(head)];
  for (const [key, word] of base.kind === head.kind ? Object.entries(NAME_WORDS) : []) {
    const stillWork = [
      ...(after[key] ?? []),
      ...(key === "singular" ? [head.kind.toLowerCase(), ...(after.shortNames ?? [])] : []),
    ];
    for (const name of missingFrom(stillWork, before[key] ?? []))
      yield rules.nameRemoved.at(site("names", key), { what: word, name });
    for (const name of missingFrom(before[key] ?? [], after[key] ?? []))
      yield rules.accessAdded.at(site("names", key), { what: word, name });
  }
  for (const key of unique([base, head].flatMap(({ spec }) => Object.keys(without(spec, UNDERSTOOD))))) {
    if (!equal(get(base.spec, key), get(head.spec, key))) yield unknownChange.at(site(key), { of: "definition", key });
  }
}

/** What upgrading from one definition of a CRD to another does. */
export function compareCrds(base: Crd, head: Crd, clusters?: ClusterRange): Finding[] {
  const findings = [...definitionChanges(base, head), ...compareVersions(base, head, clusters)];
  const sayingsOf = (finding: Finding): string => `${finding.site.path} ${statementKeyOf(finding)}`;
  const versionsOf = ({ site }: Finding): string[] =>
    site.subject.version === undefined ? servedNames(base) : [site.subject.version];
  const alike = groupBy(findings, sayingsOf);
  return findings.map((finding) => {
    const isOnlyAlpha =
      finding.level === "breaking" && alike.get(sayingsOf(finding))?.flatMap(versionsOf).every(isAlpha);
    return isOnlyAlpha ? withCause(finding, "alpha-version") : finding;
  });
}

const isAlpha = (version: string): boolean => /^v\d+alpha\d*$/.test(version);
const causesOfLoss = (crd: Crd): Cause[] => (servedNames(crd).every(isAlpha) ? ["alpha-version"] : []);

/** The upgrade, and whether the head can be installed at all. */
export function reviewCrd(base: Crd, head: Crd, clusters: ClusterRange | undefined): Finding[] {
  const faults = installFaults(head, base);
  // What a broken keyword would refuse is beside the point.
  const broken = new Set(
    faults.filter(({ level, site }) => level === "blocker" && site.path).map(({ site }) => addressOf(site)),
  );
  return [...faults, ...compareCrds(base, head, clusters).filter(({ site }) => !broken.has(addressOf(site)))];
}

function mainVersion(crd: Crd): CrdVersion | undefined {
  const stored = storageOf(crd);
  return stored?.served ? stored : (crd.versions.find(({ served }) => served) ?? stored);
}

function witnessFor(crd: Crd): Witness | undefined {
  const version = mainVersion(crd);
  return version && unservedWitness({ crd, version });
}

function renamed(base: Crd, head: Crd): Finding {
  const old = mainVersion(base);
  const same = versionNamed(head, old?.name);
  const now = same?.served ? same : mainVersion(head);
  const nameOf = ({ name, group, kind }: Crd, version: CrdVersion | undefined): ApiName => ({
    crd: name,
    group,
    kind,
    version: version?.name ?? "",
  });
  const changes = old && now ? compareSchemas({ crd: base, version: old }, { crd: head, version: now }) : [];
  const differences = changes.filter(({ level, rule }) => isHarmful(level) || rule === fieldUndeclared).map(wordsOf);
  const migration = {
    kind: "rename",
    from: nameOf(base, old),
    to: nameOf(head, now),
    hasStatus: Boolean(now?.subresources.status),
    differences,
  } as const;
  const site = {
    subject: { name: base.name },
    kind: base.kind,
    place: head.document.place("metadata", "name"),
    was: base.document.place("metadata", "name"),
  };
  return rules.crdRenamed.at(site, { to: head.name, migration }, witnessFor(base), causesOfLoss(base));
}

/** A finding about a CRD that only one side has, or about a pair that is one CRD under two names. */
export interface LoneCrdFinding {
  readonly finding: Finding;
  readonly base?: Crd;
  readonly head?: Crd;
}

const storedSchemaOf = (crd: Crd): Json | undefined => storageOf(crd)?.declared;
const hasSameSchema = (base: Crd, head: Crd): boolean => sameMeaning(storedSchemaOf(base), storedSchemaOf(head));

/** From the surest to the weakest. Only CRDs with the same key are compared. */
const RENAME_SIGNS: readonly { keyOf(crd: Crd): string; holds(base: Crd, head: Crd): boolean }[] = [
  { keyOf: ({ kind }) => kind, holds: (base, head) => base.group === head.group || hasSameSchema(base, head) },
  { keyOf: ({ kind }) => kind, holds: () => true },
  {
    keyOf: (crd) => `${crd.group} ${outlineOf(storedSchemaOf(crd))}`,
    holds: (base, head) => get(storedSchemaOf(base), "properties") !== undefined && hasSameSchema(base, head),
  },
];

export function addedOrRemovedCrds(removed: readonly Crd[], added: readonly Crd[]): LoneCrdFinding[] {
  const [gone, fresh] = [new Set(removed), new Set(added)];
  const found: LoneCrdFinding[] = [];
  for (const { keyOf, holds } of RENAME_SIGNS) {
    const candidates = groupBy(gone.size > 0 ? fresh : [], keyOf);
    for (const base of fresh.size > 0 ? gone : []) {
      const head = candidates.get(keyOf(base))?.find((candidate) => fresh.has(candidate) && holds(base, candidate));
      if (head && gone.delete(base) && fresh.delete(head)) found.push({ finding: renamed(base, head), base, head });
    }
  }
  for (const base of gone) {
    const site = {
      subject: { name: base.name },
      kind: base.kind,
      place: base.document.place("metadata", "name"),
      gone: true,
    };
    const definition = base.isDerived ? base.document.file : base.name;
    found.push({ finding: rules.crdRemoved.at(site, { definition }, witnessFor(base), causesOfLoss(base)), base });
  }
  for (const head of fresh)
    found.push({
      finding: rules.crdAdded.at(
        { subject: { name: head.name }, kind: head.kind, place: head.document.place("metadata", "name") },
        { crd: head.name },
      ),
      head,
    });
  return found;
}
