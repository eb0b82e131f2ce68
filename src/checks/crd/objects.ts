import { groupBy, missingFrom, unique } from "../../data/collections.ts";
import { type DataPath, get, isObject, type JsonObject, objectAt, textAt, withValueAt } from "../../data/json.ts";
import { dotted, isWithin } from "../../data/path.ts";
import { counted, listed } from "../../data/words.ts";
import { type Crd, type CrdVersion, versionNamed } from "../../kubernetes/crd.ts";
import type { AffectedObject } from "../../model/evidence.ts";
import type { Finding } from "../../model/finding.ts";
import type { Refusing } from "../../model/rule.ts";
import { isHarmful } from "../../model/rule.ts";
import type { Located } from "../../model/stages.ts";
import { located } from "../../model/stages.ts";
import type { Subject } from "../../model/subject.ts";
import { Undecided, withinBudget } from "../../schema/budget.ts";
import { asSent, store } from "../../schema/store.ts";
import { validate } from "../../schema/validate.ts";
import type { Document } from "../../yaml/document.ts";
import { effectOn, type ObjectEffect } from "./proof.ts";
import { fieldRemoved, objectAffected, undecided } from "./schema-rules.ts";
import type { ObjectHarm } from "./words.ts";

export interface ObjectHarmed {
  readonly subject: Subject;
  /** Undefined when the whole version or CRD is gone. */
  readonly path: DataPath | undefined;
  readonly affected: AffectedObject;
  readonly facts: ObjectHarm;
}

function nameOf({ value }: Document): string {
  const name = [textAt(value, "metadata", "namespace"), textAt(value, "metadata", "name") ?? "(unnamed)"]
    .filter(Boolean)
    .join("/");
  return `${textAt(value, "kind")} ${name}`;
}

function versionOf({ value }: Document, crd: Crd): CrdVersion | undefined {
  return get(value, "kind") === crd.kind
    ? crd.versions.find(({ name, served }) => served && textAt(value, "apiVersion") === `${crd.group}/${name}`)
    : undefined;
}

/** One of the user's own objects, or a sample from the repository. */
export interface TriedObject {
  readonly document: Document;
  readonly isYours: boolean;
}

const withoutPaths = (object: JsonObject, paths: readonly DataPath[]): JsonObject =>
  paths.reduce((rest, path) => objectAt(withValueAt(rest, path, undefined)), object);

export function harmsTo(
  { document, isYours }: TriedObject,
  base: Crd,
  head: Crd | undefined,
): ObjectHarmed[] | Undecided {
  const { value } = document;
  const version = versionOf(document, base);
  if (!version || !isObject(value)) return [];
  const harm = (effect: AffectedObject["effect"], { reason, failedRule }: Refusing, path?: DataPath): ObjectHarmed => {
    const { file, line } = document.place(...(path ?? ["apiVersion"]))();
    const [name, field] = [nameOf(document), path ? dotted(path) || "it" : String(value.apiVersion)];
    return {
      subject: { name: base.name, version: version.name },
      path,
      facts: { object: name, effect, field, reason, failedRule },
      affected: { name, file, line, effect, reason: `${field} ${reason}`, ...(isYours && { isYours }) },
    };
  };
  const kept = head && versionNamed(head, version.name);
  if (!head || !kept?.served) return [harm("refused", { reason: "is no longer served" })];
  const effectOnSent = (sent: JsonObject): ObjectEffect | undefined =>
    effectOn({ crd: base, version }, { crd: head, version: kept }, sent);
  const effects = withinBudget(() => {
    const whole = effectOnSent(asSent(value));
    // A sample that shows off a new field holds something that no cluster has stored.
    const unstored = whole?.refusals.length ? whole.prunedBefore : [];
    return unstored.length > 0 ? effectOnSent(withoutPaths(asSent(value), unstored)) : whole;
  });
  if (effects instanceof Undecided) return effects;
  return [
    ...(effects?.refusals ?? []).map((refusal) => harm("refused", refusal, refusal.path)),
    ...(effects?.pruned ?? []).map((path) => harm("pruned", { reason: "is dropped" }, path)),
  ];
}

