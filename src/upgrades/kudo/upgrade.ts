import { supportNarrowed } from "../../checks/cluster-support.ts";
import { matched, missingFrom } from "../../data/collections.ts";
import { textAt } from "../../data/json.ts";
import { compareVersions, parseLooseVersion } from "../../data/version.ts";
import { listed } from "../../data/words.ts";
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
    yield rules.versionBackwards.at(
      site("appVersion"),
      `appVersion goes back from ${base.appVersion} to ${head.appVersion}.`,
    );
  else if (app === 0 && operator < 0)
    yield rules.versionBackwards.at(atVersion, `operatorVersion goes back from ${base.version} to ${head.version}.`);
  else if (app !== 0 && operator <= 0 && (app !== undefined || (base.appVersion && head.appVersion) || operator < 0)) {
    const message = `appVersion is now ${head.appVersion}, but operatorVersion ${head.version} isn't higher than ${base.version}, so kudo upgrade refuses the release.`;
    yield rules.upgradeRefused.at(site("appVersion"), message);
  }
  if (!base.appVersion !== !head.appVersion)
    yield rules.nameChanged.at(
      site("appVersion"),
      `The OperatorVersion is now named ${objectNameOf(head)}; it was ${objectNameOf(base)}.`,
    );
  for (const key of ["kudoVersion", "kubernetesVersion"]) {
    const [before, after] = [base, head].map(({ operator: { value } }) => textAt(value, key));
    if (after && compareVersions(after, before ?? "0.0.0") > 0)
      yield supportNarrowed.at(site(key), `${key} is now ${after}; it was ${before ?? "not set"}.`);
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
    const [words, place] = [...stagesOf(plan)].find(([stage]) => !known.has(stage)) ?? [];
    if (place)
      yield rules.planGrown.at(
        { subject: { name: head.name }, place },
        `The plan ${plan.name} gains the ${words}, on which KUDO before ${FIRST_TO_TAKE_NEW_PHASES} fails after an upgrade.`,
      );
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
    const reach = reached.length > 0 ? ` The name reaches running resources through ${listed(reached, 20)}.` : "";
    yield rules.operatorRenamed.at(
      site("name"),
      `The operator ${base.name} is renamed to ${head.name}, so ${objectNameOf(base)} is followed by ${objectNameOf(head)}.${reach}`,
    );
  }
  yield* versionChanges(base, head, site);
  yield* compareParameters(base, head);
  yield* grownPlans(base, head);
  const [before, after] = [base, head].map(({ plans }) => plans.map(({ name }) => name)) as [string[], string[]];
  for (const plan of missingFrom(after, before))
    yield rules.planRemoved.at(site("plans", plan), `The plan ${plan} is removed.`);
  for (const plan of missingFrom(before, after)) yield rules.added.at(site("plans", plan), `The plan ${plan} is new.`);
}
