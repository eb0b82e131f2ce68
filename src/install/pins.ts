// Objects that tell a deploy tool to install somebody else's chart or manifests.

import { matched } from "../data/collections.ts";
import { textAt } from "../data/json.ts";
import { groupOf } from "../kubernetes/kinds.ts";
import { itemsIn, partOf } from "../yaml/document.ts";
import type { Absent, Installation } from "./installation.ts";
import type { Manifest } from "./manifest.ts";
import type { Upgrade } from "./upgrade.ts";

function pinsOfFlux({ kind, name, value, place }: Manifest): Absent[] {
  if (kind === "HelmRelease") {
    const at = ["spec", "chart", "spec"];
    const [chart = name, version = ""] = [textAt(value, ...at, "chart"), textAt(value, ...at, "version")];
    return [{ kind: "chart", name: chart, version, place: place(...at, "version") }];
  }
  if (kind !== "OCIRepository") return [];
  // In Flux's order of precedence.
  const key = ["digest", "semver", "tag"].find((field) => textAt(value, "spec", "ref", field)) ?? "tag";
  const version = textAt(value, "spec", "ref", key) ?? "";
  return [{ kind: "chart", name: textAt(value, "spec", "url") ?? name, version, place: place("spec", "ref", key) }];
}

function pinsOfArgo(application: Manifest): Absent[] {
  return [partOf(application, "spec", "source"), ...itemsIn(application, "spec", "sources")].flatMap(
    ({ value, place }): Absent[] => {
      const [name, version = ""] = [textAt(value, "chart"), textAt(value, "targetRevision")];
      return name === undefined ? [] : [{ kind: "chart", name, version, place: place("targetRevision") }];
    },
  );
}

export function pinsOf(object: Manifest): Absent[] {
  const group = groupOf(object.apiVersion);
  if (group.endsWith(".toolkit.fluxcd.io")) return pinsOfFlux(object);
  return group === "argoproj.io" && object.kind === "Application" ? pinsOfArgo(object) : [];
}

export interface VersionMove {
  readonly before: Absent;
  readonly after: Absent;
}

function movesBetween(before: readonly Absent[], after: readonly Absent[]): VersionMove[] {
  const formerOf = matched(before, after, [({ name, version }) => `${name} ${version}`, ({ name }) => name]);
  return [...formerOf].flatMap(([now, old]) => (old.version === now.version ? [] : [{ before: old, after: now }]));
}

/** A dependency that was at hand, and whose new version isn't. */
function formerlyAtHand(installation: Installation | undefined): Absent[] {
  return (installation?.rendering?.chart.dependencies ?? []).flatMap(({ name, chart, entry, wanted }): Absent[] =>
    chart && entry && !wanted
      ? [{ kind: "chart", name, version: textAt(chart.metadata.value, "version") ?? "", place: entry.place("version") }]
      : [],
  );
}

/** What an upgrade takes in at another version, and upgate doesn't have. */
export function unreadMoves({ before, after, pairs }: Upgrade): VersionMove[] {
  return [
    ...movesBetween([...(before?.absent ?? []), ...formerlyAtHand(before)], after?.absent ?? []),
    ...pairs.flatMap((pair) =>
      pair.before.value === pair.after.value ? [] : movesBetween(pinsOf(pair.before), pinsOf(pair.after)),
    ),
  ];
}
