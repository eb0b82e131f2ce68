// two trees → installations and upgrade graphs → checks → what is released → gate → report

import { API_REVIEW } from "../checks/crd/api-review.ts";
import { aboutTriedObjects } from "../checks/crd/objects.ts";
import type { Config } from "../config/config.ts";
import { isStagedUnder } from "../config/config.ts";
import type { Caches } from "../data/cache.ts";
import { inOwnRun, once, perObject, remember } from "../data/cache.ts";
import type { Gate } from "../gate/conclude.ts";
import { conclude, judgeAll } from "../gate/conclude.ts";
import type { Levelled } from "../gate/levels.ts";
import { configured } from "../gate/levels.ts";
import type { Judgement } from "../gate/self-serving.ts";
import { selfServingEdits } from "../gate/self-serving.ts";
import { taskOf } from "../gate/tasks.ts";
import { hasIdleWaiver } from "../gate/waivers.ts";
import { hasGoModule } from "../go/files.ts";
import { goCodeOf } from "../go/module.ts";
import { parseGo, withGoParser } from "../go/parser.ts";
import type { CompareOptions } from "../model/change.ts";
import { isRepository } from "../model/package.ts";
import type { Announcement, Mode, Report } from "../model/report.ts";
import type { Assessed, Located } from "../model/stages.ts";
import { isHeldBy } from "../model/stages.ts";
import type { Assessment } from "../release/assessment.ts";
import { leading } from "../release/baseline.ts";
import { isDraft } from "../release/drafts.ts";
import { type History, openHistory } from "../release/history.ts";
import type { Project } from "../release/project.ts";
import {
  assessPullRequest,
  planPullRequest,
  questionOfEverything,
  questionsToBase,
  questionsToHead,
} from "../release/pull-request.ts";
import { assessRelease, packageNamed, planRelease } from "../release/release.ts";
import { repositoryPackage } from "../release/repository-version.ts";
import { successionIn } from "../release/succession.ts";
import { type Tag, tagNamed } from "../release/tags.ts";
import type { Supplier } from "../supply/supplies.ts";
import { openSupplies } from "../supply/supplies.ts";
import { webAddressOf } from "../tree/log.ts";
import { folderOf } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";
import type { Document } from "../yaml/document.ts";
import { announcedSince, placedAnnouncements } from "./announced.ts";
import { type ChangedFiles, changedFiles, fileFilter } from "./changed-files.ts";
import { compareTrees } from "./compare.ts";
import type { CheckOptions } from "./options.ts";
import type { Origins } from "./origins.ts";
import { NO_ORIGINS, originsOf, withPullRequests } from "./origins.ts";
import { packagesIn } from "./packages.ts";
import { projectOf } from "./project.ts";
import { releaseComparer } from "./since-release.ts";
import type { Sources } from "./sources.ts";
import { wayRound, withUpgradeWindow } from "./upgrade-window.ts";
import { readUserObjects, readUserValues } from "./user-files.ts";

export interface Run {
  readonly sources: Sources;
  readonly options: CheckOptions;
  readonly config: Config;
  /** The base's, if the change edits the configuration. */
  readonly formerConfig: Config | undefined;
  /** What differs between the base and the head, under `config`. */
  readonly files: ChangedFiles;
  /** Those of the change itself. */
  readonly announcements: readonly Announcement[];
}

interface SuppliedRun extends Run {
  readonly supplies: Supplier;
}

function suppliesOf({ sources, options, config, formerConfig }: Run, history: () => History | undefined): Supplier {
  const { charts = [], fetch, onProgress } = options;
  const fetching = fetch
    ? { ...(sources.trusted ?? { base: sources.base, hosts: (formerConfig ?? config).fetchHosts }), onProgress }
    : undefined;
  return openSupplies({ history, ships: fileFilter(config).ships, charts, fetching });
}

function givenRelease({ givenBase, base }: Sources, history: History | undefined): Tag | undefined {
  if (!givenBase) return undefined;
  const { name, commit } = givenBase;
  const tag = tagNamed(name, commit) ?? history?.tags("").find((candidate) => candidate.commit === commit);
  return tag ?? { name, commit, prefix: "", version: repositoryPackage(base).version ?? "" };
}

type UserFiles = Pick<CompareOptions, "objects" | "values">;

