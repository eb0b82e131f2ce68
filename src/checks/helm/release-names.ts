// Users name their releases and namespaces freely, most often after the chart, and name helpers have a branch for that.

import { withoutMarks } from "../../data/marks.ts";
import { upgradeOf } from "../../install/upgrade.ts";
import { inContext } from "../../model/finding.ts";
import { defineCheck } from "../check.ts";
import { templateLineOf } from "../variants.ts";

const OTHER_NAMESPACE = "operators";

export const releaseNames = defineCheck({
  kinds: [],
  lastly({ before, after }, { earlier, recheck }) {
    const fresh = after?.fresh;
    if (!before?.with || !fresh?.with || before.isRenderedByOperator) return [];
    const release = { name: withoutMarks(before.name, "chart"), namespace: OTHER_NAMESPACE };
    const installed = before.with({ release });
    const upgraded = fresh.with({ release }).over?.(installed);
    const known = new Set(earlier.map(templateLineOf));
    return recheck(upgradeOf(installed, upgraded))
      .filter((finding) => finding.level !== "note" && !known.has(templateLineOf(finding)))
      .map((finding) => inContext(finding, { release }));
  },
});
