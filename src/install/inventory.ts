// Turns files into the installations that users get: charts rendered, kustomizations built, the rest as it is.

import { unique, uniqueBy } from "../data/collections.ts";
import type { Change } from "../model/change.ts";
import { folderOf } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";
import { bundleLoader } from "./bundle/loader.ts";
import { chartLoader } from "./helm/loader.ts";
import type { Installation, Loader, Selection } from "./installation.ts";
import { kustomizationLoader } from "./kustomize/loader.ts";
import { plainInstallations } from "./plain/loader.ts";

const LOADERS: readonly Loader[] = [chartLoader, bundleLoader, kustomizationLoader];

export interface Sides {
  readonly before: readonly Installation[];
  readonly after: readonly Installation[];
}

export interface Inventory {
  /** Each installation that reads a selected file on either side, on both sides. `keeps` narrows them by their `file`. */
  load(selection: Selection, keeps?: (home: string) => boolean): Sides;
}

export function inventoryOf(change: Change): Inventory {
  const { base, head } = change;
  return {
    load(selection, keeps = () => true) {
      const homes = LOADERS.flatMap((loader) => {
        const found = unique([head, base].flatMap((tree) => loader.homesOf(tree, selection.files, change)));
        return found.map((home) => ({ loader, home }));
      });
      const sideOf = (tree: Tree): Installation[] => {
        const packaged = homes
          .filter(({ home }) => keeps(home))
          .flatMap(({ loader, home }) => loader.load(tree, home, change, selection) ?? []);
        const unread = selection.files.filter(
          (file) => keeps(folderOf(file) || ".") && !packaged.some(({ reads }) => reads(file)),
        );
        return [...uniqueBy(packaged, ({ file }) => file), ...plainInstallations(tree, unread, change, selection)];
      };
      return { before: sideOf(base), after: sideOf(head) };
    },
  };
}
