// With a release in place of the base, nothing is searched: the values of the change's own findings are tried on it.

import type { Finding } from "../../model/finding.ts";
import type { Checking } from "../check.ts";
import { defaultFindings } from "./defaults.ts";
import { absentDependencyFindings } from "./findings.ts";
import { leavesOf } from "./keys.ts";
import { hadEffectOnOlderCluster } from "./older-clusters.ts";
import { provenIgnored } from "./proof.ts";
import { idleValueRefused, valueFails, valueLostOnOlderClusters } from "./rules.ts";
import type { Charts } from "./side.ts";
import { contextUsing } from "./uses.ts";
import { variantFindings } from "./variants.ts";

function holds(charts: Charts, { values = {}, settings, rule, affected }: Finding, checking: Checking): boolean {
  const { base, edits } = charts;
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
  const needsNoEffect = rule === idleValueRefused || affected !== undefined;
  return (
    completed !== undefined && (needsNoEffect || leavesOf(values).every((keys) => base.hasEffect(completed, keys)))
  );
}

export function holdingForRelease(charts: Charts, findings: readonly Finding[], checking: Checking): Finding[] {
  const { head, budget } = charts;
  const holding = findings.filter((finding) => {
    budget.renew();
    return (
      finding.values &&
      finding.foundIn === head.installation.file &&
      (holds(charts, finding, checking) || budget.isSpent)
    );
  });
  budget.renew();
  return [...holding, ...absentDependencyFindings(charts), ...defaultFindings(charts, [])];
}
