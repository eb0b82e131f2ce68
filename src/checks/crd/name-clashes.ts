import { groupBy, uniqueBy } from "../../data/collections.ts";
import type { DataPath } from "../../data/json.ts";
import { objectAt, textAt, textsAt } from "../../data/json.ts";
import type { Manifest } from "../../install/manifest.ts";
import type { Crd } from "../../kubernetes/crd.ts";
import { CRD_KIND, isCrd, readCrd } from "../../kubernetes/crd.ts";
import { defineRule } from "../../model/finding.ts";
import { defineCheck } from "../check.ts";
import { filesExample } from "../examples.ts";

const gadgets = (shortName: string): string =>
  `b.yaml: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: gadgets.example.com}, spec: {group: example.com, scope: Namespaced, names: {kind: Gadget, plural: gadgets, shortNames: [${shortName}]}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`;

export const nameTaken = defineRule({
  id: "crd/name-taken",
  level: "blocker",
  title: "Two CRDs of a group share a name",
  absolute: true,
  why: "The server accepts both definitions, and never establishes the one that comes second.",
  fix: "Give one of them another name.",
  example: filesExample("a.yaml: {$crd: {names: {shortNames: [w]}}}", gadgets("w")),
  nearMiss: ["[w]", "[g]"],
  task: "internal",
  words: ({ name, other }: { name: string; other: string }, at) =>
    `${at.name} uses the name ${name}, which ${other} has in the same group. Whichever comes second is never established.`,
});

interface Claim {
  readonly crd: Crd;
  readonly name: string;
  readonly path: DataPath;
}

/** Resources share one set of names in a group, and kinds another, which their capitals keep apart. */
function claimsOf(crd: Crd): Claim[] {
  const claim = (name: string | undefined, ...path: DataPath): Claim[] =>
    name ? [{ crd, name, path: ["spec", "names", ...path] }] : [];
  const names = objectAt(crd.spec, "names");
  return [
    ...claim(textAt(names, "plural"), "plural"),
    ...claim(textAt(names, "singular") || crd.kind.toLowerCase(), "singular"),
    ...textsAt(names, "shortNames").flatMap((name, index) => claim(name, "shortNames", index)),
    ...claim(crd.kind, "kind"),
    ...claim(textAt(names, "listKind") || `${crd.kind}List`, "listKind"),
  ];
}

const keyOf = ({ crd, name }: Claim): string => `${crd.group} ${name}`;

const claimsIn = (objects: readonly Manifest[]): Claim[] =>
  objects
    .filter(({ value, role }) => isCrd(value) && role !== "optional")
    .flatMap((object) => claimsOf(readCrd(object)));

export const nameClashes = defineCheck({
  kinds: [CRD_KIND],
  *upgrade({ before, after, pairs, added }) {
    const ownKey = (claim: Claim): string => `${claim.crd.name} ${claim.name}`;
    const known = new Set(claimsIn(pairs.map((pair) => pair.before)).map(ownKey));
    const fresh = claimsIn([...pairs.map((pair) => pair.after), ...added]).filter((claim) => !known.has(ownKey(claim)));
    // Only a new name is worth reading the other CRDs for.
    if (!after || !before || fresh.length === 0) return;
    const holders = groupBy(claimsIn(after.allOf(CRD_KIND)), keyOf);
    const rivalOf = (claim: Claim): Crd | undefined =>
      holders.get(keyOf(claim))?.find(({ crd }) => crd.name !== claim.crd.name)?.crd;
    const clashing = fresh.filter(rivalOf);
    for (const claim of uniqueBy(clashing, (one) => [one.crd.name, rivalOf(one)?.name].sort().join())) {
      const { crd, name, path } = claim;
      yield nameTaken.at(
        { subject: { name: crd.name }, kind: crd.kind, place: crd.document.place(...path) },
        { name, other: rivalOf(claim)?.name ?? "" },
      );
    }
  },
});