function explains({ site: { subject, path }, level, context, rule }: Finding, harm: ObjectHarmed): boolean {
  const isAboutIt =
    subject.name === harm.subject.name && (subject.version ?? harm.subject.version) === harm.subject.version;
  // The removal of a scaffold's field is only a note, and still says why a sample loses it.
  const mayHarm = isHarmful(level) || context.catchesUpWith !== undefined || rule === fieldRemoved;
  if (!mayHarm || !isAboutIt) return false;
  return harm.path === undefined
    ? path === undefined
    : subject.version !== undefined && isWithin(path ?? "", harm.path);
}

const precisionOf = ({ finding: { site } }: Located): number =>
  (site.subject.version ?? "").length + (site.path ?? "").length;

/** Names each object on the finding that explains its harm, or in a finding of its own. */
export function withAffectedObjects(
  findings: readonly Located[],
  objects: readonly TriedObject[],
  base: Crd,
  head: Crd | undefined,
): Located[] {
  const affected = new Map<Located, AffectedObject[]>(findings.map((found) => [found, []]));
  const extra: Finding[] = [];
  const doubts: { readonly object: string; readonly reason: string }[] = [];
  const place = (head ?? base).document.place("metadata", "name");
  for (const tried of objects) {
    const harms = harmsTo(tried, base, head);
    if (harms instanceof Undecided) {
      doubts.push({ object: nameOf(tried.document), reason: harms.message });
      continue;
    }
    for (const harm of harms) {
      const [cause] = findings
        .filter(({ finding }) => explains(finding, harm))
        .sort((a, b) => precisionOf(b) - precisionOf(a));
      const path = dotted(harm.path ?? []).replace(/\[\d+\]/g, "[*]") || undefined;
      const site = { subject: harm.subject, kind: base.kind, path, place };
      if (cause) affected.get(cause)?.push(harm.affected);
      else extra.push(objectAffected.at(site, harm.facts, { affected: [harm.affected] }));
    }
  }
  const mayHurt = findings.some(({ finding }) => finding.level !== "note");
  for (const [reason, alike] of groupBy(mayHurt ? doubts : [], (doubt) => doubt.reason)) {
    const names = unique(alike.map(({ object }) => object));
    const object = names.length > 1 ? `each of ${listed(names)}` : listed(names);
    extra.push(undecided.at({ subject: { name: base.name }, place }, { about: "object", object, reason }));
  }
  return [
    ...[...affected].map(([found, hurt]) => located(found, { affected: hurt })),
    ...extra.map((finding) => located(finding)),
  ];
}

const MOST_INVALID_NAMED = 20;

/** How many of the user's objects could be tried against the installed CRDs, and which of them those refuse already. */
export function aboutTriedObjects(objects: readonly Document[], installed: ReadonlyMap<string, Crd>): string[] {
  const byKind = groupBy(installed.values(), ({ kind }) => kind);
  const tried = objects.flatMap((document) => {
    const [version] = (byKind.get(textAt(document.value, "kind") ?? "") ?? []).flatMap(
      (crd) => versionOf(document, crd) ?? [],
    );
    return version ? [{ document, schema: version.schema() }] : [];
  });
  const invalid = tried.flatMap(({ document, schema }) => {
    const refusals = withinBudget(() => validate(schema, store(schema, asSent(objectAt(document.value)))));
    const [refusal] = refusals instanceof Undecided ? [] : refusals;
    if (!refusal) return [];
    const { file, line } = document.place(...refusal.path)();
    return `${nameOf(document)} (${file}:${line}) is invalid already: ${dotted(refusal.path) || "it"} ${refusal.reason}.`;
  });
  const others = missingFrom(
    tried.map(({ document }) => document),
    objects,
  );
  const apis = unique(others.map(({ value }) => `${textAt(value, "kind")} in ${textAt(value, "apiVersion")}`));
  return [
    `Tried ${tried.length} of your ${counted(objects.length, "object")}${invalid.length > 0 ? `, of which ${invalid.length} ${invalid.length > 1 ? "were" : "was"} already invalid` : ""}.${others.length > 0 ? ` No CRD of the base serves the rest: ${listed(apis)}.` : ""}`,
    ...invalid.slice(0, MOST_INVALID_NAMED),
  ];
}
