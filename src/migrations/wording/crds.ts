// Released messages, which stored fingerprints were made from. Never reword them.

import * as crdApiReview from "../../checks/crd/api-review.ts";
import * as crdRules from "../../checks/crd/crd-rules.ts";
import * as crdInstallable from "../../checks/crd/installable/rules.ts";
import { LIMIT_RULES } from "../../checks/crd/limit-rules.ts";
import * as crdSchemaRules from "../../checks/crd/schema-rules.ts";
import type { Bound, LaterFormat, LimitChange, Scaled, SchemaDoubt, UnprovenDemand } from "../../checks/crd/words.ts";
import type { Json } from "../../data/json.ts";
import { canonical, get } from "../../data/json.ts";
import type { Where } from "../../model/rule.ts";
import { EMBEDDED } from "../../schema/schema.ts";
import { contrasted, listed, oneLine, releasedReason, shown } from "../released-words.ts";
import { type Wording, worded } from "../wording.ts";

const exampleWords = (example: Json): string =>
  typeof example === "object" && example !== null ? "an object that was valid" : `${shown(example)}, which was valid`;

function releasedSchemaFault(facts: crdInstallable.SchemaRefusing, at: Where): string {
  const clause =
    "reason" in facts
      ? facts.reason
      : facts.error === undefined
        ? `has a ${facts.key} over the cost budget: ${oneLine(facts.source)}`
        : `has a ${facts.key} that doesn't compile, ${oneLine(facts.source)}: ${facts.error}`;
  return `The API server refuses this CRD: ${at.field} ${clause}.`;
}

const releasedLaterFormat = (facts: LaterFormat, at: Where): string =>
  "limit" in facts
    ? `${at.field} has a ${facts.limit} that its type can't hold, so Kubernetes 1.${facts.since} and later refuse every value.`
    : `${at.field} must now have the format ${facts.format}, which Kubernetes 1.${facts.since} and later enforce.`;

const releasedScale = ({ type }: Scaled, at: Where): string =>
  `${at.field} is now read by the scale subresource, which refuses an object unless it is ${type === "integer" ? "an" : "a"} ${type}.`;

function demandWords({ keyword, isOld, isOnUpdates, source }: UnprovenDemand & { source?: string }): string {
  if (source === undefined) return isOld ? `its ${keyword} over values that have changed` : `another ${keyword}`;
  const rule = isOnUpdates ? "rule on updates" : "rule";
  return `${isOld ? `a ${rule} over values that have changed` : `a new ${rule}`}, ${oneLine(source)}`;
}

function releasedDoubt(doubt: SchemaDoubt, at: Where): string {
  switch (doubt.about) {
    case "demand":
      return `${at.field} has ${demandWords(doubt)}; upgate can't tell if that is safe: ${doubt.reason}.`;
    case "object":
      return `upgate can't tell whether ${doubt.object} stays valid: ${doubt.reason}.`;
    case "scale":
      return releasedScale(doubt, at);
    case "default":
      return `${at.field} is new, and its default, ${shown(doubt.value)}, may be refused by its own schema.`;
    case "dropped":
      return `${at.field} now keeps ${doubt.kept}, which a rule or keyword around it can see; upgate can't tell if that is safe: ${doubt.reason}.`;
    case "digits":
      return `${at.field} has another integer past 2^53 in its enum or default, which upgate can't compare exactly.`;
    case "embedding":
      return `${at.field} is now an embedded resource; upgate can't tell if its apiVersion, kind and metadata pass as one.`;
  }
}

const UNITS: Readonly<Record<string, readonly string[]>> = {
  Length: [" character", " characters"],
  Items: [" item", " items"],
  Properties: [" entry", " entries"],
};

function releasedLimit({ keyword, was, now }: LimitChange, at: Where): string {
  const [verb, end, beyond] = keyword.startsWith("min") ? ["need", "at least", "more"] : ["allow", "at most", "less"];
  const bare = ({ value, isExclusive }: Bound): string =>
    keyword === "multipleOf" ? `multiples of ${value}` : isExclusive ? `${beyond} than ${value}` : String(value);
  const limit = now as Bound;
  const unit = UNITS[keyword.slice(3)]?.[Number(limit.value !== 1)] ?? "";
  const after =
    keyword === "multipleOf" ? `only ${bare(limit)}` : limit.isExclusive ? bare(limit) : `${end} ${limit.value}${unit}`;
  return `${at.field} now ${verb}s ${after}; ${was ? `it ${verb}ed ${bare(was)}` : "it had no such limit"}.`;
}

