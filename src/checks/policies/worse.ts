import { equal } from "../../data/json.ts";
import type { Installation } from "../../install/installation.ts";
import type { Upgrade } from "../../install/upgrade.ts";
import type { Finding } from "../../model/finding.ts";
import { identityOf } from "../../model/identity.ts";

// A question about what is shipped is asked of both sides, and only an answer that gets worse is reported.

const hasNews = ({ pairs, added, removed }: Upgrade): boolean =>
  added.length + removed.length > 0 || pairs.some(({ before, after }) => !equal(before.value, after.value));

/** `keyOf` says when the base had the same fault. */
export function whereWorse(
  ask: (installation: Installation) => Iterable<Finding>,
  keyOf: (finding: Finding) => string = identityOf,
): (upgrade: Upgrade) => Finding[] {
  return (upgrade) => {
    const { before, after } = upgrade;
    const found = before && after && hasNews(upgrade) ? [...ask(after)] : [];
    const known = new Set(before && found.length > 0 ? [...ask(before)].map(keyOf) : []);
    return found.filter((finding) => !known.has(keyOf(finding)));
  };
}
