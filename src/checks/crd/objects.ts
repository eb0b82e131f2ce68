import { groupBy, missingFrom, unique } from "../../data/collections.ts";
import { type DataPath, get, isObject, type JsonObject, objectAt, textAt } from "../../data/json.ts";
import { counted, listed } from "../../data/words.ts";
import { type Crd, type CrdVersion, versionNamed } from "../../kubernetes/crd.ts";
import type { AffectedObject } from "../../model/evidence.ts";
import type { Finding } from "../../model/finding.ts";
import { isHarmful } from "../../model/rule.ts";
import type { Subject } from "../../model/subject.ts";
import { Undecided, withinBudget } from "../../schema/budget.ts";
import { dotted, isWithin } from "../../schema/path.ts";
import { store } from "../../schema/store.ts";
import type { Refusal } from "../../schema/validate.ts";
import { validate } from "../../schema/validate.ts";
import type { Document } from "../../yaml/document.ts";
import { fateOf } from "./proof.ts";
import { objectAffected, undecided } from "./schema-rules.ts";

interface Harm {
  readonly subject: Subject;
  /** Undefined when the whole version or CRD is gone. */
  readonly path: DataPath | undefined;
  readonly affected: AffectedObject;
  /** The reason as fingerprints have it. */
  readonly knownAs: string;
}

function nameOf({ value }: Document): string {
  const name = [textAt(value, "metadata", "namespace"), textAt(value, "metadata", "name") ?? "(unnamed)"]
    .filter(Boolean)
    .join("/");
  return `${textAt(value, "kind")} ${name}`;
}

/** The server makes up a name from generateName. */
const asSent = (value: JsonObject): JsonObject => ({
  ...value,
  metadata: { name: textAt(value, "metadata", "name") ?? "generated" },
});

function versionOf({ value }: Document, crd: Crd): CrdVersion | undefined {
  return get(value, "kind") === crd.kind
    ? crd.versions.find(({ name, served }) => served && textAt(value, "apiVersion") === `${crd.group}/${name}`)
    : undefined;
}

function harmsTo(document: Document, base: Crd, head: Crd | undefined): Harm[] | Undecided {
  const { value } = document;
  const version = versionOf(document, base);
  if (!version || !isObject(value)) return [];
  const harm = (effect: AffectedObject["effect"], reason: string, path?: DataPath, knownAs = reason): Harm => {
    const { file, line } = document.place(...(path ?? ["apiVersion"]))();
    return {
      subject: { name: base.name, version: version.name },
      path,
      knownAs,
      affected: { name: nameOf(document), file, line, effect, reason },
    };
  };
  const kept = head && versionNamed(head, version.name);
  if (!head || !kept?.served) return [harm("refused", `${value.apiVersion} is no longer served`)];
  const fate = withinBudget(() => fateOf({ crd: base, version }, { crd: head, version: kept }, asSent(value)));
  if (fate instanceof Undecided) return fate;
  // A sample that shows off a new field holds something that no cluster has stored.
  const wasStored = ({ path }: Refusal): boolean =>
    !fate?.prunedBefore.some((gone) => gone.every((step, index) => step === path[index]));
  return [
    ...(fate?.refusals ?? [])
      .filter(wasStored)
      .map(({ path, reason, knownAs = reason }) =>
        harm("refused", `${dotted(path) || "it"} ${reason}`, path, `${dotted(path) || "it"} ${knownAs}`),
      ),
    ...(fate?.pruned ?? []).map((path) => harm("pruned", `${dotted(path)} is dropped`, path)),
  ];
}

function explains({ subject, path, level }: Finding, harm: Harm): boolean {
  const isAboutIt =
    subject.name === harm.subject.name && (subject.version ?? harm.subject.version) === harm.subject.version;
  if (!isHarmful(level) || !isAboutIt) return false;
  return harm.path === undefined
    ? path === undefined
    : subject.version !== undefined && isWithin(path ?? "", harm.path);
}

const precisionOf = ({ subject, path = "" }: Finding): number => (subject.version ?? "").length + path.length;

/** A real object shows that the value is in use, so that is no longer in doubt. */
function withAffected(finding: Finding, affected: readonly AffectedObject[]): Finding {
  const isRefuted = finding.cause === "newly-declared" || finding.cause === "edge-value";
  return { ...finding, affected, cause: isRefuted ? undefined : finding.cause };
}

/** Names each object on the finding that explains its harm, or in a finding of its own. */
export function withAffectedObjects(
  findings: readonly Finding[],
  objects: readonly Document[],
  base: Crd,
  head: Crd | undefined,
): Finding[] {
  const affected = new Map<Finding, AffectedObject[]>(findings.map((finding) => [finding, []]));
  const extra: Finding[] = [];
  const place = (head ?? base).document.place("metadata", "name");
  for (const document of objects) {
    const harms = harmsTo(document, base, head);
    if (harms instanceof Undecided) {
      if (findings.some(({ level }) => level !== "note"))
        extra.push(
          undecided.at(
            { subject: { name: base.name }, place },
            `upgate can't tell whether ${nameOf(document)} stays valid: ${harms.message}.`,
          ),
        );
      continue;
    }
    for (const harm of harms) {
      const [cause] = findings
        .filter((finding) => explains(finding, harm))
        .sort((a, b) => precisionOf(b) - precisionOf(a));
      const path = dotted(harm.path ?? []).replace(/\[\d+\]/g, "[*]") || undefined;
      const words = (reason: string): string =>
        `${harm.affected.name} ${harm.affected.effect === "refused" ? "is now refused" : "now loses data"}: ${reason}.`;
      if (cause) affected.get(cause)?.push(harm.affected);
      else
        extra.push(
          objectAffected.at({ subject: harm.subject, path, place }, words(harm.affected.reason), {
            affected: [harm.affected],
            kind: base.kind,
            knownAs: words(harm.knownAs),
          }),
        );
    }
  }
  return [
    ...[...affected].map(([finding, list]) => (list.length > 0 ? withAffected(finding, list) : finding)),
    ...extra,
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