export const OF_CRDS: readonly Wording[] = [
  ...Object.values(LIMIT_RULES).map((rule) => worded(rule, releasedLimit)),
  worded(crdApiReview.trueByDefault, (_facts, at) => `${at.path} is a new boolean that defaults to true.`),
  worded(
    crdApiReview.emptyIsNotAbsent,
    (_facts, at) => `${at.path} is new and optional, and means something else when empty than when absent.`,
  ),
  worded(
    crdApiReview.unboundedUnderRule,
    ({ limit }, at) => `${at.path} is new, is read by a CEL rule, and has no ${limit}.`,
  ),
  worded(crdRules.accessAdded, ({ what, name }) =>
    what === "selectable field"
      ? `${name} is now a selectable field.`
      : what === "subresource"
        ? `The ${name} subresource is new.`
        : `The ${what} ${name} is new.`,
  ),
  worded(crdRules.crdAdded, ({ crd }) => `${crd} is new.`),
  worded(crdInstallable.overBudget, releasedSchemaFault),
  worded(
    crdSchemaRules.celNarrowed,
    ({ source, example }, at) =>
      `${at.field} must now satisfy ${oneLine(source)}, which refuses ${exampleWords(example)}.`,
    ({ source }) => source,
  ),
  worded(
    crdSchemaRules.combinatorNarrowed,
    ({ keyword, example }, at) =>
      keyword === EMBEDDED
        ? `${at.field} is now an embedded resource, so it needs apiVersion and kind.`
        : `${at.field} now refuses, by its ${keyword}, ${exampleWords(example)}.`,
    ({ value }) => value,
  ),
  worded(
    crdRules.webhookRemoved,
    ({ versions }) => `The conversion webhook is removed, but the schemas of ${listed(versions)} differ.`,
  ),
  worded(
    crdSchemaRules.defaultAdded,
    ({ now, ofNull }, at) =>
      ofNull
        ? `${at.field} now has a null replaced by ${shown(now)}.`
        : `${at.field} now defaults to ${shown(now)}; it had no default.`,
    ({ now, ofNull }) => (ofNull ? undefined : now),
  ),
  worded(
    crdSchemaRules.defaultChanged,
    ({ was, now, ofNull }, at) =>
      ofNull
        ? `${at.field} now has a null replaced by ${contrasted(now, was).join("; it was replaced by ")}.`
        : `${at.field} now defaults to ${shown(now)}; it defaulted to ${shown(was)}.`,
    ({ now }) => now,
  ),
  worded(crdSchemaRules.defaultRemoved, ({ was, ofNull }, at) =>
    ofNull
      ? `${at.field} no longer has a default, so a null is dropped.`
      : `${at.field} no longer defaults to ${shown(was)}.`,
  ),
  worded(
    crdSchemaRules.enumAdded,
    ({ allowed, example }, at) =>
      `${at.field} now allows only ${listed(allowed.map(shown))}; ${shown(example)} was valid.`,
    ({ allowed }) => allowed,
  ),
  worded(
    crdSchemaRules.enumWidened,
    ({ added }, at) => `${at.field} now also allows ${listed(added.map(shown))}.`,
    ({ added }) => added.map(canonical),
  ),
  worded(
    crdSchemaRules.enumNarrowed,
    ({ lost }, at) => `${at.field} no longer allows ${listed(lost.map(shown), 12)}.`,
    ({ lost }) => lost,
  ),
  worded(crdSchemaRules.fieldAdded, (_facts, at) => `${at.field} is new.`),
  worded(
    crdSchemaRules.fieldDeprecated,
    ({ description }, at) => `${at.field} is now described as deprecated: "${description}"`,
  ),
  worded(
    crdSchemaRules.fieldRemoved,
    ({ successor }, at) =>
      `${at.field} is removed, and is dropped from objects that set it.${successor === undefined ? "" : ` It may have been renamed to ${successor}.`}`,
  ),
  worded(
    crdSchemaRules.fieldUndeclared,
    (_facts, at) => `${at.field} is no longer in the schema, though it is still stored.`,
  ),
  worded(crdSchemaRules.formatEnforcedLater, releasedLaterFormat),
  worded(crdSchemaRules.formatNarrowed, (facts, at) =>
    "since" in facts
      ? releasedLaterFormat(facts, at)
      : `${at.field} must now have the format ${facts.format}, which refuses ${exampleWords(facts.example)}.`,
  ),
  worded(
    crdRules.immutableChanged,
    ({ key, was, now }) => `The ${key} is now ${now}; it was ${was}, and it can't change.`,
  ),
  worded(crdInstallable.invalidRule, releasedSchemaFault),
  worded(crdInstallable.invalidDefault, releasedSchemaFault),
  worded(crdInstallable.invalidDefinition, ({ reason }) => `The API server refuses this CRD: ${reason}.`),
  worded(crdInstallable.invalidPattern, releasedSchemaFault),
  worded(crdInstallable.invalidSchema, releasedSchemaFault),
  worded(
    crdSchemaRules.keptValueRefused,
    ({ kept, field, reason }, at) =>
      `${at.field} now keeps ${kept}, which was dropped, and the object is then refused: ${field || "it"} ${reason}.`,
  ),
  worded(
    crdSchemaRules.duplicatesRefused,
    ({ keys }, at) =>
      `${at.field} now refuses ${keys?.length ? `items with the same ${listed(keys)}` : "repeated items"}.`,
    ({ keys }) => keys,
  ),
  worded(
    crdSchemaRules.mergeChanged,
    ({ was, now }, at) => `${at.field} is now merged ${now} by server-side apply; it was merged ${was}.`,
  ),
  worded(crdRules.nameRemoved, ({ what, name }) => `The ${what} ${name} is removed.`),
  worded(
    crdSchemaRules.nullKept,
    ({ was }, at) => `${at.field} is now nullable, so a null is stored; it was replaced by the default, ${shown(was)}.`,
    ({ now }) => now,
  ),
  worded(crdSchemaRules.nullRefused, ({ formerDefault }, at) =>
    formerDefault === undefined
      ? `${at.field} no longer takes null.`
      : `${at.field} no longer has a default, so a null is no longer replaced by ${shown(formerDefault)}.`,
  ),
  worded(
    crdSchemaRules.nullDropped,
    ({ hasDefault }, at) =>
      `${at.field} is no longer nullable, so a null is ${hasDefault ? "replaced by the default" : "dropped"}.`,
  ),
  worded(crdSchemaRules.numberNarrowed, (facts, at) =>
    "was" in facts ? `${at.field} is now an int32; it was an int64.` : releasedLaterFormat(facts, at),
  ),
  worded(
    crdSchemaRules.objectAffected,
    (facts) =>
      `${facts.object} ${facts.effect === "refused" ? "is now refused" : "now loses data"}: ${facts.field} ${releasedReason(facts)}.`,
  ),
  worded(
    crdSchemaRules.patternNarrowed,
    ({ now, example }, at) =>
      `${at.field} must now match ${oneLine(now, 100)}, which refuses ${exampleWords(example)}.`,
    ({ now }) => now,
  ),
  worded(
    crdRules.harmlessChange,
    ({ change }, at) =>
      ({
        columns: "The printer columns changed.",
        "unserved schema": `The schema of ${at.version}, which isn't served, changed.`,
        "webhook added": "The conversion webhook is new.",
        "webhook removed": "The conversion webhook is removed, and the served schemas agree.",
      })[change],
  ),
  worded(
    crdInstallable.unknownFieldsStillKept,
    ({ gains }) =>
      `The API server refuses the update: the installed CRD keeps preserveUnknownFields: true, which doesn't go with ${gains}.`,
  ),
  worded(
    crdInstallable.protectedGroup,
    ({ group }) =>
      `The API server refuses this CRD: ${group} is a protected group, and the CRD has no valid api-approved.kubernetes.io annotation.`,
  ),
  worded(crdRules.crdRemoved, (_facts, at) => `${at.name} is removed.`),
  worded(crdRules.crdRenamed, ({ to }, at) => `${at.name} is renamed to ${to}: existing objects aren't carried over.`),
  worded(crdSchemaRules.requiredAdded, ({ isNew, badDefault }, at) =>
    badDefault !== undefined
      ? `${at.field} is new, and its default, ${shown(badDefault)}, may be refused by its own schema.`
      : `${at.field} ${isNew ? "is new and required, and has no default" : "is now required"}.`,
  ),
  worded(
    crdSchemaRules.requiredLosesDefault,
    ({ was }, at) => `${at.field} is required, and no longer defaults to ${shown(was)}.`,
  ),
  worded(
    crdRules.scaleLimits,
    (_facts, at) =>
      `${at.field} is now read by the scale subresource, which refuses an object where it is negative or past 2147483647.`,
  ),
  worded(crdRules.scaleRefuses, releasedScale),
  worded(crdRules.selectableRemoved, ({ field }) => `${field} is no longer a selectable field.`),
  worded(crdRules.statusSplitOff, () => "status is now a subresource."),
  worded(
    crdRules.storageLosesData,
    ({ from, to, loss }, at, released) =>
      `The storage version moves from ${from} to ${to} with no conversion webhook, and there ${released.text(loss, at)}`,
  ),
  worded(
    crdRules.storageMoved,
    ({ from, to }) => `The storage version moves from ${from} to ${to}, so stored objects need migrating.`,
  ),
  worded(
    crdRules.storedVersionRemoved,
    ({ version }) =>
      `Version ${version} is removed, but it is the storage version, so the API server refuses the update.`,
  ),
  worded(crdRules.subresourceRemoved, ({ name, key }) =>
    key === undefined
      ? `The ${name} subresource is removed.`
      : `The ${name} subresource loses its ${key}, which autoscalers need.`,
  ),
  worded(
    crdInstallable.tooLargeToApply,
    ({ crd }) => `${crd} is now too large for client-side kubectl apply, whose limit is 262,144 bytes.`,
  ),
  worded(
    crdSchemaRules.typeChanged,
    ({ was, now }, at) =>
      `${at.field} is now ${now}; ${was === undefined ? "it was kept with any value, as an unknown field" : `it was ${was}`}.`,
  ),
  worded(crdSchemaRules.undecided, releasedDoubt, (doubt) =>
    doubt.about === "demand" ? (doubt.source ?? doubt.value) : doubt.about === "digits" ? doubt.value : undefined,
  ),
  worded(
    crdSchemaRules.unknownChange,
    (facts, at) =>
      facts.of === "scale"
        ? `The scale subresource's ${facts.key} is now ${facts.now}; it was ${facts.was}.`
        : {
            definition: `spec.${facts.key} changed`,
            version: `Version ${at.version} has another ${facts.key}`,
            field: `${at.field} has another ${facts.key}`,
          }[facts.of].concat(", which upgate doesn't understand."),
    (facts) => (facts.of === "field" ? facts.now : undefined),
  ),
  worded(crdSchemaRules.pruningBegins, ({ wasMap }, at) =>
    wasMap
      ? `${at.field} was a map, and now drops every key that it doesn't declare.`
      : `${at.field} no longer keeps unknown fields: they are dropped.`,
  ),
  worded(crdRules.unservedVersionRemoved, ({ version }) => `Version ${version}, which wasn't served, is removed.`),
  worded(
    crdSchemaRules.updateRefused,
    (facts, at) =>
      "default" in facts
        ? `${at.field} now defaults to ${shown(facts.default)}; it had no default. Its rule on updates then refuses to set it to ${shown(facts.example)} later.`
        : `${at.field} must now satisfy ${oneLine(facts.source)}, which refuses ${typeof get(facts.example, "oldSelf") === "object" ? "an update that was allowed" : `an update from ${shown(get(facts.example, "oldSelf"))} to ${shown(get(facts.example, "self"))}`}.`,
    (facts) => ("default" in facts ? facts.default : facts.source),
  ),
  worded(crdSchemaRules.stillAccepts, ({ keywords }, at) =>
    keywords.includes("default")
      ? `${at.field} has another default, which no valid object relied on.`
      : `${at.field} accepts all that it did, with a change to ${listed(keywords)}.`,
  ),
  worded(crdRules.versionAdded, ({ version }) => `Version ${version} is now served.`),
  worded(crdRules.versionDeprecated, ({ version }) => `Version ${version} is now deprecated.`),
  worded(
    crdRules.versionUnserved,
    ({ version, isRemoved }) =>
      `Version ${version} is ${isRemoved ? "removed" : "no longer served"}: its clients get 404.`,
  ),
  worded(
    crdRules.versionUnconverted,
    ({ version, stored }) =>
      `Version ${version} has another schema than the storage version ${stored}, and no webhook converts them.`,
  ),
];
