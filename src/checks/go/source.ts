// Finds the Go line behind a finding on a CRD, by following its path on both sides and looking at what differs there.

import { matched, unique, uniqueBy } from "../../data/collections.ts";
import { clipped } from "../../data/words.ts";
import type { Declared, GoValue } from "../../go/follow.ts";
import { declaredType, follow, ownMarkers, rootsOf } from "../../go/follow.ts";
import type { GoCode } from "../../go/module.ts";
import type { GoLine } from "../../go/types.ts";
import { groupOfCrd } from "../../kubernetes/crd.ts";
import type { Quote, Source } from "../../model/evidence.ts";
import type { Finding, Rule } from "../../model/finding.ts";
import { EMBEDDED, INT_OR_STRING, KEEPS_UNKNOWN, LIST_KEYS, LIST_TYPE, MAP_TYPE, RULES } from "../../schema/schema.ts";
import * as crdRules from "../crd/crd-rules.ts";

interface GoSides {
  readonly base: GoCode;
  readonly head: GoCode;
}

type MarkerLine = GoLine & { readonly owner: Declared };

const MARKERS_OF_KEYWORD = new Map([
  [RULES, "XValidation|(Exactly|AtMost|AtLeast)OneOf|immutable"],
  [LIST_TYPE, "listType|listMapKey"],
  [LIST_KEYS, "listType|listMapKey"],
  [MAP_TYPE, "mapType|structType"],
  [KEEPS_UNKNOWN, "X?PreserveUnknownFields|Schemaless"],
  [EMBEDDED, "X?EmbeddedResource"],
  [INT_OR_STRING, "Type|XIntOrString|Schemaless"],
  ["type", "Type|XIntOrString|Schemaless"],
  ["required", "optional|required"],
]);

/** For findings on a whole CRD or version. */
const MARKERS_OF_RULE = new Map<Rule, string>([
  [crdRules.storageMoved, "storageversion"],
  [crdRules.storageLosesData, "storageversion"],
  [crdRules.versionUnserved, "unservedversion|skipversion"],
  [crdRules.unservedVersionRemoved, "unservedversion|skipversion"],
  [crdRules.versionDeprecated, "deprecatedversion"],
  [crdRules.subresourceRemoved, "subresource:status|subresource:scale"],
  [crdRules.statusSplitOff, "subresource:status|subresource:scale"],
  [crdRules.selectableRemoved, "selectablefield"],
  [crdRules.nameRemoved, "resource"],
  [crdRules.crdRenamed, "resource"],
  [crdRules.immutableChanged, "resource"],
]);

