// What the rest of a repository adds to a finding on a CRD: its Go types, and its reference pages.

import { once } from "../../data/cache.ts";
import type { Change } from "../../model/change.ts";
import type { AffectedObject } from "../../model/evidence.ts";
import type { Finding } from "../../model/finding.ts";
import { inContext, withCause } from "../../model/finding.ts";
import type { Located } from "../../model/stages.ts";
import { readIfAble } from "../../tree/tree.ts";
import { isMarkedInTable } from "../deprecation-tables.ts";
import { wasGoingInGo, withCausesInGo } from "../go/embedded.ts";
import { goSourceOf } from "../go/source.ts";
import { inLightOfConversionCode } from "./run-time-conversion.ts";
import { fieldRemoved } from "./schema-rules.ts";

function wasGoingElsewhere({ base, goCodeOf }: Change, { site }: Finding): boolean {
  const path = site.path ?? "";
  const isInTable = [path, path.replace(/^spec\.(?=.*\.)/, "")].some((name) => isMarkedInTable(base, name));
  return isInTable || (goCodeOf !== undefined && wasGoingInGo(goCodeOf(base), site));
}

const isTakenIn = ({ finding }: Located): boolean => finding.site.place().isStandIn === true;

/** The change edits the line of the base's object that is hit. */
function isMendedWith({ base, head }: Change, { file, line, isYours }: AffectedObject): boolean {
  const written = readIfAble(base, file)?.split("\n")[line - 1];
  return !isYours && written !== undefined && !readIfAble(head, file)?.split("\n").includes(written);
}

export function inLightOfRepository(found: Located, change: Change): Located {
  const { base, head, goCodeOf } = change;
  const converted = inLightOfConversionCode(found.finding, head);
  if (converted !== found.finding) return { ...found, finding: converted };
  if (found.crds.length === 0) return found;
  // The CRD comes with a dependency or a remote base, so only your own objects make its breaks yours.
  if (found.finding.level === "breaking" && isTakenIn(found))
    return {
      ...found,
      finding: withCause(found.finding, "dependency"),
      affected: found.affected.filter((object) => !isMendedWith(change, object)),
    };
  const { rule, level, context } = found.finding;
  const isUnmarkedRemoval = rule === fieldRemoved && level !== "note" && !context.wasDeprecated;
  const finding = isUnmarkedRemoval
    ? inContext(found.finding, { wasDeprecated: wasGoingElsewhere(change, found.finding) })
    : found.finding;
  if (!goCodeOf) return { ...found, finding };
  const trees = { base: goCodeOf(base), head: goCodeOf(head) };
  return { ...found, finding: withCausesInGo(trees, finding), source: once(() => goSourceOf(trees, finding)) };
}
