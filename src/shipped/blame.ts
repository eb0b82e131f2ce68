import { once } from "../data/cache.ts";
import { kustomizationsIn } from "../install/kustomize/kustomization.ts";
import type { Review } from "../model/comparison.ts";
import type { Finding } from "../model/rule.ts";
import { isUnder, nameOf } from "../tree/paths.ts";
import { readIfAble } from "../tree/tree.ts";
import type { Location } from "../yaml/document.ts";
import type { Manifest } from "./inventory.ts";

function changedInputs({ changed, head }: Review, { route }: Manifest): string[] {
  if (route.by === "file") return [];
  const built = route.by === "kustomization" ? kustomizationsIn(head).inputsOf(route.root) : undefined;
  const isInput = (file: string): boolean =>
    route.by === "chart" ? isUnder(route.folder, file) : built?.has(file) === true;
  return changed.filter(
    (file) => isInput(file) && head.id(file) && /^(values\.yaml|_.*|kustomization.*)$/i.test(nameOf(file)),
  );
}

/** The new line that most looks like the cause, or the first line that differs. */
function changedLine({ base, head }: Review, file: string, message: string): Location {
  const [before = [], after = []] = [base, head].map((tree) => (readIfAble(tree, file) ?? "").split("\n"));
  const known = new Set(before);
  const words = new Set(message.split(/[\s;,"]+/));
  const isNew = (line: string): boolean => !known.has(line);
  const found = [
    after.findIndex((line) => isNew(line) && words.has(line.split(/[\s"]+/).findLast(Boolean) ?? "")),
    after.findIndex(isNew),
    after.findIndex((line, index) => line !== before[index]),
  ];
  const index = Math.min(found.find((at) => at >= 0) ?? 0, Math.max(0, after.length - 2));
  return { file, line: index + 1, quote: after[index] ?? "", exact: true };
}

/** Moves a finding in an untouched template or base to the values, helper or kustomization that changed its meaning. */
export function blamed(review: Review, finding: Finding, manifest: Manifest): Finding {
  if (manifest.route.by === "file") return finding;
  const place = once(() => {
    const own = finding.place();
    const [cause] = review.changed.includes(own.file) ? [] : changedInputs(review, manifest);
    return cause === undefined ? own : changedLine(review, cause, finding.message);
  });
  return { ...finding, place };
}
