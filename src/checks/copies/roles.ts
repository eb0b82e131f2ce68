// The operator's role is often generated in one place and copied by hand to the others.

import { groupBy, unique } from "../../data/collections.ts";
import { isAmongSources, isIllustration, snapshotVersionOf } from "../../data/conventions.ts";
import { listed } from "../../data/words.ts";
import { beyond, type Grant, grantsOf, ROLES } from "../../install/grants.ts";
import { formerInstallations, type Installation } from "../../install/installation.ts";
import { type Manifest, objectKey } from "../../install/manifest.ts";
import { installationOf } from "../../install/upgrade.ts";
import { isBuiltIn } from "../../kubernetes/kinds.ts";
import { defineRule } from "../../model/finding.ts";
import { located } from "../../model/stages.ts";
import { folderOf, inside } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { defineCheck } from "../check.ts";
import { filesExample, roleExample } from "../examples.ts";
import { isFrozen } from "./frozen.ts";

export const roleLags = defineRule({
  id: "copies/role-lags",
  level: "warning",
  title: "One copy of a role lacks a new permission",
  absolute: true,
  why: "The operator now needs the permission, and those who install it from this copy don't give it.",
  fix: "Add the rule to this copy too.",
  example: filesExample(
    `config/role.yaml: ${roleExample("get")}, deploy/role.yaml: ${roleExample("get")}`,
    `config/role.yaml: ${roleExample("get, delete")}`,
  ),
  nearMiss: ["{config/role.yaml:", `{deploy/role.yaml: ${roleExample("get, delete")}, config/role.yaml:`],
  task: "internal",
  spans: "objects",
  perPlace: ["source", "copy"],
  words: ({
    source,
    copy,
    lacking,
  }: {
    source: string;
    copy: string;
    lacking: { resource: string; verbs: string[] }[];
  }) =>
    `${source} gains ${listed(lacking.map(({ resource, verbs }) => `${resource} (${verbs.join(", ")})`))}, and its copy in ${copy} doesn't.`,
});

/** Copies drift a little over time, so two roles are the same one if each has this share of the other's grants. */
const LEAST_OVERLAP = 0.7;

const shareOf = (grants: readonly Grant[], held: readonly Grant[]): number =>
  1 - beyond(held, grants).length / Math.max(1, grants.length);
const rolesIn = (installation: Installation): Manifest[] => ROLES.flatMap((kind) => installation.allOf(kind));
const isOwnApi = ({ group }: Grant): boolean => group.includes(".") && !isBuiltIn(`${group}/v1`);

/** The roles that an operator applies itself are those of other programs. */
const isForUsers = (path: string): boolean => !isIllustration(path) && !isAmongSources(folderOf(path));

const likenessOf = (role: Manifest, other: Manifest): number =>
  shareOf(grantsOf(role), grantsOf(other)) + shareOf(grantsOf(other), grantsOf(role));

function isCopyOf(role: Manifest, other: Manifest): boolean {
  const [own, theirs] = [grantsOf(role), grantsOf(other)];
  return (
    shareOf(own, theirs) >= LEAST_OVERLAP &&
    shareOf(theirs, own) >= LEAST_OVERLAP &&
    shareOf(own.filter(isOwnApi), theirs) >= LEAST_OVERLAP
  );
}

export const roleCopies = defineCheck({
  kinds: ROLES,
  *repository({ change, upgrades, inventory }) {
    const gains = upgrades.flatMap((upgrade) =>
      upgrade.pairs.flatMap(({ before, after }) => {
        const isOperators = after.value !== before.value && isForUsers(after.file) && grantsOf(before).some(isOwnApi);
        const gained =
          isOperators && upgrade.before ? beyond(rolesIn(upgrade.before).flatMap(grantsOf), grantsOf(after)) : [];
        return gained.length > 0
          ? [
              {
                role: before,
                siblings: upgrade.before ? rolesIn(upgrade.before) : [],
                grown: after,
                installation: installationOf(upgrade),
                file: change.head.realPath(after.file),
                gained,
              },
            ]
          : [];
      }),
    );
    if (gains.length === 0 || change.focus) return;
    const groups = unique(
      gains.flatMap(({ role }) =>
        grantsOf(role)
          .filter(isOwnApi)
          .map(({ group }) => group),
      ),
    );
    const holdsRole = (text: string): boolean =>
      /\bverbs"?:/.test(text) && groups.some((group) => text.includes(group));
    const candidates = change.head
      .paths()
      .filter((path) => change.isManifest(path) && isForUsers(path) && !snapshotVersionOf(path));
    const sides = inventory.load({ files: change.head.search(candidates, holdsRole), isWanted: () => false });
    // A copy that only catches up with another makes no other lag more.
    const news = gains.filter(
      ({ grown, gained }) =>
        !sides.before
          .flatMap(rolesIn)
          .some((other) => isCopyOf(grown, other) && beyond(grantsOf(other), gained).length === 0),
    );
    for (const [after, before] of formerInstallations(sides)) {
      for (const { role, siblings, installation, file, gained } of after.isIllustration || after.gaps.length > 0
        ? []
        : news) {
        // Within one way of installing, roles of unrelated names belong to different programs.
        const isSameWay = after.upgradedBy === "kubectl" && installation.kind === after.kind;
        const isNamedAlike = ({ name }: Manifest): boolean => name.includes(role.name) || role.name.includes(name);
        const [copy] = rolesIn(before)
          .filter((other) => other.file !== role.file && (!isSameWay || isNamedAlike(other)) && isCopyOf(role, other))
          .filter((other) => siblings.every((sibling) => likenessOf(sibling, other) <= likenessOf(role, other)))
          .sort((a, b) => likenessOf(role, b) - likenessOf(role, a));
        const now = copy && rolesIn(after).find((other) => objectKey(other) === objectKey(copy));
        const lacking = now ? beyond(rolesIn(after).flatMap(grantsOf), gained) : [];
        // A chart may grant it behind a flag.
        const unwritten = lacking.filter(
          ({ resource }) => after.kind !== "chart" || !isBehindFlag(change.head, after, resource),
        );
        if (!now || unwritten.length === 0) continue;
        if (isFrozen(change, { file: now.file, installation: after }, gains)) continue;
        const missing = [...groupBy(unwritten, ({ resource }) => resource)].map(([resource, some]) => ({
          resource,
          verbs: unique(some.map(({ verb }) => verb)),
        }));
        const site = { subject: { name: after.name }, place: now.place("rules") };
        const finding = roleLags.at(site, { source: file, copy: change.head.realPath(now.file), lacking: missing });
        yield located(finding, { owners: after.owner ? [after.owner] : [] });
      }
    }
  },
});

export function isBehindFlag(tree: Tree, chart: Installation, resource: string): boolean {
  const isRendered = rolesIn(chart)
    .flatMap(grantsOf)
    .some((grant) => grant.resource === resource);
  const templates = ["templates", "files"].flatMap((folder) => tree.under(inside(folderOf(chart.file), folder)));
  return !isRendered && tree.search(templates, (text) => text.includes("verbs") && text.includes(resource)).length > 0;
}
