import { existsSync, lstatSync, readFileSync, writeFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { type NewWaiver, withWaivers } from "../config/add-waivers.ts";
import { CONFIG_FILE } from "../config/config.ts";
import { parseConfig } from "../config/parse.ts";
import { uniqueBy } from "../data/collections.ts";
import { UsageError } from "../data/errors.ts";
import { counted } from "../data/words.ts";
import { hasPlaceholder } from "../gate/waivers.ts";
import { check } from "../index.ts";
import { exitStatusOf, type Report } from "../model/report.ts";
import { forLog } from "../output/escape.ts";
import type { CheckOptions } from "../run/options.ts";
import { openRepository } from "../run/sources.ts";
import { decode } from "../tree/tree.ts";
import { formatted, type ReportFormat, showProgress } from "./output.ts";

export interface WaiveOptions extends CheckOptions {
  readonly reason: string;
  readonly until?: string;
  readonly format: ReportFormat;
}

function waiversFor({ findings }: Report, { reason, until }: WaiveOptions): NewWaiver[] {
  const scopes = findings.flatMap(({ waiver, waivers }) => waivers ?? waiver ?? []);
  const present = (scope: object): object =>
    Object.fromEntries(Object.entries(scope).filter(([, value]) => value !== undefined));
  return uniqueBy(scopes, (scope) => JSON.stringify(scope)).map((scope) => ({
    ...present({ ...scope, until }),
    reason: reason.trim(),
  }));
}

/** The file on disk that the check reads, or would read if it were there. */
function configPathOf(folder: string, { config }: WaiveOptions): string {
  if (config !== undefined)
    return existsSync(config) || !existsSync(resolve(folder, config)) ? resolve(config) : resolve(folder, config);
  return resolve(folder, CONFIG_FILE);
}

export async function waiveCommand(options: WaiveOptions): Promise<number> {
  if (options.reason.trim() === "" || hasPlaceholder(options))
    throw new UsageError(
      "The reason goes into the upgrade notes: say why the break is made, and what users should do.",
    );
  const { git, isBare } = openRepository(options.repo ?? ".");
  if (isBare && options.config === undefined)
    throw new UsageError("A bare repository has no .upgate.yaml to write: name a file with --config.");
  const path = configPathOf(git.folder, options);
  const name = relative(".", path);
  // A branch that is checked out may have made the file a link to anywhere.
  if (options.config === undefined && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
    throw new UsageError(`${name} is a symbolic link: name the file to write with --config.`);

  // The file on disk counts even where --head names a commit, so that a second run adds nothing.
  const bytes = existsSync(path) ? readFileSync(path) : undefined;
  showProgress("Checking…");
  const report = await check({ ...options, config: bytes && path }).finally(() => showProgress(""));
  const waivers = waiversFor(report, options);
  if (waivers.length > 0) {
    const text = withWaivers(bytes ? decode(bytes) : "", waivers);
    parseConfig(name, text);
    writeFileSync(path, bytes?.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
  }
  if (options.format !== "text") {
    const after = waivers.length > 0 ? await check({ ...options, config: path }) : report;
    process.stdout.write(await formatted(after, options.format));
    return exitStatusOf(after);
  }
  const lines = [
    ...report.findings
      .filter(({ fails }) => fails)
      .map(({ level, subject, message }) => `waived ${level} ${subject}: ${message}`),
    waivers.length > 0
      ? `Added ${counted(waivers.length, "waiver")} to ${name}.`
      : "No finding fails the check, so nothing was written.",
    ...report.unchecked.map(({ file, line, reason }) => `unchecked ${file}:${line}: ${reason}. No waiver covers that.`),
  ];
  process.stdout.write(`${lines.map(forLog).join("\n")}\n`);
  return exitStatusOf({ ...report, passed: true });
}
