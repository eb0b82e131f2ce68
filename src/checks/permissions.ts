import { groupBy, uniqueBy } from "../data/collections.ts";
import { canonical } from "../data/json.ts";
import { listed } from "../data/words.ts";
import { beyond, type Grant, grantsOf, ROLES } from "../install/grants.ts";
import type { Manifest } from "../install/manifest.ts";
import { defineRule } from "../model/finding.ts";
import { defineCheck } from "./check.ts";
import { filesExample, roleExample } from "./examples.ts";

const granting = (verbs: string): string =>
  `{spec: {install: {spec: {permissions: [{rules: [{apiGroups: [''], resources: [pods], verbs: [${verbs}]}]}]}}}}`;

export type Permission = Pick<Grant, "verb" | "resource" | "isClusterWide">;

const permissionsIn = (grants: readonly Grant[]): Permission[] =>
  uniqueBy(
    grants.map(({ verb, resource, isClusterWide }) => ({ verb, resource, isClusterWide })),
    canonical,
  );

function permissionsWords(permissions: readonly Permission[]): string {
  const byTarget = groupBy(
    permissions,
    ({ resource, isClusterWide }) => `${resource}${isClusterWide ? " cluster-wide" : ""}`,
  );
  return listed([...byTarget].map(([target, some]) => `${some.map(({ verb }) => verb).join("/")} ${target}`));
}

export const bundlePermissionsWidened = defineRule({
  id: "olm/permissions-widened",
  level: "note",
  title: "A bundle's operator may do more",
  why: "Administrators who approve upgrades by hand will want to know.",
  fix: "Nothing to do.",
  example: ["csv", granting("get"), granting("get, delete")],
  nearMiss: ["get, delete", "get, get"],
  task: "minor",
  words: ({ permissions }: { permissions: Permission[] }) => `The operator may now ${permissionsWords(permissions)}.`,
});

export const permissionsChanged = defineRule({
  id: "kubernetes/permissions-changed",
  level: "note",
  title: "Roles allow more, or less",
  why: "Administrators who review what an operator may do will want to know.",
  fix: "Nothing to do.",
  example: filesExample(`role.yaml: ${roleExample("get")}`, `role.yaml: ${roleExample("get, delete")}`),
  nearMiss: `{role.yaml: ${roleExample("get, get")}}`,
  task: "minor",
  spans: "objects",
  words: ({ permissions, isGained }: { permissions: Permission[]; isGained: boolean }) =>
    `Roles may ${isGained ? "now" : "no longer"} ${permissionsWords(permissions)}.`,
});

export const permissions = defineCheck({
  kinds: ROLES,
  isAboutDefaults: true,
  *upgrade({ before, after }) {
    if (!before || !after || before.gaps.length + after.gaps.length > 0) return;
    // The other roles of a bundle are for its users.
    const isBundle = after.upgradedBy === "olm";
    const [old = [], now = []] = [before, after].map(({ objects }) =>
      objects.filter(({ isDerived }) => isDerived === isBundle),
    );
    const [had, has] = [old.flatMap(grantsOf), now.flatMap(grantsOf)];
    const [gained, lost] = [beyond(had, has, true), beyond(has, had, true)];
    const subject = { name: after.name };
    if (gained[0] && isBundle)
      yield bundlePermissionsWidened.at(
        { subject, place: (now[0] as Manifest).place() },
        { permissions: permissionsIn(gained) },
      );
    else if (gained[0])
      yield permissionsChanged.at(
        { subject, place: gained[0].place },
        { permissions: permissionsIn(gained), isGained: true },
      );
    if (lost[0])
      yield permissionsChanged.at(
        { subject, place: lost[0].place, gone: true },
        { permissions: permissionsIn(lost), isGained: false },
      );
  },
});
