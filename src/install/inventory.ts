// Turns files into the installations that users get: charts rendered, kustomizations built, the rest as it is.

import { perObject } from "../data/cache.ts";
import { unique, uniqueBy } from "../data/collections.ts";
import { isBuiltIn } from "../kubernetes/kinds.ts";
import type { Change } from "../model/change.ts";
import { folderOf } from "../tree/paths.ts";
import { bundleLoader } from "./bundle/loader.ts";
import { chartLoader } from "./helm/loader.ts";
import type { Installation, Loader, Selection } from "./installation.ts";
import { formerInstallations, type Sides } from "./installation.ts";
import { kustomizationLoader } from "./kustomize/loader.ts";
import { plainInstallations } from "./plain/loader.ts";

const LOADERS: readonly Loader[] = [chartLoader, bundleLoader, kustomizationLoader];

export interface Inventory {
  /** Each installation that reads a selected file on either side, on both sides. `keeps` narrows them by their `file`. */
  load(selection: Selection, keeps?: (home: string) => boolean): Sides;
}

/** A base that doesn't load by itself may have worked all the same, with a build, a parent chart or a user's file. */
const pastItsFaults = perObject((before: Installation) =>
  before.gaps.length > 0 ? (before.despite?.(() => true) ?? before) : before,
);

/** A dependency that is no longer committed, and is still asked for, isn't removed: it is unknown, on both sides. */
const asFarAsKnown = perObject((after: Installation) =>
  perObject((before: Installation) => {
    const atHand = before.rendering?.chart.dependencies.flatMap(({ name, chart, entry }) =>
      chart && entry ? [name] : [],
    );
    const lost =
      after.rendering?.chart.dependencies.filter(({ name, chart }) => !chart && atHand?.includes(name)) ?? [];
    return (lost.length > 0 && before.lacking?.(lost.map(({ name }) => name))) || before;
  }),
);

const stopsIn = ({ rendering }: Installation): number =>
  [...(rendering?.templates.values() ?? [])].flatMap(({ stops }) => stops).length;

/** Whoever runs the base has the APIs that its objects use, so a new test for them stops nobody. */
function whereBaseRuns(after: Installation, before: Installation): Installation {
  const custom =
    stopsIn(after) > stopsIn(before) ? before.objects.filter(({ apiVersion }) => !isBuiltIn(apiVersion)) : [];
  const served = custom.length > 0 ? after.besides?.(custom) : undefined;
  return served && stopsIn(served) < stopsIn(after) ? served : after;
}

const upgradedOver = perObject((head: Installation) =>
  perObject((before: Installation) => {
    const after = whereBaseRuns(head, before);
    const { excused } = before;
    const sharesFaults = excused !== undefined && excused.size > 0 && after.gaps.length > 0;
    const loaded = (sharesFaults && after.despite?.((key) => excused.has(key))) || after;
    return loaded.over?.(before) ?? loaded;
  }),
);

export function inventoryOf(change: Change): Inventory {
  const { base, head } = change;
  return {
    load(selection, keeps = () => true) {
      const homes = LOADERS.flatMap((loader) => {
        const found = unique([head, base].flatMap((tree) => loader.homesOf(tree, selection.files, change)));
        return found.map((home) => ({ loader, home }));
      });
      const [strict = [], after = []] = [base, head].map((tree) =>
        uniqueBy(
          homes
            .filter(({ home }) => keeps(home))
            .flatMap(({ loader, home }) => loader.load(tree, home, change, selection) ?? []),
          ({ file }) => file,
        ),
      );
      const successors = new Map([...formerInstallations({ before: strict, after })].map(([now, old]) => [old, now]));
      const before = strict
        .map((old) => (successors.has(old) ? asFarAsKnown(successors.get(old) as Installation)(old) : old))
        .map(pastItsFaults);
      const formerOf = formerInstallations({ before, after });
      const upgraded = after.map((now) =>
        formerOf.has(now) ? upgradedOver(now)(formerOf.get(now) as Installation) : now,
      );
      const unreadBy = (packaged: readonly Installation[]): string[] =>
        selection.files.filter((file) => keeps(folderOf(file) || ".") && !packaged.some(({ reads }) => reads(file)));
      const plain = plainInstallations({ before: unreadBy(before), after: unreadBy(upgraded) }, change, selection);
      return { before: [...before, ...plain.before], after: [...upgraded, ...plain.after] };
    },
  };
}
