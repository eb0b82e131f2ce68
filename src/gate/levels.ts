// The level that the configuration gives a finding. Overrides beat rules, which beat causes.

import type { Config } from "../config/config.ts";
import type { Cause } from "../model/cause.ts";
import { CAUSES } from "../model/cause.ts";
import { ceilingIn } from "../model/finding.ts";
import type { Level } from "../model/rule.ts";
import { isHarmful, lowestOf, rank } from "../model/rule.ts";
import type { Assessed } from "../model/stages.ts";

export interface Levelled extends Assessed {
  /** Of its causes, the one that gives the lowest level. */
  readonly cause: Cause | undefined;
}

const rankOf = (level: Level | "off"): number => (level === "off" ? -1 : rank(level));

function levelOf(found: Assessed, config: Config, cause: Cause | undefined): Level | "off" {
  const {
    level,
    finding: { rule },
  } = found;
  const overrides = config.overrides.filter(({ covers }) => covers(found.place().file)).toReversed();
  const givenBy = ({ rules, causes }: Pick<Config, "rules" | "causes">): Level | "off" | undefined => {
    const ofCause = cause && causes[cause];
    // A cause makes no warning a break, and a blocker stays one where its cause still stops a change.
    return (
      rules[rule.id] ??
      (ofCause === "breaking" || (ofCause && !isHarmful(level) && rankOf(ofCause) > rank(level)) ? level : ofCause)
    );
  };
  const given = [...overrides, config].map(givenBy).find(Boolean);
  if (rule.optional && !overrides.some(({ rules }) => rules[rule.id]) && !config.rules[rule.id]) return "off";
  if (given || !cause) return given ?? level;
  // What is inherited, and would only have been a warning, isn't worth one.
  if (!isHarmful(level)) return cause === "upstream-type" ? "note" : level;
  return isHarmful(CAUSES[cause].level) ? level : CAUSES[cause].level;
}

/** A break that stops no change is worth one warning, in the change that makes it. */
const wasWarnedOf = ({ standing, finding }: Assessed): boolean =>
  standing.is === "earlier" || finding.context.catchesUpWith !== undefined;

/** What hurts nobody stays low, whatever the configuration says. */
function ceilingOf({ standing, finding }: Assessed): Level {
  const ceiling = standing.is === "unreleased" ? "note" : ceilingIn(finding.context);
  return isHarmful(ceiling) ? "blocker" : ceiling;
}

/** Gives findings the levels that the configuration asks for, and drops those that are off. */
export function configured(findings: readonly Assessed[], config: Config): Levelled[] {
  const inOrder = Object.keys(CAUSES) as Cause[];
  return findings.flatMap((found) => {
    const causes = inOrder.filter((cause) => found.causes.includes(cause));
    const candidates = (causes.length > 0 ? causes : [undefined]).map((cause) => ({
      cause,
      level: levelOf(found, config, cause),
    }));
    const { cause, level } = candidates.reduce((lowest, other) =>
      rankOf(other.level) < rankOf(lowest.level) ? other : lowest,
    );
    if (level === "off") return [];
    const isLoweredByCause =
      cause !== undefined && rankOf(levelOf({ ...found, level: "breaking" }, config, cause)) < rank("breaking");
    return [
      { ...found, cause, level: isLoweredByCause && wasWarnedOf(found) ? "note" : lowestOf(level, ceilingOf(found)) },
    ];
  });
}
