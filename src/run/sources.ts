// Turns what the user named into two trees and a configuration.

import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { CONFIG_FILE, type Labels } from "../config/config.ts";
import { orUnreadable, Unreadable, UsageError } from "../data/errors.ts";
import type { Mode } from "../model/report.ts";
import type { Checkout } from "../release/history.ts";
import { tagNamed } from "../release/tags.ts";
import { fileTree, folderTree, isFolder } from "../tree/folder.ts";
import { type Git, openGit } from "../tree/git.ts";
import type { LoggedChange } from "../tree/log.ts";
import { hasPromisedObjects } from "../tree/partial.ts";
import { resolveIn } from "../tree/paths.ts";
import { commitTree, findCommits, forkPoint, requireCommit, workingTree } from "../tree/revision.ts";
import { decode, readIfAble, type Tree } from "../tree/tree.ts";
import type { CheckOptions, CommonOptions } from "./options.ts";

export interface Sources {
  readonly base: Tree;
  readonly head: Tree;
  readonly mode: Mode;
  readonly checkout?: Checkout;
  /** In release mode, the base that the user named. */
  readonly givenBase?: { readonly name: string; readonly commit: string } | undefined;
  /** Files were named one by one, so none is excluded, whatever its name. */
  readonly isExplicit?: boolean;
  /** The names of the labels, where the head may not choose them. */
  readonly labels?: Labels;
  /** For a pull request in the Action: the branch that it is for, which alone says where downloads may come from. */
  readonly trusted?: { readonly base: Tree; readonly hosts: readonly string[] };
  /** Two packaged charts. With the user's values or objects, they are judged for that user. */
  readonly arePackaged?: boolean;
  /** What is in doubt about the two revisions themselves, or the configuration. */
  readonly notices?: readonly string[];
  readonly configFile: string;
  configText(tree: Tree): string | undefined;
}

function configSource(
  { config }: CommonOptions,
  head: Tree,
  configPath = CONFIG_FILE,
): Pick<Sources, "configFile" | "configText" | "notices"> {
  if (config !== undefined && existsSync(config)) {
    if (isFolder(config)) throw new UsageError(`${config} is a folder, not a configuration file.`);
    const text = decode(readFileSync(config));
    return { configFile: config, configText: () => text };
  }
  const file = resolveIn("", config ?? configPath) ?? configPath;
  if ((config !== undefined || file !== CONFIG_FILE) && !head.id(file))
    throw new UsageError(`The configuration file ${config ?? configPath} doesn't exist.`);
  // A second name would get round CODEOWNERS.
  const isMisnamed = !head.id(file) && head.id(".upgate.yml") !== undefined;
  return {
    configFile: file,
    configText: (tree) => (tree === head ? tree.read(file) : readIfAble(tree, file)),
    notices: isMisnamed ? [`.upgate.yml isn't read: rename it to ${CONFIG_FILE}.`] : [],
  };
}

/** For a change that was merged long ago, between two commits that are known to be there. */
export function commitSources(
  git: Git,
  { parent: base, commit: head, onlyMessage }: LoggedChange,
  options: CommonOptions,
): Sources {
  const tree = commitTree(git, head);
  const checkout = { git, base, head, isWorkingTree: false, isMerged: true, onlyMessage };
  return { base: commitTree(git, base), head: tree, mode: "pr", checkout, ...configSource(options, tree) };
}

/** git at the top of the working tree, or in a bare repository. */
export function openRepository(
  folder: string,
  environment?: CheckOptions["gitEnvironment"],
): { git: Git; isBare: boolean } {
  const { ok, output, problem } = openGit(folder, environment).run([
    "rev-parse",
    "--is-inside-work-tree",
    "--is-shallow-repository",
    "--git-path",
    "objects/pack",
    "--show-cdup",
  ]);
  if (!ok)
    throw new UsageError(
      /not a git repos/.test(problem)
        ? `${resolve(folder)} isn't a git repository; upgate diff compares folders.`
        : `Can't open ${folder}: ${problem}`,
    );
  const [isInside, isShallow, packs = "", up = ""] = output.toString().split("\n");
  const traits = { isShallow: isShallow === "true", isPartial: hasPromisedObjects(resolve(folder, packs)) };
  return { git: openGit(resolve(folder, up), environment, traits), isBare: isInside !== "true" };
}

export function revisionSources(
  options: CheckOptions,
  { git, isBare } = openRepository(options.repo ?? ".", options.gitEnvironment),
): Sources {
  const { mode = "pr", branch } = options;
  const isWorkingTree = options.head === undefined && !isBare;
  const [foundHead, foundBase] = findCommits(git, [options.head ?? "HEAD", options.base ?? "HEAD"]);
  const head = options.head === undefined ? foundHead : (foundHead ?? requireCommit(git, options.head));
  if (!head) throw new UsageError("The repository has no commit yet.");
  const given = options.base === undefined ? undefined : (foundBase ?? requireCommit(git, options.base));
  const { base, notices } =
    given === undefined && mode === "pr" ? forkPoint(git, head) : { base: given ?? head, notices: [] };
  const headTree = isWorkingTree ? workingTree(git) : commitTree(git, head);
  const tag = options.tag === undefined ? undefined : tagNamed(options.tag, head);
  const config = configSource(options, headTree, options.configPath);
  return {
    ...config,
    base: commitTree(git, base),
    head: headTree,
    mode,
    notices: [...notices, ...(config.notices ?? [])],
    checkout: { git, base, head, isWorkingTree, branch, tag },
    givenBase: options.base === undefined ? undefined : { name: options.base, commit: base },
  };
}

async function packagedChart(path: string): Promise<Tree> {
  const { unpackedChart } = await import("../install/helm/archive.ts");
  const tree = orUnreadable(() => unpackedChart(fileTree(path, path), path));
  if (tree instanceof Unreadable) throw new UsageError(`${path}: ${tree.message}.`);
  if (!tree.id("Chart.yaml")) throw new UsageError(`${path} is no packaged chart: it has no Chart.yaml.`);
  return tree;
}

export async function pathSources(oldPath: string, newPath: string, options: CommonOptions): Promise<Sources> {
  const isPackaged = (path: string): boolean => !isFolder(path) && /\.(tgz|tar\.gz)$/i.test(path);
  if (isPackaged(oldPath) || isPackaged(newPath)) {
    if (![oldPath, newPath].every((path) => isPackaged(path) || isFolder(path)))
      throw new UsageError("Compare a packaged chart with another, or with a chart's folder.");
    const treeOf = async (path: string): Promise<Tree> => (isPackaged(path) ? packagedChart(path) : folderTree(path));
    const [base, head] = [await treeOf(oldPath), await treeOf(newPath)];
    return { base, head, mode: "pr", arePackaged: true, ...configSource(options, head) };
  }
  const areFolders = isFolder(oldPath);
  if (isFolder(newPath) !== areFolders) throw new UsageError("Give two files or two folders, not one of each.");
  const name = newPath.replaceAll("\\", "/");
  const [base, head] = areFolders
    ? [folderTree(oldPath), folderTree(newPath)]
    : [fileTree(oldPath, name), fileTree(newPath, name)];
  return { base, head, mode: "pr", isExplicit: !areFolders, ...configSource(options, head) };
}
