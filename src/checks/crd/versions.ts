import { missingFrom, unique } from "../../data/collections.ts";
import { equal, get, listAt, objectAt, textAt, without } from "../../data/json.ts";
import { type Crd, type CrdVersion, storageOf, versionNamed } from "../../kubernetes/crd.ts";
import type { ClusterRange } from "../../model/change.ts";
import type { Procedure } from "../../model/evidence.ts";
import { witnessIn } from "../../model/evidence.ts";
import type { Finding, Site } from "../../model/finding.ts";
import { inContext } from "../../model/finding.ts";
import { sameMeaning } from "../../schema/meaning.ts";
import * as rules from "./crd-rules.ts";
import { newDeprecations } from "./deprecations.ts";
import type { Versioned } from "./node-pair.ts";
import { topPair } from "./node-pair.ts";
import { unservedWitness } from "./proof.ts";
import { scaleRefusals } from "./scale.ts";
import { unknownChange } from "./schema-rules.ts";
import { compareSchemas, dataLosses } from "./schemas.ts";

const UNDERSTOOD = [
  "name",
  "served",
  "storage",
  "schema",
  "subresources",
  "deprecated",
  "deprecationWarning",
  "additionalPrinterColumns",
  "selectableFields",
];

function siteOf({ crd, version }: Versioned, ...keys: string[]): Site {
  return {
    subject: { name: crd.name, version: version.name },
    kind: crd.kind,
    place: crd.document.place(...version.at, ...keys),
  };
}

function leaving({ crd, version }: Versioned, isUnlisted: boolean): Procedure {
  return {
    step: "leave-version",
    crd: crd.name,
    version: version.name,
    stored: storageOf(crd)?.name ?? "",
    isUnlisted,
  };
}

function unserved(site: Site, from: Versioned, isRemoved: boolean): Finding {
  const { name, raw } = from.version;
  const finding = rules.versionUnserved.at(
    site,
    { version: name, isRemoved, procedure: leaving(from, isRemoved) },
    unservedWitness(from),
  );
  return inContext(finding, { wasDeprecated: raw.deprecated === true });
}

function* removedVersion(from: Versioned, head: Crd): Iterable<Finding> {
  const { name, served, storage } = from.version;
  const site = {
    ...siteOf(from),
    kind: head.kind,
    place: head.document.place("spec", "versions", "none"),
    was: siteOf(from).place,
  };
  const procedure = leaving(from, true);
  if (storage) yield rules.storedVersionRemoved.at(site, { version: name });
  else if (served) yield unserved(site, from, true);
  else yield rules.unservedVersionRemoved.at(site, { version: name, procedure });
}

function* addedVersion(to: Versioned): Iterable<Finding> {
  const { name, served, declared, storage } = to.version;
  const stored = storageOf(to.crd);
  if (!served) return;
  if (to.crd.hasWebhook || storage || !stored || sameMeaning(declared, stored.declared))
    yield rules.versionAdded.at(siteOf(to), { version: name });
  else yield rules.versionUnconverted.at(siteOf(to), { version: name, stored: stored.name });
}

function* subresourceChanges(from: Versioned, to: Versioned): Iterable<Finding> {
  const [before, after] = [from.version.subresources, to.version.subresources];
  const site = (...keys: string[]): Site => ({
    ...siteOf(to),
    place: to.crd.document.place(...to.version.subresourcesAt, ...keys),
    was: from.crd.document.place(...from.version.subresourcesAt, ...keys),
  });
  for (const name of ["status", "scale"])
    if (before[name] && !after[name]) yield rules.subresourceRemoved.at(site(name), { name });
  if (after.status && !before.status) yield rules.statusSplitOff.at(site("status"), {});
  if (after.scale && !before.scale) yield rules.accessAdded.at(site("scale"), { what: "subresource", name: "scale" });
  for (const key of before.scale && after.scale ? Object.keys(objectAt(before.scale)) : []) {
    const [old, now] = [textAt(before.scale, key), textAt(after.scale, key)];
    if (old && !now) yield rules.subresourceRemoved.at(site("scale", key), { name: "scale", key });
    else if (old !== now) yield unknownChange.at(site("scale", key), { of: "scale", key, was: old, now });
  }
}

