import { groupBy, missingFrom, unique } from "../../data/collections.ts";
import type { Json } from "../../data/json.ts";
import { equal, get, textAt, textsAt, without } from "../../data/json.ts";
import { type Crd, type CrdVersion, storageOf, versionNamed } from "../../kubernetes/crd.ts";
import type { ClusterRange } from "../../model/change.ts";
import type { ApiName } from "../../model/evidence.ts";
import type { Finding, Site } from "../../model/finding.ts";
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
    place: head.document.place("spec", ...keys),
    was: base.document.place("spec", ...keys),
  });
  for (const [key, at] of [
    ["scope", ["scope"]],
    ["kind", ["names", "kind"]],
  ] as const) {
    if (base[key] && head[key] && base[key] !== head[key])
      yield rules.immutableChanged.at(
        site(...at),
        `The ${key} is now ${head[key]}; it was ${base[key]}, and it can't change.`,
      );
  }
  const [before, after] = [namesOf(base), namesOf(head)];
  for (const [key, word] of base.kind === head.kind ? Object.entries(NAME_WORDS) : []) {
    const stillWork = [
      ...(after[key] ?? []),
      ...(key === "singular" ? [head.kind.toLowerCase(), ...(after.shortNames ?? [])] : []),
    ];
    for (const name of missingFrom(stillWork, before[key] ?? []))
      yield rules.nameRemoved.at(site("names", key), `The ${word} ${name} is removed.`);
    for (const name of missingFrom(before[key] ?? [], after[key] ?? []))
      yield rules.accessAdded.at(site("names", key), `The ${word} ${name} is new.`);
  }
  for (const key of unique([base, head].flatMap(({ spec }) => Object.keys(without(spec, UNDERSTOOD))))) {
    if (!equal(get(base.spec, key), get(head.spec, key)))
      yield unknownChange.at(site(key), `spec.${key} changed, which upgate doesn't understand.`);
  }
}

/** What upgrading from one definition of a CRD to another does. */
export function compareCrds(base: Crd, head: Crd, clusters?: ClusterRange): Finding[] {
  // One version is usually added to, or dropped from, all the CRDs of a group at once.
  const ofVersions = [...compareVersions(base, head, clusters)].map((finding) => ({
    change: finding.message,
    ...finding,
  }));
  return [...definitionChanges(base, head), ...ofVersions].map((finding) => ({ ...finding, kind: head.kind }));
}

/** The upgrade, and whether the head can be installed at all. */
export function reviewCrd(base: Crd, head: Crd, clusters: ClusterRange | undefined): Finding[] {
  const faults = installFaults(head, base);
  // What a broken keyword would refuse is beside the point.
  const siteKey = ({ subject, path }: Finding): string => `${subject.version} ${path}`;
  const broken = new Set(faults.filter(({ level, path }) => level === "blocker" && path).map(siteKey));
  return [...faults, ...compareCrds(base, head, clusters).filter((finding) => !broken.has(siteKey(finding)))];
}

function mainVersion(crd: Crd): CrdVersion | undefined {
  const stored = storageOf(crd);
  return stored?.served ? stored : (crd.versions.find(({ served }) => served) ?? stored);
}

function witnessFor(crd: Crd): Finding["witness"] {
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
  const differences = changes
    .filter(({ level, rule }) => isHarmful(level) || rule === fieldUndeclared)
    .map(({ message }) => message);
  const migration = {
    kind: "rename",
    from: nameOf(base, old),
    to: nameOf(head, now),
    hasStatus: Boolean(now?.subresources.status),
    differences,
  } as const;
  const site = {
    subject: { name: base.name },
    place: head.document.place("metadata", "name"),
    was: base.document.place("metadata", "name"),
  };
  return rules.crdRenamed.at(site, `${base.name} is renamed to ${head.name}: existing objects aren't carried over.`, {
    migration,
    kind: base.kind,
    witness: witnessFor(base),
  });
}

/** A finding about a CRD that only one side has, or about a pair that is one CRD under two names. */
export interface Turnover {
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

export function turnover(removed: readonly Crd[], added: readonly Crd[]): Turnover[] {
  const [gone, fresh] = [new Set(removed), new Set(added)];
  const found: Turnover[] = [];
  for (const { keyOf, holds } of RENAME_SIGNS) {
    const candidates = groupBy(gone.size > 0 ? fresh : [], keyOf);
    for (const base of fresh.size > 0 ? gone : []) {
      const head = candidates.get(keyOf(base))?.find((candidate) => fresh.has(candidate) && holds(base, candidate));
      if (head && gone.delete(base) && fresh.delete(head)) found.push({ finding: renamed(base, head), base, head });
    }
  }
  for (const base of gone) {
    const site = { subject: { name: base.name }, place: base.document.place("metadata", "name"), gone: true };
    found.push({
      finding: rules.crdRemoved.at(site, `${base.name} is removed.`, {
        kind: base.kind,
        witness: witnessFor(base),
        change: base.isDerived ? `${base.document.file} is removed` : undefined,
      }),
      base,
    });
  }
  for (const head of fresh)
    found.push({
      finding: rules.crdAdded.at(
        { subject: { name: head.name }, place: head.document.place("metadata", "name") },
        `${head.name} is new.`,
        { kind: head.kind },
      ),
      head,
    });
  return found;
}
