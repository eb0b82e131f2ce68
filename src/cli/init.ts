import { lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CONFIG_FILE } from "../config/config.ts";
import { parseConfig } from "../config/parse.ts";
import { UsageError } from "../data/errors.ts";
import { counted } from "../data/words.ts";
import type { Replay } from "../model/replay.ts";
import { forLog } from "../output/escape.ts";
import { STARTER_WORKFLOW, starterConfig, WORKFLOW_FILE } from "../output/starter.ts";
import { habitsIn } from "../run/habits.ts";
import type { ReplayOptions } from "../run/replay.ts";
import { replay } from "../run/replay.ts";
import { openRepository } from "../run/sources.ts";
import { foldersAbove } from "../tree/paths.ts";
import { decode } from "../tree/tree.ts";
import { showProgress } from "./output.ts";
import { showBar } from "./replay.ts";

export interface InitOptions {
  readonly repo?: string;
  readonly last: number;
}

const exists = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** Says what it did. */
function writeUnlessThere(folder: string, file: string, text: string): string {
  const path = join(folder, file);
  if (exists(path)) return `Left ${file} as it is.`;
  // A branch that is checked out may have made a folder on the way a link to anywhere.
  const link = foldersAbove(file).find(
    (above) => above !== "" && lstatSync(join(folder, above), { throwIfNoEntry: false })?.isSymbolicLink(),
  );
  if (link !== undefined) throw new UsageError(`${link} is a symbolic link, so ${file} wasn't written.`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { flag: "wx" });
  return `Wrote ${file}.`;
}

export async function initCommand(options: InitOptions): Promise<void> {
  const { git, isBare } = openRepository(options.repo ?? ".");
  if (isBare) throw new UsageError("A bare repository has no folder to write to.");
  const past = (more: Partial<ReplayOptions>): Promise<Replay> =>
    replay({ ...options, ...more }, showBar).finally(() => showProgress(""));
  const unconfigured = await past({ configText: "" });
  const { changes, branch, notices } = unconfigured;
  const ownFile = join(git.folder, CONFIG_FILE);
  const isConfigured = exists(ownFile);
  const configText = isConfigured
    ? decode(readFileSync(ownFile))
    : starterConfig(habitsIn(git, unconfigured), changes.length);
  parseConfig(CONFIG_FILE, configText);
  // What upgate writes only bears on changes that break something. A team's own file may bear on any.
  const breaking = changes
    .filter(({ verdict }) => verdict === "breaking" || verdict === "blocker")
    .map(({ commit }) => commit);
  const { stopped } = await past({ configText, ...(!isConfigured && { only: new Set(breaking) }) });
  const hadWorkflow = exists(join(git.folder, WORKFLOW_FILE));
  const lines = [
    writeUnlessThere(git.folder, CONFIG_FILE, configText),
    writeUnlessThere(git.folder, WORKFLOW_FILE, STARTER_WORKFLOW) +
      (hadWorkflow ? "" : " Replace OWNER in it with the account that you take upgate from."),
    ...notices,
    `Of the last ${counted(changes.length, "change")} on ${branch}, upgate would have stopped ${stopped} with this configuration, and ${unconfigured.stopped} without.`,
    `To see them: upgate replay --last ${options.last} --config ${CONFIG_FILE}`,
  ];
  process.stdout.write(`${lines.map(forLog).join("\n")}\n`);
}
