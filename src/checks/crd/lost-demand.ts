// The finding for a keyword or a rule that refuses a value which was valid.

import { closest } from "fastest-levenshtein";
import { missingFrom } from "../../data/collections.ts";
import type { Json } from "../../data/json.ts";
import { canonical } from "../../data/json.ts";
import type { Finding, Rule } from "../../model/finding.ts";
import { inContext } from "../../model/finding.ts";
import { Undecided, withinBudget } from "../../schema/budget.ts";
import type { CelRule } from "../../schema/schema.ts";
import { EMBEDDED, LIST_KEYS, LIST_TYPE, RULES, type Schema } from "../../schema/schema.ts";
import type { Constraint } from "../../schema/witness/from-schema.ts";
import { ownFormula } from "../../schema/witness/from-schema.ts";
import { holds } from "../../schema/witness/holds.ts";
import { wereValuesGoing } from "./deprecations.ts";
import type { FieldDetails } from "./field-finding.ts";
import { findingAt } from "./field-finding.ts";
import { LIMIT_RULES } from "./limit-rules.ts";
import type { NodePair } from "./node-pair.ts";
import * as rules from "./schema-rules.ts";
import type { Bound, CelFacts, LimitChange } from "./words.ts";
import { flat, LONGEST_CODE } from "./words.ts";

/** Keywords that change what another keyword demands. */
export const COMPANIONS: Readonly<Record<string, string>> = {
  minimum: "exclusiveMinimum",
  maximum: "exclusiveMaximum",
  [LIST_TYPE]: LIST_KEYS,
};

const isLimit = (keyword: string): keyword is keyof typeof LIMIT_RULES => Object.hasOwn(LIMIT_RULES, keyword);

/** Undefined for a keyword that is no limit. */
export function limitChange({ base, head }: NodePair, keyword: string): LimitChange | undefined {
  if (!isLimit(keyword)) return undefined;
  const limitIn = (schema: Schema): Bound | undefined => {
    const value = schema.limit(keyword);
    return value === undefined ? undefined : { value, isExclusive: schema.raw[COMPANIONS[keyword] ?? ""] === true };
  };
  return { keyword, was: limitIn(base), now: limitIn(head) };
}

const LONGEST_COMPARED = 5000;

export function celFactsOf({ base }: NodePair, { source, message }: CelRule): CelFacts {
  const start = (text: string): string => flat(text).slice(0, LONGEST_COMPARED);
  const isTooLong = flat(source).length > LONGEST_CODE && base.rules.length > 0;
  const nearest = isTooLong
    ? closest(
        start(source),
        base.rules.map((old) => start(old.source)),
      )
    : "";
  return { source, said: message, nearest };
}

function lostFromEnum({ base, head }: NodePair): Json[] {
  const gone = missingFrom((head.enum ?? []).map(canonical), (base.enum ?? []).map(canonical)).map(
    (text): Json => JSON.parse(text),
  );
  const wereValid = withinBudget(() => gone.filter((value) => holds(ownFormula(base), value)));
  return wereValid instanceof Undecided ? gone : wereValid;
}

export function lostToDemand(
  node: NodePair,
  [keyword, index]: Constraint["at"],
  example: Json,
  details: FieldDetails,
): Finding {
  const { base, head } = node;
  const say = <Facts extends object>(rule: Rule<Facts>, facts: NoInfer<Facts>): Finding =>
    findingAt(rule, node, facts, details);
  if (isLimit(keyword)) return say(LIMIT_RULES[keyword], limitChange(node, keyword) as LimitChange);
  switch (keyword) {
    case "enum": {
      if (!base.enum) return say(rules.enumAdded, { allowed: head.enum ?? [], example });
      const lost = lostFromEnum(node);
      return inContext(say(rules.enumNarrowed, { lost }), { wasDeprecated: wereValuesGoing(node, lost) });
    }
    case "required":
      return say(rules.requiredAdded, { isNew: !base.properties.has(head.required[index as number] ?? "") });
    case "pattern":
      return say(rules.patternNarrowed, { was: base.pattern ?? "", now: head.pattern ?? "", example });
    case "format":
      return say(rules.formatNarrowed, { format: head.format, example });
    case LIST_TYPE:
      return say(rules.duplicatesRefused, { keys: head.uniqueBy });
    case RULES:
      return say(rules.celNarrowed, { ...celFactsOf(node, head.rules[index as number] as CelRule), example });
    default:
      return say(rules.combinatorNarrowed, {
        keyword,
        value: keyword === EMBEDDED ? undefined : head.raw[keyword],
        example,
      });
  }
}
