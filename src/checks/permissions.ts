import { missingFrom } from "../data/collections.ts";
import { listAt, textsAt } from "../data/json.ts";
import { listed } from "../data/words.ts";
import type { Installation } from "../install/installation.ts";
import type { Manifest } from "../install/manifest.ts";
import { defineRule } from "../model/rule.ts";
import { defineCheck } from "./check.ts";

const granting = (verbs: string): string =>
  `{spec: {install: {spec: {permissions: [{rules: [{apiGroups: [''], resources: [pods], verbs: [${verbs}]}]}]}}}}`;

export const bundlePermissionsWidened = defineRule({
  id: "olm/permissions-widened",
  level: "note",
  why: "Administrators who approve upgrades by hand will want to know.",
  fix: "Nothing to do.",
  example: ["csv", granting("get"), granting("get, delete")],
});

function grantsOf({ kind, value }: Manifest): string[] {
  return listAt(value, "rules").flatMap((rule) =>
    textsAt(rule, "verbs").flatMap((verb) =>
      textsAt(rule, "resources").map((resource) => `${verb} ${resource}${kind === "Role" ? "" : " cluster-wide"}`),
    ),
  );
}

export const permissions = defineCheck({
  kinds: ["Role", "ClusterRole"],
  *upgrade({ before, after }) {
    if (!before || after?.upgradedBy !== "olm") return;
    const rolesOf = ({ objects }: Installation): Manifest[] => objects.filter(({ isDerived }) => isDerived);
    const granted = missingFrom(rolesOf(before).flatMap(grantsOf), rolesOf(after).flatMap(grantsOf));
    const [role] = rolesOf(after);
    if (role && granted.length > 0)
      yield bundlePermissionsWidened.at(
        { subject: { name: after.name }, place: role.place() },
        `The operator may now ${listed(granted)}.`,
      );
  },
});
