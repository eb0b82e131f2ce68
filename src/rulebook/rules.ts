import * as cincinnati from "../cincinnati/rules.ts";
import * as apiReview from "../crd/api-review.ts";
import * as crds from "../crd/compare/crd-rules.ts";
import * as schemas from "../crd/compare/schema-rules.ts";
import * as install from "../crd/install/rules.ts";
import { compareText } from "../data/collections.ts";
import * as gate from "../gate/rules.ts";
import * as graph from "../graph/rules.ts";
import * as kubernetes from "../kubernetes/rules.ts";
import * as kudo from "../kudo/rules.ts";
import * as olm from "../olm/rules.ts";
import * as release from "../release/rules.ts";
import type { Rule } from "../rule.ts";
import * as shipped from "../shipped/rules.ts";

const AREAS = [crds, schemas, schemas.LIMIT_RULES, install, apiReview, shipped, kubernetes, graph, olm, kudo, cincinnati, release, gate];

/** Every rule, by id. `explain`, SARIF, the rule reference and the configuration's schema are made from this. */
export const RULES: readonly Rule[] = AREAS.flatMap((area) => Object.values(area))
  .filter((exported): exported is Rule => typeof exported === "object" && "example" in exported)
  .sort((a, b) => compareText(a.id, b.id));
