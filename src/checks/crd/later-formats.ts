// Formats that the validator, like Kubernetes 1.34, ignores, and that later versions enforce.

import type { Json } from "../../data/json.ts";
import { firstEnforcing } from "../../kubernetes/releases.ts";
import type { Finding } from "../../model/finding.ts";
import { DNS_LABEL, DNS_SUBDOMAIN } from "../../schema/pattern/regex.ts";
import type { Schema } from "../../schema/schema.ts";
import {
  above,
  and,
  type Formula,
  isKind,
  isNumber,
  larger,
  matching,
  not,
  or,
  TRUE,
} from "../../schema/witness/formula.ts";
import { findingAt } from "./field-finding.ts";
import type { NodePair } from "./node-pair.ts";
import { acceptedByBase } from "./proof.ts";
import * as rules from "./schema-rules.ts";
import type { LaterFormat } from "./words.ts";

const INT32 = 2 ** 31;
const LARGEST_FLOAT = 3.4028234663852886e38;

const between = (least: number, most: number): Formula =>
  or(not(isNumber()), and(above(least, true), not(above(most, false))));
const named = (pattern: string, most: number): Formula =>
  or(not(isKind("string")), and(matching(pattern), not(larger(most))));

const DEMANDS = new Map<string, () => Formula>([
  ["integer int32", () => between(-INT32, INT32 - 1)],
  ["number float", () => between(-LARGEST_FLOAT, LARGEST_FLOAT)],
  ["string k8s-short-name", () => named(DNS_LABEL, 63)],
  ["string k8s-long-name", () => named(DNS_SUBDOMAIN, 253)],
]);

function laterFormatOf({
  type,
  intOrString,
  format = "",
}: Schema): { since: number; demand: () => Formula } | undefined {
  const demand = DEMANDS.get(`${intOrString ? "string" : type} ${format}`);
  return demand && { since: firstEnforcing(format), demand };
}

/** What the base's format already demands on every cluster that the project claims. */
export function withinFormat({ base, to }: NodePair): Formula {
  const format = laterFormatOf(base);
  return format && (to.clusters?.min ?? 0) >= format.since ? format.demand() : TRUE;
}

/** From 1.36, a limit that the field's own type can't hold makes the server refuse every value. */
function unfitLimit({ type, format, raw }: Schema): string | undefined {
  const most = format === "int32" ? INT32 : 2 ** 63;
  const isUnfit = (limit: Json | undefined): boolean =>
    typeof limit === "number" && (!Number.isInteger(limit) || limit >= most || limit < -most);
  return type === "integer" ? ["minimum", "maximum", "multipleOf"].find((keyword) => isUnfit(raw[keyword])) : undefined;
}

export function* laterFormatChange(node: NodePair): Iterable<Finding> {
  const { base, head, to } = node;
  const [before, after] = [laterFormatOf(base), laterFormatOf(head)];
  const limit = unfitLimit(base) ? undefined : unfitLimit(head);
  const since = limit ? firstEnforcing("int32") : after?.since;
  const [lowest, highest] = [to.clusters?.min ?? 0, to.clusters?.max ?? Number.POSITIVE_INFINITY];
  if (since === undefined || (!limit && base.format === head.format)) return;
  const refused = (): Formula =>
    and(
      limit ? isNumber() : not(after?.demand() ?? TRUE),
      before && before.since <= Math.max(since, lowest) ? before.demand() : TRUE,
    );
  const found = acceptedByBase(node, refused);
  if (found === "none") return;
  const keyword = [limit ?? "format"];
  const change = limit ? { limit, since } : { format: head.format, since };
  if (to.clusters && highest >= since && found !== "unknown")
    yield findingAt(rules.formatNarrowed, node, change, {
      keyword,
      witness: { effect: "refused", ...found, since: `1.${since}` },
    });
  else if (base.format === "int64" && head.format === "int32")
    yield findingAt(rules.numberNarrowed, node, { was: "int64" }, { keyword });
  else if (highest >= since)
    yield findingAt<LaterFormat>(
      head.type === "string" ? rules.formatEnforcedLater : rules.numberNarrowed,
      node,
      change,
      {
        keyword,
      },
    );
}
