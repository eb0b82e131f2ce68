import { LIMITS } from "../data/limits.ts";
import { filesUnder, folderOf, inside, isUnder, relativeTo, resolveIn } from "./paths.ts";

interface Linked {
  readonly files: ReadonlyMap<string, string>;
  readonly links: ReadonlyMap<string, string>;
}

/** The real file behind each path that leads through a link. Links are followed in the listing, never on disk, so none can leave the tree. */
export function linkTargets({ files, links }: Linked): Map<string, string> {
  const targets = new Map<string, string>();
  const sorted = links.size > 0 ? [...files.keys()].sort() : [];
  for (const link of links.keys()) {
    let target: string | undefined = link;
    for (let hops = 0; target !== undefined && links.has(target) && hops < 8; hops++) {
      target = resolveIn(folderOf(target), links.get(target) as string);
    }
    if (target === undefined || isUnder(target, link) || targets.size > LIMITS.linkedFiles) continue;
    if (files.has(target) || targets.has(target)) targets.set(link, targets.get(target) ?? target);
    for (const path of filesUnder(sorted, target)) targets.set(inside(link, relativeTo(target, path)), path);
  }
  return targets;
}
