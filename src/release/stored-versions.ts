// Each line costs a read of all its CRDs, and a version that was stored longer ago has usually been migrated.

import { uniqueBy } from "../data/collections.ts";
import { minorLine } from "../data/version.ts";
import { storageOf } from "../kubernetes/crd.ts";
import type { Assessed } from "../model/stages.ts";
import type { Tree } from "../tree/tree.ts";
import type { Project } from "./project.ts";

const LINES_SEARCHED = 8;

/** Says which release last stored a version that is now removed. */
export function withStoringRelease({ history, apiOf }: Project, found: Assessed): Assessed {
  const { rule, site, context } = found.finding;
  const isAsked = rule.dropsStoredVersion && !context.step && found.level !== "note";
  if (!isAsked || !history || history.isShallow) return found;
  const lines = uniqueBy(history.releases(""), ({ version }) => minorLine(version));
  const lastLine = minorLine(history.lastRelease("", undefined)?.version);
  const first = Math.max(
    0,
    lines.findIndex(({ version }) => minorLine(version) === lastLine),
  );
  const stored = lines.slice(first, first + LINES_SEARCHED).find((tag) => {
    const crd = apiOf(history.treeOf(tag) as Tree).crds.get(site.subject.name);
    return crd && storageOf(crd)?.name === site.subject.version;
  });
  return { ...found, storedIn: stored?.name };
}
