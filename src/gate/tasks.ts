import { isFixture } from "../data/conventions.ts";
import { despiteEvidence } from "../model/cause.ts";
import type { Task } from "../model/rule.ts";
import { isHarmful } from "../model/rule.ts";
import type { Levelled } from "./levels.ts";

// Which findings are for the operator's users, and under which heading of the upgrade notes.

/** Users get such fields from Kubernetes, or from another project, and not from this release. */
const isInherited = ({ causes, level, finding }: Levelled): boolean =>
  !isHarmful(level) &&
  (causes.includes("upstream-type") || (finding.level === "note" && finding.site.inSchema?.isEmbedded() === true));

function isForUsers(found: Levelled): boolean {
  const { standing, finding, copies, place } = found;
  const isUnreleased = standing.is === "unreleased" || finding.context.isInDraft === true;
  return !isUnreleased && !isInherited(found) && ![place().file, ...copies].every(isFixture);
}

/** The rule's task, unless the finding's level has been moved away from it. Undefined for what the notes leave out. */
export function taskOf(found: Levelled): Task | undefined {
  const { level, finding } = found;
  const { task, level: usual } = finding.rule;
  if (task === "internal" || (level === "note" && (usual !== "note" || task === "minor")) || !isForUsers(found))
    return undefined;
  if (finding.remedy.hits?.isMendedAfter) return "fill-in";
  // Only the controller writes a status, so what is left for users is to mind what they read there.
  if (task === "correct-objects" && finding.site.inSchema?.steps[0] === "status")
    return despiteEvidence(found.causes).length < found.causes.length ? undefined : "check-reliance";
  const asksNothing = task === "minor" || task === "new" || task === "check-reliance";
  if (level === "note" || !asksNothing) return task;
  return isHarmful(level) ? "adapt" : "check-reliance";
}
