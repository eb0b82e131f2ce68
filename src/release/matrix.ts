import { perObject, remember } from "../data/cache.ts";
import { compareText } from "../data/collections.ts";
import { dotted, type Step } from "../data/path.ts";
import { type Crd, storageOf, versionNamed } from "../kubernetes/crd.ts";
import { childAt, childrenOf } from "../schema/children.ts";
import { otherFieldsOf, type Schema, schemaOf } from "../schema/schema.ts";
import type { Crds } from "./project.ts";
import type { Rollback } from "./rollback.ts";
import { spokenBy, unspoken } from "./skew.ts";

export interface MatrixCell {
  readonly client: string;
  readonly server: string;
  readonly works: boolean;
  /** `CRD/VERSION` for each version that the client speaks and the server doesn't serve. */
  readonly unserved: readonly string[];
  /** CRDs that came after the server's release: the features that need them are missing, and the rest works. */
  readonly newerCrds: readonly string[];
  /** Fields that the newer side has and the older side drops, by `CRD/VERSION`. */
  readonly dropped: Readonly<Record<string, readonly string[]>>;
  /** Where the client is the newer: whether a cluster can go back from its release to the server's without losing data. */
  readonly rollbackSafe?: boolean;
  /** What the whole comparison, backwards, says of that. It is made for neighbours, and wherever the CRDs alone leave it open. */
  readonly rollback?: Rollback;
}

export interface Matrix {
  readonly schemaVersion: 1;
  /** Oldest first, each with the `CRD/VERSION`s that its client speaks. */
  readonly releases: readonly { readonly name: string; readonly speaks: readonly string[] }[];
  readonly cells: readonly MatrixCell[];
}

const droppedBetween = perObject((_newer: Schema) => new WeakMap<Schema, readonly Step[][]>());

function droppedBy(older: Schema, newer: Schema): readonly Step[][] {
  if (older.raw === newer.raw) return [];
  return remember(droppedBetween(newer), older, () =>
    childrenOf(newer).flatMap(([step, child]): Step[][] => {
      const kept = childAt(older, step);
      return kept
        ? droppedBy(kept, child).map((path) => [step, ...path])
        : typeof step === "string" && !otherFieldsOf(older)
          ? [[step]]
          : [];
    }),
  );
}

function droppedFields(older: Crd | undefined, newer: Crd | undefined, version: string | undefined): string[] {
  const [before, after] = [older, newer].map((crd) => crd && versionNamed(crd, version)?.declared);
  return before && after
    ? droppedBy(schemaOf(before), schemaOf(after))
        .map(dotted)
        .filter((path) => !/^(apiVersion|kind|metadata)\b/.test(path))
    : [];
}

/** `rollbackOf` judges the way back between two releases. It may decline for two that aren't neighbours. */
export function matrixOf<Release extends { readonly name: string; readonly crds: Crds }>(
  releases: readonly Release[],
  rollbackOf: (newer: Release, older: Release, areNeighbours: boolean) => Rollback | undefined,
): Matrix {
  const cells = releases.flatMap((client, row) =>
    releases.map((server, column): MatrixCell => {
      const crds = [...client.crds.values()].sort((a, b) => compareText(a.name, b.name));
      const isNewer = (crd: Crd): boolean =>
        row > column && !server.crds.has(crd.name) && [...server.crds.values()].every(({ kind }) => kind !== crd.kind);
      const unserved = crds
        .filter((crd) => !isNewer(crd))
        .flatMap((crd) => (unspoken(crd, server.crds.get(crd.name)) ? [`${crd.name}/${spokenBy(crd)}`] : []));
      const dropped = crds.flatMap((crd) => {
        const [other, version] = [server.crds.get(crd.name), storageOf(crd)?.name];
        const fields = row > column ? droppedFields(other, crd, version) : droppedFields(crd, other, version);
        return fields.length > 0 ? [[`${crd.name}/${version}`, fields] as const] : [];
      });
      const works = unserved.length === 0;
      const [areNeighbours, maybeSafe] = [row === column + 1, works && dropped.length === 0];
      const rollback =
        areNeighbours || (row > column && maybeSafe) ? rollbackOf(client, server, areNeighbours) : undefined;
      return {
        client: client.name,
        server: server.name,
        works,
        unserved,
        newerCrds: crds.filter(isNewer).map(({ name }) => name),
        dropped: Object.fromEntries(dropped),
        ...(row > column && { rollbackSafe: maybeSafe && rollback?.outcome === "safe" }),
        ...(rollback && { rollback }),
      };
    }),
  );
  const speaks = (crds: Crds): string[] =>
    [...crds.values()]
      .filter(spokenBy)
      .map((crd) => `${crd.name}/${spokenBy(crd)}`)
      .sort();
  return { schemaVersion: 1, releases: releases.map(({ name, crds }) => ({ name, speaks: speaks(crds) })), cells };
}
