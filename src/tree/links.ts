// Links are followed in the listing, never on disk, so none can leave the tree.

import { LIMITS } from "../data/limits.ts";
import { filesUnder, inside, isUnder, relativeTo } from "./paths.ts";

interface Linked {
  readonly files: ReadonlyMap<string, string>;
  readonly links: ReadonlyMap<string, string>;
}

export interface BrokenLink {
  readonly reason: string;
  /** Its target may well exist, outside the tree. */
  readonly leavesTree: boolean;
}

export interface FollowedLinks {
  /** The real file behind each path that leads through a link. */
  readonly targets: ReadonlyMap<string, string>;
  readonly broken: ReadonlyMap<string, BrokenLink>;
}

/** As on Linux. */
const MOST_HOPS = 40;

/** Where a path really leads, one name at a time. Undefined if it leaves the tree; a link, if it never ends. */
function realPathOf(path: string, links: Linked["links"]): string | undefined {
  const pending = path.split("/").reverse();
  const reached: string[] = [];
  let hops = 0;
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    if (name === ".." && reached.pop() === undefined) return undefined;
    if (["", ".", ".."].includes(name)) continue;
    const target = links.get([...reached, name].join("/"));
    if (target?.startsWith("/")) return undefined;
    if (target === undefined || ++hops > MOST_HOPS) reached.push(name);
    else pending.push(...target.split("/").reverse());
  }
  return reached.join("/");
}

export function followLinks({ files, links }: Linked): FollowedLinks {
  const [targets, broken] = [new Map<string, string>(), new Map<string, BrokenLink>()];
  const sorted = links.size > 0 ? [...files.keys(), ...links.keys()].sort() : [];
  let followed = 0;
  /** `path` is the link as it is reached, through the linked folders in `entered`. */
  const follow = (path: string, link: string, entered: readonly string[]): void => {
    const target = realPathOf(link, links);
    const refuse = (fault: string): void => {
      broken.set(path, { reason: `it is a link to ${links.get(link)}, ${fault}`, leavesTree: target === undefined });
    };
    if (target === undefined) refuse("which lies outside what is compared");
    else if (files.has(target)) targets.set(path, target);
    else if (isUnder(target, link) || entered.includes(target)) refuse("which leads back to the link");
    else {
      const contents = filesUnder(sorted, target);
      followed += contents.length;
      if (contents.length === 0) refuse("which isn't there");
      else if (followed > LIMITS.linkedFiles) refuse(`past the limit of ${LIMITS.linkedFiles} linked files`);
      else for (const file of contents) enter(inside(path, relativeTo(target, file)), file, [...entered, target]);
    }
  };
  const enter = (path: string, file: string, entered: readonly string[]): void => {
    if (links.has(file)) follow(path, file, entered);
    else targets.set(path, file);
  };
  for (const link of links.keys()) follow(link, link, []);
  return { targets, broken };
}
