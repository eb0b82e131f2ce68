import { unique } from "../data/collections.ts";
import { listed } from "../data/words.ts";
import type { Manifest } from "../install/manifest.ts";
import { withoutMarks } from "../install/unknown.ts";
import { beyond, type Grant, grantsOf, ROLES } from "../kubernetes/grants.ts";
import { defineRule } from "../model/rule.ts";
import { defineCheck } from "./check.ts";
import { filesExample, roleExample } from "./examples.ts";

const granting = (verbs: string): string =>
  `{spec: {install: {spec: {permissions: [{rules: [{apiGroups: [''], resources: [pods], verbs: [${verbs}]}]}]}}}}`;

export const bundlePermissionsWidened = defineRule({
  id: "olm/permissions-widened",
  level: "note",
  why: "Administrators who approve upgrades by hand will want to know.",
  fix: "Nothing to do.",
  example: ["csv", granting("get"), granting("get, delete")],
});

export const permissionsChanged = defineRule({
  id: "kubernetes/permissions-changed",
  level: "note",
  why: "Administrators who review what an operator may do will want to know.",
  fix: "Nothing to do.",
  example: filesExample(`role.yaml: ${roleExample("get")}`, `role.yaml: ${roleExample("get, delete")}`),
  nearMiss: `{role.yaml: ${roleExample("get, get")}}`,
});

const wordsFor = (grants: readonly Grant[]): string =>
  withoutMarks(
    listed(
      unique(
        grants.map(({ verb, resource, isClusterWide }) => `${verb} ${resource}${isClusterWide ? " cluster-wide" : ""}`),
      ),
    ),
  );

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
        `The operator may now ${wordsFor(gained)}.`,
      );
    else if (gained[0])
      yield permissionsChanged.at({ subject, place: gained[0].place }, `Roles may now ${wordsFor(gained)}.`, {
        change: wordsFor(gained),
      });
    if (lost[0])
      yield permissionsChanged.at(
        { subject, place: lost[0].place, gone: true },
        `Roles may no longer ${wordsFor(lost)}.`,
        { change: `no ${wordsFor(lost)}` },
      );
  },
});
