// Dependencies and remote bases whose version moves, where one of the two versions isn't at hand.

import { matched } from "../data/collections.ts";
import { textAt } from "../data/json.ts";
import { fitsRange } from "./helm/constraints.ts";
import type { Absent, Installation } from "./installation.ts";
import type { Upgrade } from "./upgrade.ts";

export interface VersionMove {
  readonly before: Absent;
  readonly after: Absent;
}

function atHandIn(installation: Installation | undefined): Absent[] {
  return (installation?.rendering?.chart.dependencies ?? []).flatMap(({ name, chart, entry, wanted }): Absent[] =>
    chart && entry && !wanted
      ? [{ kind: "chart", name, version: textAt(chart.metadata.value, "version") ?? "", place: entry.place("version") }]
      : [],
  );
}

export function unreadMoves({ before, after }: Upgrade): VersionMove[] {
  const absent = [...(before?.absent ?? []), ...(after?.absent ?? [])];
  const [old, now] = [before, after].map((side) => [...(side?.absent ?? []), ...atHandIn(side)]) as [
    Absent[],
    Absent[],
  ];
  const formerOf = matched(old, now, [({ name, version }) => `${name} ${version}`, ({ name }) => name]);
  // A range that is now met by a chart at hand hasn't moved.
  const isMet = (wanted: Absent, found: Absent): boolean =>
    !absent.includes(found) && fitsRange(wanted.version, found.version);
  return [...formerOf].flatMap(([to, from]) =>
    from.version !== to.version && (absent.includes(to) || (absent.includes(from) && !isMet(from, to)))
      ? [{ before: from, after: to }]
      : [],
  );
}
