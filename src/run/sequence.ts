import { type Config, DEFAULT_CONFIG } from "../config/config.ts";
import { loadConfig } from "../config/load.ts";
import { once } from "../data/cache.ts";
import { UsageError } from "../data/errors.ts";
import { compareVersions } from "../data/version.ts";
import { conclude, judgeAll } from "../gate/conclude.ts";
import { selfServingEdits } from "../gate/self-serving.ts";
import { type Unchecked, uncheckedFrom } from "../model/comparison.ts";
import type { Report } from "../model/report.ts";
import type { Package } from "../model/rule.ts";
import { type History, openHistory } from "../release/history.ts";
import { assessPullRequest } from "../release/pull-request.ts";
import { assessRelease } from "../release/release.ts";
import { type Tag, tagNamed } from "../release/tags.ts";
import type { Assessment } from "../release/timeline.ts";
import { repositoryPackage } from "../release/versions.ts";
import { fileTree, folderTree, isFolder } from "../tree/folder.ts";
import { isDataFile } from "../tree/paths.ts";
import { type Document, readDocuments } from "../yaml/document.ts";
import { packagesIn, type Terms } from "./compare.ts";
import type { CheckOptions } from "./options.ts";
import type { Sources } from "./sources.ts";

type FilterFor = (config: Config) => Pick<Terms, "ships" | "isManifest">;

function readObjects(paths: readonly string[]): { objects: Document[]; unchecked: Unchecked[] } {
  const parsed = paths.flatMap((path) => {
    const tree = isFolder(path) ? folderTree(path) : fileTree(path, path);
    return tree
      .paths()
      .filter((file) => file === path || isDataFile(file))
      .map((file) => readDocuments(tree, file));
  });
  return {
    objects: parsed.flatMap(({ documents }) => documents),
    unchecked: parsed.flatMap(({ faults }) => faults.map(({ error }) => uncheckedFrom(error))),
  };
}

/**
 * A version is a draft if it is above the last release, provided that the repository's tags follow the package's versions.
 * Where they don't, the version that the repository's own bundle is still being written for is one.
 */
function isUnreleased(
  history: History | undefined,
  bundles: () => readonly Package[],
  version: string,
  siblings: readonly string[],
): boolean {
  const releases = history?.releases("") ?? [];
  const last = releases.some((tag) => siblings.includes(tag.version)) ? history?.lastRelease("", undefined) : undefined;
  return last
    ? compareVersions(version, last.version) > 0
    : bundles().some((bundle) => bundle.kind === "bundle" && bundle.version === version);
}

function givenRelease({ givenBase, base }: Sources, history: History | undefined): Tag | undefined {
  if (!givenBase) return undefined;
  const { name, commit } = givenBase;
  return (
    tagNamed(name, commit) ??
    history?.tags("").find((tag) => tag.commit === commit) ?? {
      name,
      commit,
      prefix: "",
      version: repositoryPackage(base).version ?? "",
    }
  );
}

/** The base's configuration only says what the change does to it, so a broken one counts as none. */
async function configOfBase({ base, configFile, configText }: Sources): Promise<Config> {
  try {
    return await loadConfig(configFile, configText(base));
  } catch (error) {
    if (error instanceof UsageError) return DEFAULT_CONFIG;
    throw error;
  }
}

export async function reviewSources(
  sources: Sources,
  config: Config,
  options: CheckOptions,
  filterFor: FilterFor,
): Promise<Report> {
  const { base, head, mode, standpoint, configText } = sources;
  const history = standpoint && openHistory(standpoint);
  const { objects, unchecked } = readObjects(options.objects ?? []);
  const bundles = once(() => packagesIn(base, base.paths().filter(filterFor(config).ships)));
  const isReconfigured = mode === "pr" && configText(base) !== configText(head);
  const baseConfig = isReconfigured ? await configOfBase(sources) : config;

  const assess = (chosen: Config): Promise<Assessment> => {
    const terms: Terms = {
      ...filterFor(chosen),
      clusters: { base: baseConfig.kubernetes, head: chosen.kubernetes },
      objects,
      reviewsApi: Object.entries(chosen.rules).some(([id, level]) => id.startsWith("api/") && level !== "off"),
      isUnreleased: (version, siblings) => isUnreleased(history, bundles, version, siblings),
    };
    // A release answers for the whole of its claim if the claim is new since the last one.
    const termsSince = (release: typeof base): Terms => {
      const isNewClaim = mode === "release" && configText(release) !== configText(head);
      return { ...terms, clusters: { base: isNewClaim ? undefined : chosen.kubernetes, head: chosen.kubernetes } };
    };
    const circumstances = { base, head, history, isRelease: mode === "release", terms, termsSince, skew: chosen.skew };
    return mode === "release"
      ? assessRelease(circumstances, givenRelease(sources, history))
      : assessPullRequest(circumstances);
  };

  const assessment = await assess(config);
  assessment.unchecked.push(...unchecked);
  const isApproved = mode === "pr" && options.isApproved ? options.isApproved : () => false;
  const report = await conclude(assessment, config, mode, isApproved);
  if (!isReconfigured) return report;
  const [before, after] = [
    judgeAll(await assess(baseConfig), baseConfig, isApproved),
    judgeAll(assessment, config, isApproved),
  ];
  return { ...report, configWarnings: selfServingEdits(config.file, before, after) };
}
