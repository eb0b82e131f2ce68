import { celGaps } from "../../checks/cel-versions.ts";
import { apiGaps, configuredClaim } from "../../checks/served-apis.ts";
import { isFolderOfOperators } from "../../data/conventions.ts";
import type { JsonObject } from "../../data/json.ts";
import { get, isObject, type Json, listAt, textAt } from "../../data/json.ts";
import { dotted } from "../../data/path.ts";
import { type Bundle, crdsOf } from "../../install/bundle/bundle.ts";
import { manifestsOf } from "../../install/manifest.ts";
import { versionNamed } from "../../kubernetes/crd.ts";
import type { Change } from "../../model/change.ts";
import type { Finding } from "../../model/finding.ts";
import { newSince } from "../../model/identity.ts";
import type { Located } from "../../model/stages.ts";
import { Undecided, withinBudget } from "../../schema/budget.ts";
import { asSent, store } from "../../schema/store.ts";
import { validate } from "../../schema/validate.ts";
import { foldersAbove } from "../../tree/paths.ts";
import type { PlacedObjection } from "../objection.ts";
import { contentObjections, omissionsOf } from "./content-objections.ts";
import { csvObjections } from "./csv-objections.ts";
import { openShiftClaim } from "./platforms.ts";
import * as rules from "./rules.ts";

function isOfOwnedApi({ apiVersion, kind }: JsonObject, { csv }: Bundle): boolean {
  const owned = ["customresourcedefinitions", "apiservicedefinitions"].flatMap((section) =>
    listAt(csv.value, "spec", section, "owned"),
  );
  const groupIn = (api: Json): string | undefined =>
    textAt(api, "group") ?? textAt(api, "name")?.replace(/^[^.]*\./, "");
  return owned.some((api) => get(api, "kind") === kind && `${groupIn(api)}/${get(api, "version")}` === apiVersion);
}

function* exampleFaults(bundle: Bundle, packageName: string): Iterable<Finding> {
  const at = ["metadata", "annotations", "alm-examples"];
  const site = { subject: { name: packageName }, place: bundle.csv.place(...at) };
  let examples: Json;
  try {
    examples = JSON.parse(textAt(bundle.csv.value, ...at)?.trim() || "[]");
  } catch {
    yield rules.invalidBundle.at(site, { reason: "alm-examples isn't valid JSON" });
    return;
  }
  for (const example of listAt(examples).filter(isObject)) {
    const crd = crdsOf(bundle).find(
      ({ group, kind }) => kind === example.kind && textAt(example, "apiVersion")?.startsWith(`${group}/`),
    );
    const version = crd && versionNamed(crd, textAt(example, "apiVersion")?.split("/")[1]);
    const schema = version?.served ? version.schema() : undefined;
    if ((schema || !crd) && !isOfOwnedApi(example, bundle))
      yield* bundleRefusals(bundle, [
        [
          site.place,
          `the ${example.kind} in alm-examples is of ${example.apiVersion}, which the CSV doesn't own`,
          "Remove the example, or list its version as owned.",
        ],
      ]);
    const refusals = schema ? withinBudget(() => validate(schema, store(schema, asSent(example)))) : [];
    const [refusal] = refusals instanceof Undecided ? [] : refusals;
    const kind = String(example.kind);
    if (crd && !schema)
      yield rules.exampleRefused.at(site, { kind, field: String(example.apiVersion), reason: "isn't served" });
    else if (refusal)
      yield rules.exampleRefused.at(site, {
        kind,
        field: dotted(refusal.path),
        reason: refusal.reason,
        failedRule: refusal.failedRule,
      });
  }
}

export function bundleRefusals({ packageName }: Bundle, objections: Iterable<PlacedObjection>): Finding[] {
  return [...objections].map(([place, reason, fix]) =>
    rules.invalidBundle.at({ subject: { name: packageName.text }, place }, { reason, fix }),
  );
}

export function bundleFaults(bundle: Bundle): Finding[] {
  return [
    ...bundleRefusals(bundle, [...csvObjections(bundle), ...contentObjections(bundle)]),
    ...exampleFaults(bundle, bundle.packageName.text),
  ];
}

/** A catalog takes a bundle as it is. A project's own folder for a version may hold more than it publishes. */
function faultsPassedOn(predecessor: Bundle, bundle: Bundle): Finding[] {
  const isInCatalog = foldersAbove(bundle.csv.file).some(isFolderOfOperators);
  return [
    ...exampleFaults(predecessor, bundle.packageName.text),
    ...(isInCatalog ? [] : bundleRefusals(bundle, contentObjections(predecessor))),
  ];
}

/** Faults of a bundle that `known`, the bundle that it was, didn't have. */
export function newBundleFaults(
  { clusters }: Change,
  bundle: Bundle,
  known: Bundle | undefined,
  predecessor = known,
): (Finding | Located)[] {
  const claim = openShiftClaim(bundle) ?? configuredClaim(clusters.head);
  // A new version answers for its own claim; with no claim, only APIs that its predecessor didn't use are news.
  const before = claim ? known : predecessor;
  const old = {
    documents: manifestsOf(before?.documents() ?? []),
    claim: before && (openShiftClaim(before) ?? configuredClaim(clusters.base)),
  };
  const now = { documents: manifestsOf(bundle.documents()), claim };
  const gaps = [...apiGaps(old, now), ...celGaps(old, now)];
  const inherited = known ? bundleFaults(known) : predecessor ? faultsPassedOn(predecessor, bundle) : [];
  const omitted = predecessor
    ? newSince(bundleRefusals(bundle, omissionsOf(predecessor)), bundleRefusals(bundle, omissionsOf(bundle)))
    : [];
  return [...newSince(inherited, bundleFaults(bundle)), ...omitted, ...gaps];
}