function compareOptionsOf(
  { sources, config, formerConfig, supplies }: SuppliedRun,
  history: History | undefined,
  given: UserFiles,
): CompareOptions {
  const { base, head } = sources;
  const filter = fileFilter(config, sources.isExplicit);
  const ownBundles = once(() =>
    packagesIn(base, base.paths().filter(filter.ships)).filter(({ kind }) => kind === "bundle"),
  );
  return {
    ...filter,
    clusters: { base: (formerConfig ?? config).kubernetes, head: config.kubernetes },
    ...given,
    supplies,
    isForOwner: sources.arePackaged === true && given.objects.length + given.values.length > 0,
    reviewsApi: API_REVIEW.some(({ id }) => (config.rules[id] ?? "off") !== "off"),
    isUnreleased: (version, siblings) => isDraft(history, ownBundles, version, siblings),
    isStaged: isStagedUnder(config),
    goCodeOf: [head, base].some(hasGoModule)
      ? perObject((tree: Tree) => goCodeOf(tree, parseGo, filter.ships))
      : undefined,
    lastRelease() {
      const tag = history?.lastRelease("", repositoryPackage(base).version);
      const tree = tag && history?.treeOf(tag);
      return tree && !history?.isOutdated(tag) ? { tree, version: tag.version } : undefined;
    },
  };
}

/** `sinceRelease` is what earlier changes have left for a waiver to match. */
interface Findings {
  readonly assessment: Assessment;
  readonly sinceRelease: readonly Located[];
}

function ofPullRequest({ sources, config, files }: Run, project: Project, options: CompareOptions): Findings {
  const compareWithReleases = releaseComparer(sources, project.history, options);
  const change = compareTrees(sources.base, sources.head, files, options);
  const plan = planPullRequest(project, change, files.changed);
  const toHead = compareWithReleases(questionsToHead(plan));
  const toBase = compareWithReleases(questionsToBase(plan, toHead));
  const assessment = assessPullRequest(project, plan, new Map([...toHead, ...toBase]));
  const everything = hasIdleWaiver(config, assessment.findings) ? questionOfEverything(project, plan) : undefined;
  const [sinceRelease = change] = compareWithReleases(everything ? [everything] : []).values();
  return { assessment, sinceRelease: sinceRelease.findings };
}

function ofRelease({ sources, options: asked }: Run, project: Project, options: CompareOptions): Findings {
  const plan = planRelease(project, givenRelease(sources, project.history), asked.package);
  const answers = releaseComparer(sources, project.history, options)(plan.groups.map(({ question }) => question));
  return { assessment: assessRelease(project, plan, answers), sinceRelease: [] };
}

function aboutUserObjects(
  objects: readonly Document[],
  project: Project,
  { baselines }: Assessment,
  mode: Mode,
): string[] {
  if (objects.length === 0) return [];
  const release = mode === "release" ? leading(baselines)?.release : undefined;
  return aboutTriedObjects(objects, project.apiOf((release && project.history?.treeOf(release)) ?? project.base).crds);
}

/** The history, in which a chart's tags may have taken the place of the repository's. */
function historyOf({ sources, config }: Run): History | undefined {
  const { checkout } = sources;
  const history = checkout && openHistory(checkout);
  const succession = successionIn(projectOf(sources, history, config, fileFilter(config)));
  return checkout && succession ? openHistory(checkout, succession) : history;
}

/** The changes behind the breaks that aren't this one's own. A replay has seen those changes already. */
function originsIn(
  { sources: { checkout, mode }, config, options: { isForNotes } }: Run,
  assessment: Assessment,
  options: CompareOptions,
): Origins {
  if (!checkout || checkout.isMerged) return NO_ORIGINS;
  const isEarlier = ({ standing, finding }: Assessed): boolean =>
    mode === "release" || (standing.is === "earlier" && !finding.context.step);
  const needsOrigin = (found: Levelled): boolean =>
    (found.level === "breaking" && !found.finding.rule.onlyWaivers) ||
    (isForNotes === true && ![undefined, "new"].includes(taskOf(found)));
  const breaks = configured(assessment.findings, config).filter((found) => needsOrigin(found) && isEarlier(found));
  return originsOf(checkout.git, mode === "release" ? checkout.head : checkout.base, breaks, assessment, options);
}

function narrowedTo(name: string | undefined, assessment: Assessment, project: Project): Assessment {
  const owner = name === undefined ? undefined : packageNamed(project.packagesIn(), name);
  return owner
    ? { ...assessment, findings: assessment.findings.filter((found) => isHeldBy(owner.name, found)) }
    : assessment;
}

