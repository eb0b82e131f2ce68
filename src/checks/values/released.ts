// With a release in place of the base, nothing is searched: the values of the change's own findings are tried on it.

import type { Json } from "../../data/json.ts";
import { get, leavesOf } from "../../data/json.ts";
import { valuesProofIn } from "../../model/evidence.ts";
import type { Finding } from "../../model/finding.ts";
import { inContext, valuesShowing } from "../../model/finding.ts";
import type { Located } from "../../model/stages.ts";
import type { Checking } from "../check.ts";
import type { Charts } from "./charts.ts";
import { defaultFindings } from "./defaults.ts";
import { wasValueGoing } from "./deprecated.ts";
import { absentDependencyFindings } from "./findings.ts";
import { withValue } from "./keys.ts";
import { hadEffectOnOlderCluster } from "./older-clusters.ts";
import { hasUnreadKey, provenIgnored } from "./proof.ts";
import {
  idleValueRefused,
  valueFails,
  valueIgnored,
  valueLostOnOlderClusters,
  valueRenamed,
  valueStops,
} from "./rules.ts";
import { contextUsing } from "./uses.ts";
import { variantFindings } from "./variants.ts";

function holds(charts: Charts, finding: Finding, checking: Checking): boolean {
  const { base, edits } = charts;
  const [{ rule }, values] = [finding, valuesShowing(finding) ?? {}];
  const { settings, affected } = valuesProofIn(finding.evidence) ?? {};
  if (rule === valueLostOnOlderClusters)
    return settings?.some(({ keys }) => hadEffectOnOlderCluster(base, keys, values)) === true;
  // The release may have had the key behind other flags than the base.
  if (settings)
    return settings.some(
      ({ keys, value }) => contextUsing(base, edits.base, keys, [value]) ?? provenIgnored(charts, values, keys),
    );
  if (rule.concern !== valueFails.concern)
    return variantFindings(charts, [values], { ...checking, earlier: [] }).findings.some(
      (other) => other.rule === rule,
    );
  const completed = base.completed(values);
  if (completed === undefined) return false;
  if (rule === idleValueRefused || affected !== undefined) return true;
  return rule === valueStops
    ? !hasUnreadKey(base, completed)
    : leavesOf(values).every((keys) => base.hasEffect(completed, keys));
}

/** The base may have marked a value that the release still offered without a word. */
function wasGoingIn({ base }: Charts, finding: Finding): boolean {
  const { values = {}, settings = leavesOf(values).map((keys) => ({ keys, value: get(values, ...keys) as Json })) } =
    valuesProofIn(finding.evidence) ?? {};
  const isGoing = ({ keys, value }: (typeof settings)[number]): boolean =>
    wasValueGoing(base, keys, withValue(values, keys, value));
  return finding.rule === valueIgnored || finding.rule === valueRenamed
    ? settings.every(isGoing)
    : finding.context.wasDeprecated === true && settings.some(isGoing);
}

export function holdingForRelease(charts: Charts, findings: readonly Located[], checking: Checking): Finding[] {
  const { head, budget } = charts;
  const holding = findings.filter(({ finding, foundIn }) => {
    budget.renew();
    return (
      valuesShowing(finding) &&
      foundIn === head.installation.file &&
      (holds(charts, finding, checking) || budget.isSpent)
    );
  });
  budget.renew();
  return [
    ...holding.map(({ finding }) => inContext(finding, { wasDeprecated: wasGoingIn(charts, finding) })),
    ...absentDependencyFindings(charts),
    ...defaultFindings(charts, []),
  ];
}
