import { type DataPath, isObject, type JsonObject, textAt } from "../../data/json.ts";
import { type Crd, versionNamed } from "../../kubernetes/crd.ts";
import type { AffectedObject } from "../../model/evidence.ts";
import type { Finding } from "../../model/finding.ts";
import { isHarmful } from "../../model/rule.ts";
import type { Subject } from "../../model/subject.ts";
import { Undecided, withinBudget } from "../../schema/budget.ts";
import { dotted, isWithin } from "../../schema/path.ts";
import type { Refusal } from "../../schema/validate.ts";
import type { Document } from "../../yaml/document.ts";
import { fateOf } from "./proof.ts";
import { objectAffected, undecided } from "./schema-rules.ts";

interface Harm {
  readonly subject: Subject;
  /** Undefined when the whole version or CRD is gone. */
  readonly path: DataPath | undefined;
  readonly affected: AffectedObject;
}

function nameOf({ value }: Document): string {
  const name = [textAt(value, "metadata", "namespace"), textAt(value, "metadata", "name") ?? "(unnamed)"]
    .filter(Boolean)
    .join("/");
  return `${textAt(value, "kind")} ${name}`;
}

function harmsTo(document: Document, base: Crd, head: Crd | undefined): Harm[] | Undecided {
  const { value } = document;
  const version = base.versions.find(
    ({ name, served }) => served && textAt(value, "apiVersion") === `${base.group}/${name}`,
  );
  if (!version || !isObject(value) || value.kind !== base.kind) return [];
  const harm = (effect: AffectedObject["effect"], reason: string, path?: DataPath): Harm => {
    const { file, line } = document.place(...(path ?? ["apiVersion"]))();
    return {
      subject: { name: base.name, version: version.name },
      path,
      affected: { name: nameOf(document), file, line, effect, reason },
    };
  };
  const kept = head && versionNamed(head, version.name);
  if (!head || !kept?.served) return [harm("refused", `${value.apiVersion} is no longer served`)];
  // The server makes up a name from generateName.
  const object: JsonObject = { ...value, metadata: { name: textAt(value, "metadata", "name") ?? "generated" } };
  const fate = withinBudget(() => fateOf({ crd: base, version }, { crd: head, version: kept }, object));
  if (fate instanceof Undecided) return fate;
  // A sample that shows off a new field holds something that no cluster has stored.
  const wasStored = ({ path }: Refusal): boolean =>
    !fate?.prunedBefore.some((gone) => gone.every((step, index) => step === path[index]));
  return [
    ...(fate?.refusals ?? [])
      .filter(wasStored)
      .map(({ path, reason }) => harm("refused", `${dotted(path) || "it"} ${reason}`, path)),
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
      const message = `${harm.affected.name} ${harm.affected.effect === "refused" ? "is now refused" : "now loses data"}: ${harm.affected.reason}.`;
      if (cause) affected.get(cause)?.push(harm.affected);
      else
        extra.push(objectAffected.at({ subject: harm.subject, path, place }, message, { affected: [harm.affected] }));
    }
  }
  return [
    ...[...affected].map(([finding, list]) => (list.length > 0 ? { ...finding, affected: list } : finding)),
    ...extra,
  ];
}
