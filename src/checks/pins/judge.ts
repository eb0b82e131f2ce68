// One pin's upgrade, as its tool makes it. It only fails where the owner is hit.
import { missingFrom, unique } from "../../data/collections.ts";
import { Refused } from "../../data/errors.ts";
import { differences } from "../../data/json.ts";
import { withoutMarks } from "../../data/marks.ts";
import { listed } from "../../data/words.ts";
import type { Gap } from "../../install/gap.ts";
import type { PinnedRelease } from "../../install/pins/installed.ts";
import { pinnedRelease, pinUpgrade } from "../../install/pins/installed.ts";
import type { PinMove } from "../../install/pins/moves.ts";
import type { Pin } from "../../install/pins/pin.ts";
import { placeOfPin } from "../../install/pins/pin.ts";
import type { Upgrade } from "../../install/upgrade.ts";
import type { Outcome } from "../../model/comparison.ts";
import { combined } from "../../model/comparison.ts";
import type { Finding } from "../../model/finding.ts";
import { inContext, NO_STEP } from "../../model/finding.ts";
import { addressOf } from "../../model/identity.ts";
import { isHarmful } from "../../model/rule.ts";
import { located } from "../../model/stages.ts";
import { subjectText } from "../../model/subject.ts";
import { isUnder } from "../../tree/paths.ts";
import type { Place } from "../../yaml/document.ts";
import type { Touched } from "../check.ts";
import { claimGrows, dataLeftBehind, dataLost } from "../data.ts";
import { adoptionRefused } from "../helm/ownership.ts";
import { releaseTooLarge } from "../helm/release-size.ts";
import { upgradeStopped } from "../helm/upgrade-stops.ts";
import { immutableFieldChanged } from "../immutable/check.ts";
import { chartRefused } from "../rendering.ts";
import { apiNeeded } from "../requirements.ts";
import { objectUndecided } from "../undecided.ts";
import { versionUnread } from "../unread-versions.ts";
import { valuePath } from "../values/keys.ts";
import { workloadDoubled } from "../workloads.ts";
import { crdFindings } from "./crds.ts";
import { notHit, releaseReplaced, upgradeHarms, upgradeRefused } from "./rules.ts";
import { refusalFindings, valueFindings } from "./values.ts";

/** The rest of what the checks say is about the chart's other users. */
const CONCERNS_OWNER = [objectUndecided, dataLeftBehind, claimGrows, apiNeeded, immutableFieldChanged, workloadDoubled];

function effectsOf(upgrade: Upgrade, { manner }: Pin, checkUpgrade: Touched["checkUpgrade"]): Finding[] {
  const { before, after } = upgrade;
  const asHelm = { ...upgrade, after: after && { ...after, upgradedBy: "helm" as const } };
  // A tool that prunes deletes what leaves, as Helm does.
  const pruned =
    before && manner.prunes && !manner.hasRelease ? checkUpgrade(asHelm).filter(({ rule }) => rule === dataLost) : [];
  const replaced = [
    chartRefused,
    ...(manner.takesOwnership ? [adoptionRefused] : []),
    ...(manner.hasRelease ? [] : [releaseTooLarge, upgradeStopped]),
  ];
  const ignored = [...replaced, ...(pruned.length > 0 ? [dataLeftBehind, workloadDoubled] : [])];
  return [...checkUpgrade(upgrade), ...pruned].filter(
    ({ rule, level }) =>
      !ignored.some((other) => other === rule) && (isHarmful(level) || CONCERNS_OWNER.some((other) => other === rule)),
  );
}

/** The line that moves the pin: its version, or else the value that it changes. */
function placeOfMove(
  before: PinnedRelease | undefined,
  after: PinnedRelease,
  isSameChart: boolean,
  effect?: Finding,
): Place {
  const changed = before && isSameChart ? differences(before.values.value, after.values.value) : [];
  const reads = effect?.site.place().causes?.[0] ?? [];
  const [cause] = [...changed.filter((keys) => reads.includes(valuePath(keys))), ...changed];
  return cause && after.pin.layers.length > 0 ? after.values.place(...cause) : placeOfPin(after.pin);
}

function releaseFindings({ before, after }: PinMove): Finding[] {
  const changed = Object.entries(after.identity ?? {}).find(
    ([setting, { text }]) => (before?.identity?.[setting]?.text ?? text) !== text,
  );
  if (!before || !changed) return [];
  const [setting, { text, place }] = changed;
  const facts = {
    setting,
    was: before.identity?.[setting]?.text ?? "",
    now: text,
    release: withoutMarks(before.release.name),
  };
  return [releaseReplaced.at({ subject: after.subject, place }, facts)];
}

const versionIn = ({ chart }: Pin): string =>
  typeof chart === "object" && "range" in chart ? (chart.exact ?? chart.digest ?? chart.range) : "";

