// Findings that need the API of several releases.

import { unservedVersionRemoved } from "../checks/crd/crd-rules.ts";
import { perObject } from "../data/cache.ts";
import { uniqueBy } from "../data/collections.ts";
import { parseVersion } from "../data/version.ts";
import { storageOf } from "../kubernetes/crd.ts";
import { type Remarks, uncheckedFrom } from "../model/comparison.ts";
import type { Finding } from "../model/rule.ts";
import { CLAIMS } from "../run/compare.ts";
import type { Api } from "../shipped/api.ts";
import type { Tree } from "../tree/tree.ts";
import { nextVersion } from "./bump.ts";
import { skewFindings, windowOf } from "./skew.ts";
import type { Circumstances } from "./timeline.ts";
import type { Standing } from "./versions.ts";

const LINES_SEARCHED = 8;

async function apiReader({ terms }: Circumstances): Promise<(tree: Tree) => Api> {
  const { apiOf } = await import("../shipped/api.ts");
  return perObject((tree: Tree) => apiOf(tree, terms, CLAIMS));
}

/** Breaks of the skew promise. In a pull request, those that the base already had are left out. */
export async function skewBreaks(
  circumstances: Circumstances,
  standing: Standing,
  remarks: Remarks,
): Promise<Finding[]> {
  const { skew, history, base, head, isRelease } = circumstances;
  if (!skew || !history) return [];
  const version = parseVersion(standing.to) ? standing.to : nextVersion(standing.release?.version, "minor");
  if (!version) return [];
  const apiAt = await apiReader(circumstances);
  const prefix = history.prefixFor(standing.package);
  const breaksOf = (tree: Tree, at: string): Finding[] => {
    const window = windowOf(at, history.releases(prefix), skew).flatMap((tag) => {
      const released = history.treeOf(tag);
      const api = released && apiAt(released);
      for (const { error } of api?.faults ?? [])
        remarks.unchecked.push({ ...uncheckedFrom(error), reason: `in ${tag.name}, ${error.message}` });
      return api ? [{ version: tag.version, crds: api.crds }] : [];
    });
    return skewFindings(apiAt(tree).crds, window);
  };
  const keyOf = ({ subject, change }: Finding): string => `${subject} ${change}`;
  const found = breaksOf(head, version);
  const known = new Set(
    isRelease || found.length === 0
      ? []
      : breaksOf(base, parseVersion(standing.replaced) ? (standing.replaced as string) : version).map(keyOf),
  );
  return found.filter((finding) => !known.has(keyOf(finding))).map((finding) => ({ ...finding, change: undefined }));
}

/** Says which release last stored a version that is now removed. */
export async function withStoringRelease(circumstances: Circumstances, finding: Finding): Promise<Finding> {
  const { history } = circumstances;
  if (
    finding.rule !== unservedVersionRemoved ||
    finding.step ||
    finding.level === "note" ||
    !history ||
    history.isShallow
  )
    return finding;
  const apiAt = await apiReader(circumstances);
  const [name = "", version] = finding.subject.split("/");
  const lines = uniqueBy(history.releases(""), (tag) => tag.version.split(".", 2).join());
  const last = history.lastRelease("", undefined);
  const stored = lines
    .slice(
      Math.max(
        0,
        lines.findIndex((tag) => tag.version.split(".", 2).join() === last?.version.split(".", 2).join()),
      ),
    )
    .slice(0, LINES_SEARCHED)
    .find((tag) => {
      const crd = apiAt(history.treeOf(tag) as Tree).crds.get(name);
      return crd && storageOf(crd)?.name === version;
    });
  return stored ? { ...finding, message: `${finding.message} Release ${stored.name} stored it.` } : finding;
}
