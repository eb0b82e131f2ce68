// two trees → installations and upgrade graphs → checks → what is released → gate → report

import { aboutTriedObjects } from "../checks/crd/objects.ts";
import type { Config } from "../config/config.ts";
import { isStagedUnder } from "../config/config.ts";
import type { Caches } from "../data/cache.ts";
import { inOwnRun, once, perObject } from "../data/cache.ts";
import { conclude, judgeAll } from "../gate/conclude.ts";
import type { Judgement } from "../gate/self-serving.ts";
import { selfServingEdits } from "../gate/self-serving.ts";
import { hasGoModule } from "../go/files.ts";
import { goCodeOf } from "../go/module.ts";
import { parseGo, withGoParser } from "../go/parser.ts";
import type { CompareOptions } from "../model/change.ts";
import type { Report } from "../model/report.ts";
import { leading } from "../release/baseline.ts";
import { isDraft } from "../release/drafts.ts";
import { type History, openHistory } from "../release/history.ts";
import type { Assessment } from "../release/project.ts";
import { assessPullRequest } from "../release/pull-request.ts";
import { assessRelease } from "../release/release.ts";
import { repositoryPackage } from "../release/repository-version.ts";
import { type Tag, tagNamed } from "../release/tags.ts";
import type { Tree } from "../tree/tree.ts";
import { type ChangedFiles, changedFiles, fileFilter } from "./changed-files.ts";
import { compareTrees } from "./compare.ts";
import type { CheckOptions } from "./options.ts";
import { packagesIn } from "./packages.ts";
import { projectOf } from "./project.ts";
import type { Sources } from "./sources.ts";
import { readUserObjects, readUserValues } from "./user-files.ts";

export interface Run {
  readonly sources: Sources;
  readonly options: CheckOptions;
  readonly config: Config;
  /** The base's, if the change edits the configuration. */
  readonly formerConfig: Config | undefined;
  /** What differs between the base and the head, under `config`. */
  readonly files: ChangedFiles;
}

function givenRelease({ givenBase, base }: Sources, history: History | undefined): Tag | undefined {
  if (!givenBase) return undefined;
  const { name, commit } = givenBase;
  const tag = tagNamed(name, commit) ?? history?.tags("").find((candidate) => candidate.commit === commit);
  return tag ?? { name, commit, prefix: "", version: repositoryPackage(base).version ?? "" };
}

function assess(
  { sources, config, formerConfig, files }: Run,
  history: History | undefined,
  given: Pick<CompareOptions, "objects" | "values">,
): Assessment {
  const { base, head, mode } = sources;
  const filter = fileFilter(config, sources.isExplicit);
  const ownBundles = once(() =>
    packagesIn(base, base.paths().filter(filter.ships)).filter(({ kind }) => kind === "bundle"),
  );
  const options: CompareOptions = {
    ...filter,
    clusters: { base: (formerConfig ?? config).kubernetes, head: config.kubernetes },
    ...given,
    reviewsApi: Object.entries(config.rules).some(([id, level]) => id.startsWith("api/") && level !== "off"),
    isUnreleased: (version, siblings) => isDraft(history, ownBundles, version, siblings),
    isStaged: isStagedUnder(config),
    goCodeOf: [head, base].some(hasGoModule)
      ? perObject((tree: Tree) => goCodeOf(tree, parseGo, filter.ships))
      : undefined,
    lastRelease() {
      const tag = history?.lastRelease("", repositoryPackage(base).version);
      return tag && history?.treeOf(tag);
    },
  };
  const project = projectOf(sources, history, config, options);
  const assessment =
    mode === "release"
      ? assessRelease(project, givenRelease(sources, history))
      : assessPullRequest(project, compareTrees(base, head, files, options), files.changed);
  if (given.objects.length === 0) return assessment;
  const release = mode === "release" ? leading(assessment.baselines)?.release : undefined;
  const installed = project.apiOf((release && history?.treeOf(release)) ?? base);
  return { ...assessment, notices: [...aboutTriedObjects(given.objects, installed.crds), ...assessment.notices] };
}

export async function reportOn(run: Run, caches: Caches = new Map()): Promise<Report> {
  const { sources, options, config, formerConfig } = run;
  const step = <Result>(task: () => Result): Promise<Result> => withGoParser(() => inOwnRun(task, caches));
  const history = sources.checkout && openHistory(sources.checkout);
  const isApproved = (sources.mode === "pr" && options.isApproved) || (() => false);
  const gate = { config, formerConfig, mode: sources.mode, isApproved };
  const judgedUnder = (under: Config, files: ChangedFiles): Judgement => {
    const { objects, unchecked } = readUserObjects(options.objects ?? []);
    const found = assess({ ...run, config: under, files }, history, {
      objects,
      values: readUserValues(options.values ?? []),
    });
    const notices = [...(sources.notices ?? []), ...found.notices];
    const assessment = { ...found, notices, unchecked: [...found.unchecked, ...unchecked] };
    return { assessment, judged: judgeAll(assessment, { ...gate, config: under }) };
  };
  const own = await step(() => judgedUnder(config, run.files));
  const report = await step(() => conclude(own.assessment, own.judged, gate));
  if (!formerConfig) return report;

  // The same again under the base's configuration shows what the change's own edit of it hides.
  const files = changedFiles(sources.base, sources.head, fileFilter(formerConfig, sources.isExplicit));
  const former = await step(() => judgedUnder(formerConfig, files));
  return { ...report, configWarnings: selfServingEdits(config.file, former, own) };
}
