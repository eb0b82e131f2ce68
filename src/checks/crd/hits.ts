// Says which stored objects a break of a CRD hits, so that the upgrade notes can give a command that lists them.

import type { Json, JsonObject } from "../../data/json.ts";
import { listAt, objectAt, textAt, textsAt } from "../../data/json.ts";
import { groupOfCrd } from "../../kubernetes/crd.ts";
import type { Hits, ValueTest } from "../../model/evidence.ts";
import type { Finding, Rule, SchemaSite, Statement } from "../../model/finding.ts";
import { isHarmful } from "../../model/rule.ts";
import type { Located } from "../../model/stages.ts";
import * as crdRules from "./crd-rules.ts";
import { LIMIT_RULES } from "./limit-rules.ts";
import { COMPANIONS } from "./lost-demand.ts";
import * as rules from "./schema-rules.ts";

type Tested = Omit<Hits, "crd" | "version" | "steps">;

const SET: Tested = { test: { is: "set" } };

const JSON_TYPES: Readonly<Record<string, string>> = { integer: "number" };

const factIn = ({ facts }: Statement, name: string): Json | undefined => (facts as JsonObject)[name];

function pastLimit(keyword: string, schema: JsonObject): ValueTest {
  const limit = Number(schema[keyword]);
  if (keyword === "multipleOf") return { is: "no multiple", of: limit };
  const isExclusive = schema[COMPANIONS[keyword] ?? ""] === true;
  const is = keyword.startsWith("max") ? (isExclusive ? ">=" : ">") : isExclusive ? "<=" : "<";
  return { is, limit, isOfSize: !keyword.endsWith("imum") };
}

function testOf(finding: Finding, { keyword = "", schema }: SchemaSite): Tested {
  if (Object.values<Rule>(LIMIT_RULES).includes(finding.rule)) return { test: pastLimit(keyword, schema) };
  switch (finding.rule) {
    case rules.fieldRemoved: {
      const renamedTo = textAt(factIn(finding, "successor"));
      return { ...SET, ...(renamedTo !== undefined && { renamedTo, isMendedAfter: true }) };
    }
    case rules.pruningBegins:
      return { test: { is: "undeclared", keys: Object.keys(objectAt(schema, "properties")) } };
    case rules.typeChanged: {
      const type = textAt(schema, "type");
      return {
        test: { is: "not of type", values: type ? [JSON_TYPES[type] ?? type] : ["number", "string"] },
        isMendedAfter: true,
      };
    }
    case rules.requiredAdded:
      return { test: { is: "absent" }, ...(factIn(finding, "isNew") === true && { isMendedAfter: true }) };
    case rules.defaultChanged:
    case rules.requiredLosesDefault:
      return { test: { is: "among", values: [factIn(finding, "was") ?? null] }, isRough: true };
    case rules.nullRefused:
    case rules.nullKept:
      return { test: { is: "among", values: [null] } };
    case rules.enumNarrowed:
    case rules.enumAdded:
      return { test: { is: "not among", values: listAt(schema, "enum") } };
    case rules.patternNarrowed:
      return { test: { is: "unmatched", pattern: textAt(schema, "pattern") ?? "" } };
    case rules.duplicatesRefused:
      return { test: { is: "repeating", keys: textsAt(factIn(finding, "keys")) } };
    default:
      return { ...SET, isRough: true };
  }
}

const OF_EVERY_OBJECT: readonly Rule[] = [
  crdRules.crdRemoved,
  crdRules.crdRenamed,
  crdRules.immutableChanged,
  crdRules.storedVersionRemoved,
  crdRules.webhookRemoved,
];

function hitsOf(finding: Finding): Hits | undefined {
  const { rule, site, facts } = finding;
  const { name: crd, version } = site.subject;
  const whole = { crd, version: undefined, steps: [] };
  if (OF_EVERY_OBJECT.includes(rule)) return { ...whole, ...SET };
  if (rule === crdRules.versionUnserved)
    return { ...whole, test: { is: "written as", apiVersion: `${groupOfCrd(crd)}/${version}` } };
  if (rule === crdRules.storageLosesData) {
    const { loss, from } = facts as { loss: Finding; from: string };
    const { steps, test } = hitsOf(loss) ?? { ...whole, ...SET };
    return { crd, version: from, steps, test };
  }
  const steps = site.inSchema?.steps.map((step) => (typeof step === "string" ? step : null));
  // Only the controller writes a status, so users have nothing to look for there.
  return site.inSchema && steps && steps[0] !== "status"
    ? { crd, version, steps, ...testOf(finding, site.inSchema) }
    : undefined;
}

export function withHits(found: Located): Located {
  const { finding } = found;
  const hits = isHarmful(finding.level) && !finding.rule.absolute ? hitsOf(finding) : undefined;
  return hits ? { ...found, finding: { ...finding, remedy: { ...finding.remedy, hits } } } : found;
}