const squeezed = (text: string): string => text.replace(/[\s\\"'`]|^\s*\/\//g, "");
const quoteOf = (file: string, { line, text }: GoLine): Quote => ({ file, line, text: clipped(text, 300) });

function changedAt(file: string, now: GoLine, before?: Quote, suggestion?: string): Source {
  return { file, line: now.line, isChanged: true, after: quoteOf(file, now), before, suggestion };
}

/** The marker as it has to be to take what it did: an enum keeps its new values too. */
function mended(now: GoLine, old: GoLine): string {
  const [before, after] = [old, now].map(({ text }) => /^(.*:Enum:?=)([^{].*?)\s*$/.exec(text));
  return before && after
    ? after[1] + unique([after, before].flatMap((match) => match[2]?.split(";") ?? [])).join(";")
    : old.text;
}

const markersIn = (stop: GoValue | undefined, names: string): MarkerLine[] => {
  const pattern = new RegExp(String.raw`\+([\w:]+:)?(${names})\b(?!:items)`, "i");
  return (stop?.declarations ?? []).flatMap((owner) =>
    ownMarkers(owner).flatMap((marker) =>
      pattern.test(marker.text.split(/[=,]/)[0] ?? "") ? [{ ...marker, owner }] : [],
    ),
  );
};

const lackedBy = (others: readonly MarkerLine[], markers: readonly MarkerLine[]): MarkerLine[] =>
  markers.filter(({ text }) => !others.some((other) => squeezed(other.text) === squeezed(text)));

/** A marker that is new, edited or deleted. One that comes with another type, and stood there already, is none. */
function changedMarker(
  base: GoCode,
  old: GoValue | undefined,
  now: GoValue,
  names: string,
  rule: string | undefined,
): Source | undefined {
  const [before, after] = [markersIn(old, names), markersIn(now, names)];
  const stoodThere = ({ owner, text }: MarkerLine): boolean =>
    !old?.declarations.some(({ key }) => key === owner.key) &&
    !owner.field &&
    Boolean(
      declaredType(base, base.scopeOf(owner.file, undefined), owner.name)?.markers.some(
        (marker) => marker.text === text,
      ),
    );
  const [gained, lost] = [lackedBy(before, after), lackedBy(after, before)];
  const spelling = gained.filter(({ text }) => rule !== undefined && squeezed(text).includes(squeezed(rule)));
  const candidates =
    rule === undefined || spelling.length > 0
      ? rule === undefined
        ? gained
        : spelling
      : gained.filter(({ text }) => !text.includes("XValidation"));
  const added = candidates.find((marker) => !stoodThere(marker));
  const [removed] = lost;
  const wasThere = removed && quoteOf(removed.owner.file, removed);
  if (added) {
    const isSwap = removed && lost.length === 1 && gained.length === 1;
    const optional = /required/i.test(added.text) && !old ? added.text.replace(/\+.*/, "+optional") : "";
    return changedAt(
      added.owner.file,
      added,
      isSwap ? wasThere : undefined,
      isSwap ? mended(added, removed) : removed ? undefined : optional,
    );
  }
  const owner =
    gained.length === 0 && rule === undefined
      ? now.declarations.find(({ key }) => key === removed?.owner.key)
      : undefined;
  if (!owner || !removed) return undefined;
  const suggestion = lost.length === 1 ? `${removed.text}\n${owner.text}` : undefined;
  return { file: owner.file, line: owner.line, isChanged: true, before: wasThere, suggestion };
}

/** The field or named type on the way whose own line says something else now. */
function changedDeclaration(old: GoValue | undefined, now: GoValue, withTag: boolean): Source | undefined {
  for (const declared of now.declarations) {
    const former =
      old?.declarations.find(({ key }) => key === declared.key) ??
      (declared.field?.json ? old?.declarations[0] : undefined);
    if (!former) continue;
    const isRetyped = former.spelling.replace("*", "") !== declared.spelling.replace("*", "");
    const isRetagged = withTag && former.field?.isOmittable !== declared.field?.isOmittable;
    if (isRetyped || isRetagged)
      return changedAt(declared.file, declared, quoteOf(former.file, former), isRetyped ? undefined : former.text);
  }
  return undefined;
}

/** A field that the head lacks: its tag is respelt, it is deleted, or the struct that held it no longer leads there. */
function removedField(field: Declared, oldHolder: GoValue, holder: GoValue): Source | undefined {
  const before = quoteOf(field.file, field);
  const respelt = holder.fields.find(({ key }) => key === field.key);
  if (respelt)
    return changedAt(respelt.file, respelt, before, respelt.spelling === field.spelling ? field.text : undefined);
  // The innermost declaration that both sides have lost either the field or the inlined struct that had it.
  const struct = holder.declarations.find(({ key }) => field.key === `${key}.${field.name}`);
  if (struct) return { file: struct.file, line: struct.line, isChanged: true, before };
  const inlined = oldHolder.declarations.find(
    (one) => one.field && one.field.json === undefined && !holder.declarations.some(({ key }) => key === one.key),
  );
  const outer = inlined && holder.declarations.find(({ key }) => inlined.key === `${key}.${inlined.name}`);
  return (
    inlined && outer && { file: outer.file, line: outer.line, isChanged: true, before: quoteOf(inlined.file, inlined) }
  );
}

function sourceUnder(
  { base, head }: GoSides,
  oldRoot: Declared | undefined,
  root: Declared,
  finding: Finding,
): Source | undefined {
  const { inSchema } = finding.site;
  const { steps = [], keyword, celRule: rule } = inSchema ?? {};
  const [before, after] = [oldRoot ? follow(base, oldRoot, steps) : [], follow(head, root, steps)];
  const [old, now] = [before[steps.length], after[steps.length]];
  const retypedOnTheWay = (): Source | undefined =>
    after.map((stop, depth) => changedDeclaration(before[depth], stop, false)).findLast(Boolean);
  if (!now) {
    const [oldHolder, holder] = [before[after.length - 1], after.at(-1)];
    const field = typeof steps[after.length - 1] === "string" ? before[after.length]?.declarations[0] : undefined;
    return (field?.field && oldHolder && holder && removedField(field, oldHolder, holder)) || retypedOnTheWay();
  }
  const ofKeyword = keyword && (MARKERS_OF_KEYWORD.get(keyword) ?? keyword.replace(/\W/g, ""));
  const names = inSchema ? ofKeyword : MARKERS_OF_RULE.get(finding.rule);
  const changed =
    (names && changedMarker(base, old, now, names, rule)) || changedDeclaration(old, now, keyword === "required");
  // Another version has to become the stored one, which takes a second line.
  if (changed) return names === "storageversion" ? { ...changed, suggestion: undefined } : changed;
  const [own] = now.declarations as [Declared];
  const isNewField = !old && own.field !== undefined && before.length === steps.length;
  const retyped = retypedOnTheWay();
  if (isNewField && !retyped)
    return changedAt(
      own.file,
      own,
      undefined,
      keyword === "required" ? `${/^\s*/.exec(own.text)?.[0]}// +optional\n${own.text}` : undefined,
    );
  // The CRD may have been generated later than its Go was edited.
  const standing = names
    ? markersIn(now, names).find(({ text }) => rule === undefined || squeezed(text).includes(squeezed(rule)))
    : undefined;
  if (retyped || standing)
    return retyped ?? (standing && { file: standing.owner.file, line: standing.line, isChanged: false });
  return keyword === "required" || keyword === "type"
    ? { file: own.file, line: own.line, isChanged: false }
    : undefined;
}

export function goSourceOf(sides: GoSides, finding: Finding): Source | undefined {
  const { kind, subject, inSchema } = finding.site;
  const group = groupOfCrd(subject.name);
  if (kind === undefined || subject.kind !== undefined) return undefined;
  const [oldRoots = [], roots = []] = [sides.base, sides.head].map((code) =>
    rootsOf(code, group, kind, subject.version),
  );
  const [gone] = oldRoots;
  if (roots.length === 0)
    return gone && !inSchema
      ? { file: gone.file, line: gone.line, isChanged: true, inBase: true, before: quoteOf(gone.file, gone) }
      : undefined;
  const formerOf = matched(oldRoots, roots, [({ key }) => key, () => subject.version]);
  // What concerns all versions of a CRD is taken from the one that is stored.
  const isStored = ({ markers }: Declared): number =>
    Number(markers.some(({ text }) => text.includes(":storageversion")));
  const found = roots
    .toSorted((a, b) => isStored(b) - isStored(a))
    .flatMap((root) => sourceUnder(sides, formerOf.get(root), root, finding) ?? []);
  const changed = found.filter(({ isChanged }) => isChanged);
  // Two packages that both claim the kind and version: it isn't known which one the CRD is made from.
  const candidates = uniqueBy(changed.length > 0 ? changed : found, ({ file, line }) => `${file} ${line}`);
  return candidates.length === 1 || subject.version === undefined ? candidates[0] : undefined;
}
