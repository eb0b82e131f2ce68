import { LIMIT_RULES } from "../checks/crd/limit-rules.ts";
import * as checks from "../checks/list.ts";
import { compareText } from "../data/collections.ts";
import type { Rule } from "../model/finding.ts";
import * as release from "../release/rules.ts";
import * as cincinnati from "../upgrades/cincinnati/rules.ts";
import * as graph from "../upgrades/graph/rules.ts";
import * as kudo from "../upgrades/kudo/rules.ts";
import * as olm from "../upgrades/olm/rules.ts";
import * as waivers from "./waiver-rules.ts";

const AREAS: readonly object[] = [
  ...Object.values(checks),
  LIMIT_RULES,
  graph,
  olm,
  kudo,
  cincinnati,
  release,
  waivers,
];

/** Every rule, by id. `explain`, SARIF, the rule reference and the configuration's schema are made from this. */
export const RULES: readonly Rule[] = AREAS.flatMap((area) => Object.values(area))
  .filter((exported): exported is Rule => typeof exported === "object" && "example" in exported)
  .sort((a, b) => compareText(a.id, b.id));

const BY_ID = new Map(RULES.map((rule) => [rule.id, rule]));

export const ruleNamed = (id: string): Rule | undefined => BY_ID.get(id);
