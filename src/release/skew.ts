import { groupBy } from "../data/collections.ts";
import { compareVersions, minorLine, parseVersion } from "../data/version.ts";
import { type Crd, storageOf, versionNamed } from "../kubernetes/crd.ts";
import { type Comparison, combined, type Outcome, uncheckedFrom } from "../model/comparison.ts";
import type { Finding } from "../model/finding.ts";
import { newSince } from "../model/identity.ts";
import type { Mode } from "../model/report.ts";
import type { Tree } from "../tree/tree.ts";
import type { Baseline } from "./baseline.ts";
import { nextVersion } from "./bump.ts";
import type { Crds, Project, Skew } from "./project.ts";
import { skewBroken } from "./rules.ts";
import type { Tag } from "./tags.ts";

/** The stable releases at most `minors` minor versions before `version`. `releases` are highest first. */
export function windowOf(version: string, releases: readonly Tag[], { minors, successors }: Skew): Tag[] {
  const lines = [minorLine(version)];
  for (let line = lines[0]; line !== undefined && lines.length <= minors; ) {
    const [major = 0, minor = 0] = line.split(".").map(Number);
    const renumbered: string | undefined = Object.keys(successors).find((last) => successors[last] === line);
    const lastOfMajor = releases.find((tag) => tag.version.startsWith(`${major - 1}.`));
    line = renumbered ?? (minor > 0 ? `${major}.${minor - 1}` : lastOfMajor && minorLine(lastOfMajor.version));
    if (line !== undefined) lines.push(line);
  }
  return releases.filter((tag) => lines.includes(minorLine(tag.version)) && compareVersions(tag.version, version) <= 0);
}

/** A release's client speaks its storage version or, where that isn't served, one that is. */
export const spokenBy = (crd: Crd): string | undefined =>
  [storageOf(crd), ...crd.versions].find((version) => version?.served)?.name;

/** The version that a release's client speaks, if the server doesn't serve it. */
export function unspoken(client: Crd, server: Crd | undefined): string | undefined {
  const spoken = spokenBy(client);
  return server && versionNamed(server, spoken)?.served ? undefined : spoken;
}

function skewFindings(head: Crds, window: readonly { readonly version: string; readonly crds: Crds }[]): Finding[] {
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
    const releases = alike.map(({ release }) => release).sort(compareVersions);
    const at = now && versionNamed(now, version)?.at;
    const site = {
      subject: { name: old.name, version },
      place: (now ?? old).document.place(
        ...(at ? [...at, client === "new" ? "storage" : "served"] : ["spec", "versions"]),
      ),
      gone: !now,
    };
    return skewBroken.at(site, { client, version, releases });
  });
}

function skewOf(
  { history, apiOf }: Project,
  skew: Skew,
  tree: Tree,
  version: string,
  releases: readonly Tag[],
): Comparison {
  const window = windowOf(version, releases, skew).flatMap((tag) => {
    const released = history?.treeOf(tag);
    return released ? [{ ...tag, ...apiOf(released) }] : [];
  });
  const unchecked = window.flatMap(({ name, faults }) =>
    faults.map((error) => ({ ...uncheckedFrom(error), reason: `in ${name}, ${error.message}` })),
  );
  return combined([{ findings: skewFindings(apiOf(tree).crds, window), unchecked }]);
}

/** Breaks of the skew promise. In a pull request, those that the base already had are left out. */
export function skewBreaks(project: Project, { package: owner, to, replaced, release }: Baseline, mode: Mode): Outcome {
  const { skew, history, base, head } = project;
  // With no version of its own, the head is taken to become the next minor.
  const version = parseVersion(to) ? to : nextVersion(release?.version, "minor");
  if (!skew || !history || !version) return {};
  const releases = history.releases(history.prefixFor(owner));
  const now = skewOf(project, skew, head, version, releases);
  if (mode === "release" || now.findings.length === 0) return now;
  const old = skewOf(project, skew, base, replaced && parseVersion(replaced) ? replaced : version, releases);
  return { findings: newSince(old.findings, now.findings), unchecked: [...now.unchecked, ...old.unchecked] };
}
