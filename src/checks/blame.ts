import { once } from "../data/cache.ts";
import type { Installation } from "../install/installation.ts";
import type { Change } from "../model/change.ts";
import type { Finding } from "../model/finding.ts";
import { readIfAble } from "../tree/tree.ts";
import type { Location } from "../yaml/document.ts";

/** The new line that shares a word with the line that it is to explain, or the first line that differs. */
function changedLine({ base, head }: Change, file: string, effect: Location): Location {
  const [before = [], after = []] = [base, head].map((tree) => (readIfAble(tree, file) ?? "").split("\n"));
  const known = new Set(before);
  const words = new Set(effect.quote?.match(/\w+/g));
  const isNew = (line: string): boolean => !known.has(line);
  const found = [
    after.findIndex((line) => isNew(line) && words.has(/\w+/.exec(line)?.[0] ?? "")),
    after.findIndex(isNew),
    after.findIndex((line, index) => line !== before[index]),
  ];
  const index = Math.min(found.find((at) => at >= 0) ?? 0, Math.max(0, after.length - 2));
  return { file, line: index + 1, quote: after[index] ?? "", exact: true };
}

/** Moves a finding in an untouched template or base to the values, helper or kustomization that changed its meaning. */
export function blamed(change: Change, finding: Finding, { settings }: Installation): Finding {
  const place = once(() => {
    const own = finding.place();
    const cause = change.changed.find((file) => settings.includes(file) && change.head.id(file));
    return cause === undefined || change.changed.includes(own.file) ? own : changedLine(change, cause, own);
  });
  return { ...finding, place };
}
