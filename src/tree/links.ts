import { LIMITS } from "../data/limits.ts";
import { filesUnder, folderOf, inside, isUnder, relativeTo, resolveIn } from "./paths.ts";

interface Linked {
  readonly files: Map<string, string>;
  readonly links: ReadonlyMap<string, string>;
}

/** Shows each link as the files that it names. Links are followed in the listing, never on disk, so none can leave the tree. */
export function resolveLinks({ files, links }: Linked): Map<string, string> {
  if (links.size === 0) return files;
  const sorted = [...files.keys()].sort();
  for (const link of links.keys()) {
    let target: string | undefined = link;
    for (let hops = 0; target !== undefined && links.has(target) && hops < 8; hops++) {
      target = resolveIn(folderOf(target), links.get(target) as string);
    }
    if (target === undefined || isUnder(target, link) || files.size - sorted.length > LIMITS.linkedFiles) continue;
    const id = files.get(target);
    if (id !== undefined) files.set(link, id);
    for (const path of filesUnder(sorted, target))
      files.set(inside(link, relativeTo(target, path)), files.get(path) as string);
  }
  return files;
}
