import { groupBy } from "../data/collections.ts";
import { compareVersions, minorLine, parseVersion } from "../data/version.ts";
import { listed } from "../data/words.ts";
import { type Crd, storageOf, versionNamed } from "../kubernetes/crd.ts";
import type { Finding } from "../model/rule.ts";
import type { Successors } from "./bump.ts";
import { skewBroken } from "./rules.ts";
import type { Tag } from "./tags.ts";

export type Crds = ReadonlyMap<string, Crd>;

export interface Skew {
  readonly minors: number;
  readonly successors: Successors;
}

/** The stable releases at most `minors` minor versions before `version`. `releases` are highest first. */
export function windowOf(version: string, releases: readonly Tag[], { minors, successors }: Skew): Tag[] {
  const lineOf = (text: string): string => minorLine(parseVersion(text) as never);
  const lines = [lineOf(version)];
  for (let line = lines[0]; line !== undefined && lines.length <= minors; ) {
    const [major = 0, minor = 0] = line.split(".").map(Number);
    const renumbered: string | undefined = Object.keys(successors).find((last) => successors[last] === line);
    const lastOfMajor = releases.find((tag) => tag.version.startsWith(`${major - 1}.`));
    line = renumbered ?? (minor > 0 ? `${major}.${minor - 1}` : lastOfMajor && lineOf(lastOfMajor.version));
    if (line !== undefined) lines.push(line);
  }
  return releases.filter(
    (tag) =>
      parseVersion(tag.version) && lines.includes(lineOf(tag.version)) && compareVersions(tag.version, version) <= 0,
  );
}

/** A release's client speaks that release's storage version. Returns it, if the server doesn't serve it. */
export function unspoken(client: Crd, server: Crd | undefined): string | undefined {
  const spoken = storageOf(client)?.name;
  return server && versionNamed(server, spoken)?.served ? undefined : spoken;
}

export function skewFindings(
  head: Crds,
  window: readonly { readonly version: string; readonly crds: Crds }[],
): Finding[] {
  const gaps = window.flatMap(({ version: release, crds }) =>
    [...crds.values()].flatMap((old) => {
      const now = head.get(old.name);
      const directions = [
        ["old", unspoken(old, now)],
        ["new", now && unspoken(now, old)],
      ] as const;
      return directions.flatMap(([client, version]) => (version ? [{ client, version, release, old, now }] : []));
    }),
  );
  return [...groupBy(gaps, ({ client, version, old }) => `${old.name} ${client} ${version}`).values()].map((alike) => {
    const [{ client, version, old, now }] = alike;
    const releases = listed(alike.map(({ release }) => release).sort(compareVersions), 12);
    const at = now && versionNamed(now, version)?.at;
    const site = {
      subject: `${old.name}/${version}`,
      place: (now ?? old).document.place(
        ...(at ? [...at, client === "new" ? "storage" : "served"] : ["spec", "versions"]),
      ),
      gone: !now,
    };
    const message =
      client === "new"
        ? `This release's client speaks ${version}, which isn't served by ${releases}; it also can't be rolled back there.`
        : `The client of ${releases} speaks ${version}, which this release doesn't serve.`;
    return skewBroken.at(site, message, { change: `${client} ${version}` });
  });
}
