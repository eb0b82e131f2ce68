import { supportNarrowed } from "../../checks/cluster-support.ts";
import { matched, missingFrom } from "../../data/collections.ts";
import { textAt } from "../../data/json.ts";
import { compareVersions, parseLooseVersion } from "../../data/version.ts";
import type { Finding, Site } from "../../model/finding.ts";
import type { Place } from "../../yaml/document.ts";
import { itemsIn } from "../../yaml/document.ts";
import type { Named } from "./package.ts";
import { type KudoPackage, objectNameOf, ownerOf } from "./package.ts";
import { compareParameters } from "./parameters.ts";
import * as rules from "./rules.ts";

function* versionChanges(base: KudoPackage, head: KudoPackage, site: (key: string) => Site): Iterable<Finding> {
  // Nothing is said of the order of an appVersion that is absent or isn't SemVer.
  const areOrdered = parseLooseVersion(base.appVersion) && parseLooseVersion(head.appVersion);
  const app = areOrdered
    ? compareVersions(head.appVersion, base.appVersion)
    : base.appVersion === head.appVersion
      ? 0
      : undefined;
  const operator = compareVersions(head.version, base.version);
  const atVersion = { ...site("operatorVersion"), place: ownerOf(head).place };
  if (app !== undefined && app < 0)
    yield rules.versionBackwards.at(site("appVersion"), {
      key: "appVersion",
      was: base.appVersion,
      now: head.appVersion,
    });
  else if (app === 0 && operator < 0)
    yield rules.versionBackwards.at(atVersion, { key: "operatorVersion", was: base.version, now: head.version });
  else if (app !== 0 && operator <= 0 && (app !== undefined || (base.appVersion && head.appVersion) || operator < 0)) {
    yield rules.upgradeRefused.at(site("appVersion"), {
      appVersion: head.appVersion,
      was: base.version,
      now: head.version,
    });
  }
  if (!base.appVersion !== !head.appVersion)
    yield rules.nameChanged.at(site("appVersion"), { was: objectNameOf(base), now: objectNameOf(head) });
  for (const key of ["kudoVersion", "kubernetesVersion"]) {
    const [before, after] = [base, head].map(({ operator: { value } }) => textAt(value, key));
    if (after && compareVersions(after, before ?? "0.0.0") > 0)
      yield supportNarrowed.at(site(key), { setting: key, was: before, now: after });
  }
}

const FIRST_TO_TAKE_NEW_PHASES = "0.18.1";

/** Each phase and each step of a plan, by the words for it. */
function stagesOf(plan: Named): Map<string, Place> {
  return new Map(
    itemsIn(plan, "phases").flatMap((phase) => {
      const words = `phase ${textAt(phase.value, "name")}`;
      const steps = itemsIn(phase, "steps").map(
        (step) => [`step ${textAt(step.value, "name")} in the ${words}`, step.place()] as const,
      );
      return [[words, phase.place()] as const, ...steps];
    }),
  );
}

/** Older controllers make a plan's status once, and fail on a phase or a step that has none (kudobuilder/kudo#1754). */
function* grownPlans(base: KudoPackage, head: KudoPackage): Iterable<Finding> {
  if (compareVersions(textAt(head.operator.value, "kudoVersion"), FIRST_TO_TAKE_NEW_PHASES) >= 0) return;
  for (const [plan, former] of matched(base.plans, head.plans, [({ name }) => name])) {
    const known = stagesOf(former);
    const [stage = "", place] = [...stagesOf(plan)].find(([words]) => !known.has(words)) ?? [];
    if (place) yield rules.planGrown.at({ subject: { name: head.name }, place }, { plan: plan.name, stage });
  }
}

export function* comparePackages(base: KudoPackage, head: KudoPackage): Iterable<Finding> {
  const site = (...at: string[]): Site => ({
    subject: { name: head.name },
    place: head.operator.place(...at),
    was: base.operator.place(...at),
  });
  if (base.name !== head.name) {
    const reached = [...head.templates()]
      .filter(([, text]) => /\.OperatorName\b|kudo\.dev\/operator\b/.test(text))
      .map(([name]) => name);
    yield rules.operatorRenamed.at(site("name"), {
      was: base.name,
      now: head.name,
      objects: [objectNameOf(base), objectNameOf(head)],
      templates: reached,
    });
  }
  yield* versionChanges(base, head, site);
  yield* compareParameters(base, head);
  yield* grownPlans(base, head);
  const [before, after] = [base, head].map(({ plans }) => plans.map(({ name }) => name)) as [string[], string[]];
  for (const plan of missingFrom(after, before)) yield rules.planRemoved.at(site("plans", plan), { plan });
  for (const plan of missingFrom(before, after))
    yield rules.added.at(site("plans", plan), { what: "plan", name: plan });
}