type NoteFacts = Pick<Report, "announcements" | "upgradeThrough" | "webAddress">;

function noteFactsOf(
  { sources, options, announcements }: Run,
  project: Project,
  assessment: Assessment,
  compareOptions: CompareOptions,
): NoteFacts {
  const { mode, checkout } = sources;
  if (mode === "pr" || !options.isForNotes || !checkout) return announcements.length > 0 ? { announcements } : {};
  const main = leading(assessment.baselines);
  const isOfPackage = main !== undefined && !assessment.baselines.some((baseline) => isRepository(baseline.package));
  const folder = isOfPackage ? folderOf(main.package.place().file) : undefined;
  return {
    announcements: main?.release ? announcedSince(sources, main.release, folder) : [],
    upgradeThrough: wayRound(project, assessment, compareOptions),
    webAddress: webAddressOf(checkout.git),
  };
}

function findingsOf(
  run: SuppliedRun,
  history: History | undefined,
): Findings & { origins(): Origins; forNotes(): NoteFacts } {
  const { sources, options, config } = run;
  const { objects, unchecked } = readUserObjects(options.objects ?? []);
  const compareOptions = compareOptionsOf(run, history, { objects, values: readUserValues(options.values ?? []) });
  const project = projectOf(sources, history, config, compareOptions);
  const { assessment: compared, sinceRelease } = (sources.mode === "pr" ? ofPullRequest : ofRelease)(
    run,
    project,
    compareOptions,
  );
  const found = narrowedTo(
    options.package,
    withUpgradeWindow(compared, project, config.upgradesFrom, sources.mode, compareOptions),
    project,
  );
  const notices = [
    ...(sources.notices ?? []),
    ...aboutUserObjects(objects, project, found, sources.mode),
    ...found.notices,
  ];
  const assessment = { ...found, notices, unchecked: [...run.supplies.failures(), ...found.unchecked, ...unchecked] };
  return {
    assessment,
    sinceRelease,
    origins: () => originsIn(run, assessment, compareOptions),
    forNotes: () => noteFactsOf(run, project, assessment, compareOptions),
  };
}

function gateOf({ sources, options, config, formerConfig, announcements }: Run, { makers }: Origins): Gate {
  const { mode } = sources;
  return {
    config,
    formerConfig,
    mode,
    isApproved: options.approved ? () => true : (mode === "pr" && options.isApproved) || (() => false),
    readsLabels: options.isApproved !== undefined || options.pullRequestOf !== undefined,
    isAnnounced: announcements.length > 0,
    announcements: placedAnnouncements(sources, announcements),
    makersOf: ({ finding }) => makers.get(finding) ?? [],
  };
}

export async function reportOn(asked: Run, caches: Caches = new Map()): Promise<Report> {
  const { sources, options, config, formerConfig } = asked;
  const history = await withGoParser(() => inOwnRun(() => historyOf(asked), caches));
  // A replay keeps its supplies from one change to the next, and with them the charts that it has loaded.
  const supplies = options.fetch
    ? suppliesOf(asked, () => history)
    : (remember(caches, suppliesOf as () => unknown, () => suppliesOf(asked, () => history)) as Supplier);
  const run = { ...asked, supplies };
  const step = <Result>(task: () => Result): Promise<Result> =>
    supplies.serve(() => withGoParser(() => inOwnRun(task, caches)));
  const found = await step(() => findingsOf(run, history));
  const inCommits = await step(found.origins);
  const origins = options.pullRequestOf ? await withPullRequests(inCommits, options.pullRequestOf) : inCommits;
  const assessment = { ...found.assessment, notices: [...found.assessment.notices, ...origins.notices] };
  const gate = gateOf(run, origins);
  const judged = await step(() => judgeAll(assessment, found.sinceRelease, gate));
  const report = await step(() => ({ ...conclude(assessment, judged, gate), ...found.forNotes() }));
  if (!formerConfig) return report;
  // The same again under the base's configuration shows what the change's own edit of it hides.
  const files = changedFiles(sources.base, sources.head, fileFilter(formerConfig, sources.isExplicit));
  const former = await step((): Judgement => {
    const { assessment: unedited, sinceRelease } = findingsOf({ ...run, config: formerConfig, files }, history);
    return { assessment: unedited, judged: judgeAll(unedited, sinceRelease, { ...gate, config: formerConfig }) };
  });
  return { ...report, configWarnings: selfServingEdits(config.file, former, { assessment, judged }) };
}
