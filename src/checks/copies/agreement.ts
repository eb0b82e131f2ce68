// Rules on how the copies of one CRD stand to each other.

import { classesOf, missingFrom, unique, uniqueBy } from "../../data/collections.ts";
import { operatorBehind, snapshotVersionOf } from "../../data/conventions.ts";
import { dotted } from "../../data/path.ts";
import { listed } from "../../data/words.ts";
import { type Crd, sameApi, servedNames, storageOf, versionNamed } from "../../kubernetes/crd.ts";
import type { Change } from "../../model/change.ts";
import type { Finding } from "../../model/finding.ts";
import type { Located } from "../../model/stages.ts";
import { located } from "../../model/stages.ts";
import { fieldsApart } from "../../schema/meaning.ts";
import { type Copy, isAside, ownersOf, type Pair, variantOf } from "./copies.ts";
import { isFrozen } from "./frozen.ts";
import * as rules from "./rules.ts";

interface Kept extends Pair {
  readonly base: Copy;
}

const isSnapshot = ({ file }: Copy): boolean => snapshotVersionOf(file) !== undefined;

/** The versions that only one of two CRDs has, and the fields at which the others differ. */
function placesApart(a: Crd, b: Crd): string[] {
  const names = unique([a, b].flatMap(({ versions }) => versions.map(({ name }) => name)));
  const places = names.flatMap((name) => {
    const [left, right] = [versionNamed(a, name), versionNamed(b, name)];
    return left && right ? fieldsApart(left.declared, right.declared).map((steps) => dotted(steps) || name) : [name];
  });
  return unique(places);
}

export function* drift(change: Change, pairs: readonly Pair[]): Iterable<Finding> {
  const kept = pairs.filter((pair): pair is Kept => pair.base !== undefined && !pair.isNew && !isAside(pair.head));
  for (const agreed of classesOf(
    kept,
    (a, b) => variantOf(a.head) === variantOf(b.head) && sameApi(a.base.crd, b.base.crd),
  )) {
    const live = agreed.filter(({ base, head }) => !sameApi(base.crd, head.crd)).map(({ head }) => head);
    const [lead] = live;
    const apart = agreed
      .filter(({ head }) => lead && head.file !== lead.file && !sameApi(lead.crd, head.crd))
      .map(({ head }) => head)
      .filter((copy) => !isFrozen(change, copy, live));
    if (!lead || !apart[0]) continue;
    // The drift began, and was said, when the copy that this one catches up with went ahead.
    if (kept.some(({ base }) => sameApi(base.crd, lead.crd) && variantOf(base) === variantOf(lead))) continue;
    const files = unique(apart.map(({ file }) => change.head.realPath(file)));
    const site = { subject: { name: lead.crd.name }, place: apart[0].document.place("metadata", "name") };
    const source = change.head.realPath(lead.file);
    yield rules.copiesDrifted.at(site, { files, source, places: placesApart(lead.crd, apart[0].crd) });
  }
}

/** Two packages of one kind, for different operators. */
function areRivals({ owner: a }: Copy, { owner: b }: Copy): boolean {
  const [one, other] = [a, b].map((owner) => operatorBehind(owner?.name ?? ""));
  return a?.kind === b?.kind && one !== "" && other !== "" && one !== other;
}

/** What goes wrong when `applied` is applied over `installed`. */
function harmOf(applied: Crd, installed: Crd): string | undefined {
  const stored = storageOf(installed)?.name;
  const lost = missingFrom(servedNames(applied), servedNames(installed));
  if (applied.scope !== installed.scope || applied.kind !== installed.kind)
    return "is refused, because their scope or kind differs";
  if (stored && !versionNamed(applied, stored)) return `is refused, because it lacks the stored version ${stored}`;
  if (lost.length > 0) return `takes away ${listed(lost)}`;
  return installed.hasWebhook && !applied.hasWebhook && installed.versions.length > 1
    ? "takes away the conversion webhook"
    : undefined;
}

export function sharedConflicts(pairs: readonly Pair[]): Located[] {
  const shared = uniqueBy(
    pairs.filter(({ head }) => head.owner && !isSnapshot(head)),
    ({ head }) => `${head.owner?.kind} ${head.owner?.name}`,
  );
  return shared.flatMap((installed) =>
    shared.flatMap((applied) => {
      const harm = areRivals(applied.head, installed.head) ? harmOf(applied.head.crd, installed.head.crd) : undefined;
      if (
        !harm ||
        (applied.base &&
          installed.base &&
          !applied.isNew &&
          !installed.isNew &&
          harmOf(applied.base.crd, installed.base.crd))
      )
        return [];
      const moved =
        installed.base &&
        sameApi(installed.base.crd, installed.head.crd) &&
        installed.base.crd.hasWebhook === installed.head.crd.hasWebhook
          ? applied.head
          : installed.head;
      const { crd } = installed.head;
      const facts = {
        applied: applied.head.owner?.name ?? "",
        file: applied.head.file,
        installed: installed.head.owner?.name ?? "",
        harm,
      };
      const fix = `Both copies must serve ${listed(servedNames(crd))}, list ${storageOf(crd)?.name}, and use ${crd.hasWebhook ? "the same conversion webhook" : "no conversion webhook"}.`;
      const site = { subject: { name: crd.name }, place: moved.document.place("spec", "versions") };
      return [located(rules.sharedConflict.at(site, { ...facts, fix }), { owners: ownersOf([moved]) })];
    }),
  );
}
