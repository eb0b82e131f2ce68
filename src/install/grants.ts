// Roles by what they allow, however their rules are written.

import { perObject } from "../data/cache.ts";
import { textsAt } from "../data/json.ts";
import { itemsIn, type Place } from "../yaml/document.ts";
import type { Manifest } from "./manifest.ts";

export const ROLES: readonly string[] = ["Role", "ClusterRole"];

export interface Grant {
  readonly verb: string;
  readonly group: string;
  readonly resource: string;
  readonly isClusterWide: boolean;
  readonly place: Place;
}

export const grantsOf = perObject((role: Manifest): Grant[] =>
  itemsIn(role, "rules").flatMap(({ value, place }) =>
    textsAt(value, "verbs").flatMap((verb) =>
      textsAt(value, "resources").flatMap((resource, index) =>
        textsAt(value, "apiGroups").map((group) => ({
          verb,
          group,
          resource,
          isClusterWide: role.kind !== "Role",
          place: place("resources", index),
        })),
      ),
    ),
  ),
);

/** The grants that `held` don't cover, wildcards included. With `heedsScope`, a Role doesn't cover a ClusterRole. */
export function beyond<Wanted extends Grant>(
  held: readonly Grant[],
  grants: readonly Wanted[],
  heedsScope = false,
): Wanted[] {
  const keys = new Set(
    held.flatMap(({ verb, group, resource, isClusterWide }) =>
      [false, isClusterWide || !heedsScope].map((wide) => [verb, group, resource, wide].join()),
    ),
  );
  const isCovered = ({ verb, group, resource, isClusterWide }: Grant): boolean =>
    [verb, "*"].some((a) =>
      [group, "*"].some((b) => [resource, "*"].some((c) => keys.has([a, b, c, isClusterWide].join()))),
    );
  return grants.filter((grant) => !isCovered(grant));
}
