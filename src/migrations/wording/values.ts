// Released messages, which stored fingerprints were made from. Never reword them.

import * as valueRules from "../../checks/values/rules.ts";
import type { ClosedSchema, DefaultChange, FailingValues, IgnoredValues } from "../../checks/values/words.ts";
import { unique } from "../../data/collections.ts";
import { isObject, leavesOf } from "../../data/json.ts";
import { dotted } from "../../data/path.ts";
import type { Rename } from "../../model/evidence.ts";
import type { Where } from "../../model/rule.ts";
import { contrasted, listed, settingsWords, shown } from "../released-words.ts";
import { type Wording, worded } from "../wording.ts";

const defaultWords = ({ key, was, now }: DefaultChange): string =>
  now === undefined
    ? `The default ${shown(was)} of ${key} is removed`
    : `The default of ${key} changes from ${contrasted(was, now).join(" to ")}`;

const whereTo = (renames: readonly Rename[]): string =>
  listed(
    renames.map(({ from, to }) => `${from} is now ${to}`),
    3,
  );

function releasedIgnored({ keys, value, renames }: IgnoredValues, at: Where): string {
  const [[key], [rename]] = [keys, renames];
  if (keys.length > 1) {
    const others = keys.filter((other) => !renames.some(({ from }) => from === other));
    const parts = [rename && whereTo(renames), others.length > 0 && `${rename ? "also " : ""}${listed(others)}`];
    return `The values under ${at.path} are ignored: ${parts.filter(Boolean).join("; ")}.`;
  }
  if (rename) return `The value ${key} is now called ${rename.to}, and the old key is ignored.`;
  if (isObject(value)) return `Keys of the user's own under ${key} are ignored.`;
  return `The value ${key} is ignored${value === undefined ? "" : ` when it is set to ${shown(value)}`}.`;
}

function releasedFailure(facts: FailingValues | ClosedSchema, { path = "" }: Where): string {
  const above = path.split(".").slice(0, -1).join(".");
  if (facts.kind === "closed")
    return `values.schema.json now refuses keys that it doesn't list${above && ` under ${above}`}.`;
  const { given, reason, renames } = facts;
  const set = leavesOf(given).map(dotted);
  const about = `${set} ${reason}`.includes(path) ? "" : ` (about ${path})`;
  return `With ${set.length > 0 ? settingsWords(given) : "the default values"}, ${reason}${about}${renames.length > 0 ? `; ${whereTo(renames)}` : ""}.`;
}

export const OF_VALUES: readonly Wording[] = [
  worded(valueRules.valueAdded, ({ key }) => `The value ${key} is new.`),
  worded(valueRules.defaultChanged, (facts) => `${defaultWords(facts)}.`),
  worded(
    valueRules.defaultEmptied,
    (facts) => `${defaultWords(facts)}, so ${listed(facts.losing, 4)} no longer gets it.`,
  ),
  worded(
    valueRules.defaultSwitchesObjects,
    (facts) =>
      `${defaultWords(facts)}, which ${[facts.added.length > 0 && `adds ${listed(facts.added, 4)}`, facts.removed.length > 0 && `removes ${listed(facts.removed, 4)}`].filter(Boolean).join(", and ")}.`,
  ),
  worded(
    valueRules.dependencyValuesLost,
    ({ name }) => `The dependency ${name} is gone or has another name, so values under ${name} no longer reach it.`,
  ),
  worded(valueRules.valueFails, releasedFailure),
  worded(valueRules.valueIgnored, releasedIgnored, ({ keys }) => keys),
  worded(
    valueRules.valueLostOnOlderClusters,
    ({ keys, minor }) =>
      `${listed(keys)} ${keys.length > 1 ? "are" : "is"} no longer read, and had an effect on older clusters, such as Kubernetes 1.${minor}.`,
    ({ keys }) => keys,
  ),
  worded(
    valueRules.valueGated,
    ({ gate, keys }) =>
      `Unless the new value ${gate} is set too, ${listed(keys)} no longer ${keys.length > 1 ? "have" : "has"} an effect.`,
  ),
  worded(valueRules.valueRenamed, releasedIgnored, ({ keys }) => keys),
  worded(valueRules.valueRefused, releasedFailure),
  worded(valueRules.idleValueRefused, releasedFailure),
  worded(valueRules.valueStops, releasedFailure),
  worded(
    valueRules.valuesUndecided,
    (facts) =>
      "file" in facts
        ? `${facts.file} wasn't tried, since it doesn't work with the base either: ${facts.reason}.`
        : `${facts.why === "budget" ? "The budget of steps ran out before these values were settled" : "No values were found that the base renders with, so it can't be shown that these, which are no longer read, had an effect"}: ${listed(unique(facts.keys), 12)}.`,
    (facts) => ("file" in facts ? undefined : facts.keys),
  ),
];