function unreadPin({ before, after }: PinMove): Outcome {
  const { chart, subject } = after;
  const name = typeof chart === "object" && "name" in chart ? chart.name : subject.name;
  const [was, now, place] = [before && versionIn(before), versionIn(after), placeOfPin(after)];
  if (was !== undefined && was !== now)
    return {
      findings: [versionUnread.at({ subject, path: name, place }, { kind: "chart", name, was, now })],
      hasChanges: true,
    };
  const reason = typeof chart === "string" ? chart : `its chart ${name} isn't at hand: --charts or --fetch supplies it`;
  return { skipped: [{ file: place().file, reason: `${subjectText(subject)} wasn't read, since ${reason}` }] };
}

function gapsOfPin({ before, after: upgraded }: Upgrade, pin: Pin): Outcome {
  const after = upgraded?.fresh ?? upgraded;
  const known = before?.gaps.map(({ error }) => error.message) ?? [];
  const { file, line } = placeOfPin(pin)();
  const reasonOf = ({ error }: Gap): string =>
    `in the chart of ${subjectText(pin.subject)}, at ${error.file}:${error.line}, ${error.message}`;
  // What a template refuses with these values is a finding.
  const gaps = missingFrom(
    [...(after?.rendering?.templates.values() ?? [])]
      .flatMap((result) => result.gaps)
      .filter(({ error }) => error instanceof Refused),
    after?.gaps ?? [],
  );
  const isOld = ({ error, hides }: Gap): boolean => hides !== undefined && known.includes(error.message);
  return {
    unchecked: gaps
      .filter((gap) => !isOld(gap))
      .map((gap) => ({ file, line, reason: reasonOf(gap), fix: "Review the upgrade by hand." })),
    skipped: gaps.filter(isOld).map((gap) => ({ file, reason: `as before, ${reasonOf(gap)}` })),
    notices: after?.notices ?? [],
  };
}

const titleOfChart = ({ chart }: PinnedRelease): string => `${chart.name} ${chart.owner?.version ?? ""}`.trim();

export function judgePin(move: PinMove, { change, checkUpgrade }: Touched): Outcome {
  const pin = move.after;
  const replaced = releaseFindings(move);
  const before =
    move.before && replaced.length === 0 ? pinnedRelease(move.before, change.base, change, () => true) : undefined;
  const after = pinnedRelease(pin, change.head, change, (fault) => before?.chart.excused?.has(fault) === true);
  if (!after || (move.before && !before && replaced.length === 0))
    return combined([{ findings: replaced }, unreadPin(move)]);
  const isLocal = typeof pin.chart === "object" && "folder" in pin.chart;
  const folder = after.chart.rendering?.chart.folder ?? "";
  const isEdited =
    (isLocal || after.chart.rendering?.chart.tree === change.head) &&
    change.changed.some((file) => isUnder(folder, file) && !pin.layers.some((layer) => layer.file === file));
  const isSameChart = before !== undefined && titleOfChart(before) === titleOfChart(after) && !isEdited;
  const site = { subject: pin.subject, place: placeOfMove(before, after, isSameChart) };
  const step = { chart: titleOfChart(after) };
  const upgrade = pinUpgrade(before, after);
  const trial = { before: before?.chart.rendering && before, after, site, step, isSameChart };
  const refusals = after.chart.rendering ? refusalFindings(trial) : [];
  const refusedKeys = refusals.map((finding) => finding.site.path);
  const isRendered =
    after.chart.rendering !== undefined && !upgrade.after?.gaps.some(({ error }) => error instanceof Refused);
  const crds = crdFindings({ pin, upgrade, site, step, change });
  const effects = [...effectsOf(upgrade, pin, checkUpgrade), ...crds.effects].map((effect) => {
    const facts = { ...step, effect, object: addressOf(effect.site), procedure: effect.remedy.procedure };
    return (effect.level === "blocker" ? upgradeRefused : upgradeHarms).at(
      { ...site, place: placeOfMove(before, after, isSameChart, effect) },
      facts,
    );
  });
  const ofValues = isRendered
    ? [...valueFindings(trial)].filter(
        (finding) => !refusedKeys.some((path) => path && `${finding.site.path}.`.startsWith(`${path}.`)),
      )
    : [];
  const findings = [...replaced, ...refusals, ...ofValues, ...effects, ...crds.findings];
  const gaps = gapsOfPin(upgrade, pin);
  if (findings.length === 0 && before && titleOfChart(before) !== step.chart && !gaps.unchecked?.length)
    findings.push(
      notHit.at(site, { ...step, was: before.chart.owner?.version ?? before.chart.name, objects: crds.objectsTried }),
    );
  const unknown = pin.unknownValues.length > 0 ? ` What ${listed(pin.unknownValues)} gives it wasn't tried.` : "";
  const origins = unique([before?.origin, after.origin].filter((origin) => origin !== undefined));
  return combined([
    gaps,
    {
      // The vendor's version, and the repository's own, declare nothing.
      findings: findings.map((finding) =>
        located(inContext(finding, NO_STEP), finding.site.place === site.place ? {} : { pin: site.place }),
      ),
      checked: [{ kind: "pin", name: subjectText(pin.subject), file: pin.document.file }],
      notices: change.isForOwner
        ? []
        : [`The chart of ${subjectText(pin.subject)} was read from ${listed(origins)}.${unknown}`],
    },
  ]);
}
