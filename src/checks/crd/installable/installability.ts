import { isFilledInLater } from "../../../data/conventions.ts";
import { equal, get, isList, type Json } from "../../../data/json.ts";
import { dotted } from "../../../data/path.ts";
import { type Crd, type CrdVersion, versionNamed } from "../../../kubernetes/crd.ts";
import type { Finding } from "../../../model/finding.ts";
import { newSince } from "../../../model/identity.ts";
import { childrenOf } from "../../../schema/children.ts";
import { type Schema, schemaOf } from "../../../schema/schema.ts";
import { celFaults } from "./cel.ts";
import { definitionObjections, lacksApproval } from "./definition.ts";
import * as rules from "./rules.ts";
import { structureFaults } from "./structure.ts";

const ANNOTATION_BYTES = 262_144;

function writtenSchema(crd: Crd, version: CrdVersion | undefined): Schema | undefined {
  const raw = version && get(crd.document.value, ...version.schemaAt);
  return raw ? schemaOf(raw) : undefined;
}

function* schemaFindings(crd: Crd, version: CrdVersion, other: Crd | undefined): Iterable<Finding> {
  const schema = writtenSchema(crd, version);
  const counterpart =
    other?.isLegacy === crd.isLegacy && other.keepsUnknown === crd.keepsUnknown
      ? versionNamed(other, version.name)
      : undefined;
  const known = other && writtenSchema(other, counterpart);
  if (!schema || (equal(schema.raw, known?.raw) && equal(version.subresources, counterpart?.subresources))) return;
  const demands = {
    isStructural: !(crd.isLegacy && crd.keepsUnknown),
    hasStatus: Boolean(version.subresources.status),
  };
  for (const { rule, steps, at, facts, fix } of [
    ...structureFaults(schema, known, demands),
    ...celFaults(schema, known),
  ]) {
    const site = {
      subject: { name: crd.name, version: version.name },
      kind: crd.kind,
      path: dotted(steps) || undefined,
      place: crd.document.place(...version.schemaAt, ...at),
    };
    yield rule.at(site, { ...facts, fix });
  }
}

/** Why the API server refuses a CRD, leaving out parts of its schemas that `other` has too. */
function* refusals(crd: Crd, other: Crd | undefined): Iterable<Finding> {
  const { name: crdName, document } = crd;
  for (const [reason, ...at] of definitionObjections(crd))
    yield rules.invalidDefinition.at({ subject: { name: crdName }, place: document.place(...at) }, { reason });
  if (lacksApproval(crd)) {
    yield rules.protectedGroup.at(
      { subject: { name: crdName }, place: document.place("spec", "group") },
      { group: crd.group },
    );
  }
  for (const version of crd.versions) yield* schemaFindings(crd, version, other);
}

const hasDefault = (schema: Schema): boolean =>
  schema.default !== undefined || childrenOf(schema).some(([, child]) => hasDefault(child));

/** kubectl and Helm patch the CRD, so the `preserveUnknownFields: true` that v1beta1 filled in stays unless the head says false. */
export function keptSettingFaults(base: Crd, head: Crd): Finding[] {
  const isLeftOn =
    base.keepsUnknown && !head.isLegacy && [base, head].every(({ spec }) => spec.preserveUnknownFields === undefined);
  const gains = !isLeftOn
    ? undefined
    : head.hasWebhook
      ? "a conversion webhook"
      : head.versions.some(({ declared }) => hasDefault(schemaOf(declared)))
        ? "a default"
        : undefined;
  const site = {
    subject: { name: head.name },
    kind: head.kind,
    place: head.document.place("apiVersion"),
    was: base.document.place("apiVersion"),
  };
  return gains ? [rules.unknownFieldsStillKept.at(site, { gains })] : [];
}

/** What is left of `room` after a value's keys and strings alone. It stops counting once nothing is. */
function roomAfter(value: Json | undefined, room: number): number {
  if (typeof value !== "object" || value === null) return room - (typeof value === "string" ? value.length : 0);
  if (isList(value)) return value.reduce<number>((left, item) => (left < 0 ? left : roomAfter(item, left)), room);
  let left = room;
  for (const key in value) if (left >= 0) left = roomAfter(value[key], left - key.length);
  return left;
}

export function isTooLargeToApply({ document: { value } }: Crd): boolean {
  // Most large CRDs are far past the limit, and writing one out takes longer than comparing it.
  if (roomAfter(value, ANNOTATION_BYTES) < 0) return true;
  const json = JSON.stringify(value);
  // kubectl writes each of these as a six-character escape.
  return Buffer.byteLength(json) + 5 * (json.match(/[<>&]/g)?.length ?? 0) > ANNOTATION_BYTES;
}

/** No server takes a reference, or no schema at all, so a file that stays so is what a generator makes the CRD from. */
const isIncomplete = (crd: Crd): boolean =>
  (!crd.isLegacy && !crd.versions.some((version) => writtenSchema(crd, version))) ||
  JSON.stringify(crd.document.value).includes('"$ref":"');

/** The reasons that `head` can't be installed which `base` didn't have. */
export function installFaults(head: Crd, base?: Crd): Finding[] {
  const findings = newSince(base ? refusals(base, head) : [], refusals(head, base));
  if (findings.length > 0 && base && isIncomplete(base) && isIncomplete(head)) return [];
  // A form to fill in, such as <plural>.<group>, is no CRD yet.
  if (!base && isFilledInLater(head.name)) return [];
  // Crossplane creates the CRDs of an XRD itself.
  if (head.isDerived) return findings;
  if (!isTooLargeToApply(head) || (base && isTooLargeToApply(base))) return findings;

  return [
    ...findings,
    rules.tooLargeToApply.at(
      { subject: { name: head.name }, place: head.document.place("metadata", "name") },
      { crd: head.name },
    ),
  ];
}