function* keptVersion(from: Versioned, to: Versioned): Iterable<Finding> {
  const [base, head] = [from.version, to.version];
  const site = (key: string): Site => ({ ...siteOf(to, key), was: siteOf(from, key).place });
  if (base.served && !head.served) {
    yield unserved(site("served"), from, false);
  }
  if (!base.served) yield* addedVersion(to);
  if (!(base.served && head.served) && !(base.storage && head.storage)) {
    if (!head.served && !sameMeaning(base.declared, head.declared))
      yield rules.harmlessChange.at(site("schema"), { change: "unserved schema" });
    return;
  }
  if (head.raw.deprecated === true && base.raw.deprecated !== true)
    yield rules.versionDeprecated.at(site("deprecated"), { version: head.name });
  yield* subresourceChanges(from, to);
  yield* scaleRefusals(from, to);
  const [before, after] = [base, head].map(({ raw }) =>
    listAt(raw, "selectableFields").map((field) => textAt(field, "jsonPath") ?? ""),
  ) as [string[], string[]];
  for (const path of missingFrom(after, before))
    yield rules.selectableRemoved.at(site("selectableFields"), { field: path });
  for (const path of missingFrom(before, after))
    yield rules.accessAdded.at(site("selectableFields"), { what: "selectable field", name: path });
  if (
    from.crd.isLegacy === to.crd.isLegacy &&
    !equal(base.raw.additionalPrinterColumns, head.raw.additionalPrinterColumns)
  ) {
    yield rules.harmlessChange.at(site("additionalPrinterColumns"), { change: "columns" });
  }
  for (const key of unique([base, head].flatMap(({ raw }) => Object.keys(without(raw, UNDERSTOOD))))) {
    if (!equal(get(base.raw, key), get(head.raw, key))) yield unknownChange.at(site(key), { of: "version", key });
  }
  yield* compareSchemas(from, to);
  yield* newDeprecations(topPair(from, to));
}

function* storageMove(base: Crd, head: Crd): Iterable<Finding> {
  const [old, now] = [storageOf(base), storageOf(head)];
  if (
    !old ||
    !now ||
    old.name === now.name ||
    !versionNamed(head, old.name) ||
    head.versions.filter(({ storage }) => storage).length > 1
  )
    return;
  const to = { crd: head, version: now };
  const migration = { kind: "storage", crd: head.name, from: old.name, to: now.name } as const;
  const losses = head.hasWebhook ? [] : dataLosses({ crd: base, version: old }, to);
  const move = { from: old.name, to: now.name, migration };
  const refusals = head.hasWebhook
    ? []
    : compareSchemas({ crd: base, version: old }, to).filter(
        ({ evidence }) => witnessIn(evidence)?.effect === "refused",
      );
  const stricter = missingFrom(
    losses.map(({ site }) => site.path),
    refusals.map(({ site }) => site.path),
  ).filter((path) => path !== undefined);
  yield rules.storageMoved.at(
    { ...siteOf(to, "storage"), subject: { name: head.name } },
    { ...move, stricter, isNew: !versionNamed(base, now.name) },
  );
  for (const loss of losses) {
    // A value of the old type is accepted through the old version, and only fails when it is read back.
    const witness = witnessIn(loss.evidence)?.effect === "pruned" ? loss.evidence : undefined;
    yield rules.storageLosesData.at({ ...siteOf(to, "storage"), path: loss.site.path }, { ...move, loss }, witness);
  }
}

function* conversionChange(base: Crd, head: Crd): Iterable<Finding> {
  if (base.hasWebhook === head.hasWebhook) return;
  const site = {
    subject: { name: head.name },
    kind: head.kind,
    place: head.document.place("spec", "conversion", "strategy"),
    was: base.document.place("spec", "conversion", "strategy"),
  };
  const inUse = head.versions.filter(({ served, storage }) => served || storage);
  const differ = inUse.some(({ declared }: CrdVersion) => !sameMeaning(declared, inUse[0]?.declared));
  if (head.hasWebhook || !differ)
    yield rules.harmlessChange.at(site, { change: head.hasWebhook ? "webhook added" : "webhook removed" });
  else yield rules.webhookRemoved.at(site, { versions: inUse.map(({ name }) => name) });
}

export function* compareVersions(base: Crd, head: Crd, clusters: ClusterRange | undefined): Iterable<Finding> {
  for (const version of base.versions) {
    const kept = versionNamed(head, version.name);
    yield* kept
      ? keptVersion({ crd: base, version }, { crd: head, version: kept, clusters })
      : removedVersion({ crd: base, version }, head);
  }
  for (const version of head.versions)
    if (!versionNamed(base, version.name)) yield* addedVersion({ crd: head, version });
  yield* storageMove(base, head);
  yield* conversionChange(base, head);
}
