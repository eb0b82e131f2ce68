// What the checks share that put a chart through the others again, with other values or as another release.

import type { Finding } from "../model/finding.ts";
import { reworded } from "../model/finding.ts";

/** The same for one finding whatever its object is called, since values and the release's name change that. */
export function keyWithoutName({ rule, subject, path, place }: Finding): string {
  const { file, line } = place();
  return `${rule.id} ${subject.kind} ${path} ${file} ${line}`;
}

/** What only some users meet doesn't block the release. `who` is a sentence that says which. */
export function onlyForSome(finding: Finding, who: string): Finding {
  return {
    ...finding,
    level: finding.level === "blocker" ? "breaking" : finding.level,
    ...reworded(finding, (text) => `${text} ${who}`),
  };
}
