// A stale copy comes to have what another has had. That was judged when it was made.

import { isGeneratorOutput } from "../../data/conventions.ts";
import { type Crd, crdsAmong, sameApi } from "../../kubernetes/crd.ts";
import type { CompareOptions } from "../../model/change.ts";
import { type Finding, inContext } from "../../model/finding.ts";
import { addressOf, identityOf } from "../../model/identity.ts";
import type { Tree } from "../../tree/tree.ts";
import { readDocuments } from "../../yaml/document.ts";
import { compareCrds } from "../crd/definitions.ts";
import { fieldRemoved } from "../crd/schema-rules.ts";

/** What one copy was and is. */
export interface CopyChange {
  readonly file: string;
  readonly was: Crd;
  readonly now: Crd;
}

const isOfChange = ({ level, rule }: Finding): boolean => level !== "blocker" && !rule.absolute;

function wasReleasedAs(file: string, crd: Crd, release: Tree | undefined): boolean {
  const documents = release?.id(file) ? readDocuments(release, file).documents : [];
  return crdsAmong(documents).some((released) => released.name === crd.name && sameApi(released, crd));
}

/** A copy that is kept by hand takes over single demands. A field that only it had may have been its own. */
function takesOverFrom(source: Crd, { was }: CopyChange): (finding: Finding) => boolean {
  const ofSource = new Set(compareCrds(was, source).map(identityOf));
  return (finding) =>
    finding.site.inSchema !== undefined && finding.rule !== fieldRemoved && ofSource.has(identityOf(finding));
}

/** `leaders` are the copies that this one may follow, the source first. */
export function caughtUp(
  findings: readonly Finding[],
  copy: CopyChange,
  leaders: readonly CopyChange[],
  lastRelease: CompareOptions["lastRelease"],
): Finding[] {
  if (!findings.some(isOfChange)) return [...findings];
  const twin =
    leaders.find(({ now }) => sameApi(now, copy.now)) ??
    leaders.find(({ file }) => wasReleasedAs(file, copy.now, lastRelease()?.tree));
  const mayFollowInPart = !isGeneratorOutput(copy.file) && findings.some(({ level }) => level === "breaking");
  const leader = twin ?? leaders.find(({ file }) => mayFollowInPart && isGeneratorOutput(file));
  if (!leader) return [...findings];
  const follows = twin ? () => true : takesOverFrom(leader.now, copy);
  const keyOf = ({ level, site }: Finding): string => `${level} ${addressOf(site)}`;
  const newInLeader = new Set(compareCrds(leader.was, leader.now).map(keyOf));
  return findings.map((finding) =>
    isOfChange(finding) && follows(finding) && !newInLeader.has(keyOf(finding))
      ? inContext(finding, { catchesUpWith: leader.file })
      : finding,
  );
}
