import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { formatted, REPORT_FORMATS, type ReportFormat, showProgress } from "./cli/output.ts";
import { messageOf, Unreadable, UsageError } from "./data/errors.ts";
import { check, diff } from "./index.ts";
import { exitStatusOf, type Report } from "./model/report.ts";
import { forLog } from "./output/escape.ts";
import type { CheckOptions } from "./run/options.ts";

declare const UPGATE_VERSION: string;

type ReportOptions = CheckOptions & { readonly format: ReportFormat };

const INCOMPLETE = 2;

const formatOption = (choices: readonly string[]): Option =>
  new Option("--format <format>", "what to print").choices(choices).default(choices[0]);
const modeOption = (fallback: string): Option =>
  new Option("--mode <mode>", "judge a change, or everything since the last release")
    .choices(["pr", "release"])
    .default(fallback);

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(text);
}

const appended = (path: string, paths: string[] = []): string[] => [...paths, path];

function withSupplies(command: Command): Command {
  return command
    .option(
      "--charts <dir>",
      "charts, packaged or unpacked, to take dependencies and pins from; may be repeated",
      appended,
    )
    .option("--fetch", "download the charts, remote bases and bundle images that a change needs")
    .setOptionValue("onProgress", showProgress);
}

function withInputs(command: Command): Command {
  return withSupplies(command)
    .option("--config <file>", "the configuration, instead of the head's .upgate.yaml")
    .option("--objects <path>", "custom resources to run through the head; may be repeated", appended)
    .option("--values <file>", "your values for a chart, tried on both sides; may be repeated", appended);
}

function withRevisions(command: Command): Command {
  return withInputs(command)
    .option("--repo <dir>", "the repository (default: the current folder)")
    .option("--base <ref>", "default: the merge base with the default branch; in release mode, the last release")
    .option("--head <ref>", "default: the working tree");
}

async function finish(run: () => Promise<Report>, format: ReportFormat): Promise<void> {
  showProgress("Checking…");
  const report = await run().finally(() => showProgress(""));
  process.stdout.write(await formatted(report, format));
  process.exitCode = exitStatusOf(report);
}

const program = new Command("upgate")
  .description("Will this change break the people who already run your Kubernetes operator?")
  .version(UPGATE_VERSION)
  .exitOverride();

withRevisions(program.command("check").description("compare two revisions of a git repository"))
  .option("--approved", "the change's breaks are approved, as by the label; in release mode, all of them")
  .addOption(modeOption("pr"))
  .addOption(formatOption(REPORT_FORMATS))
  .action((options: ReportOptions) => finish(() => check(options), options.format));

withInputs(
  program.command("diff <old> <new>").description("compare two files, two folders or two packaged charts, with no git"),
)
  .addOption(formatOption(REPORT_FORMATS))
  .action((oldPath: string, newPath: string, options: ReportOptions) =>
    finish(() => diff(oldPath, newPath, options), options.format),
  );

withRevisions(program.command("notes").description("write upgrade notes in Markdown"))
  .option("--package <name>", "only this chart, bundle or KUDO package")
  .addOption(modeOption("release"))
  .addOption(formatOption(["markdown", "json"]))
  .action(async (options) => {
    process.exitCode = await (await import("./cli/notes.ts")).notesCommand(options);
  });

withSupplies(program.command("paths"))
  .description("show from which releases one can upgrade to this one, and whether one can go back")
  .option("--repo <dir>", "the repository (default: the current folder)")
  .option("--head <ref>", "the release (default: the working tree)")
  .option("--config <file>", "the configuration, instead of the head's .upgate.yaml")
  .option("--package <name>", "only this chart, bundle or KUDO package")
  .option("--last <count>", "how many earlier releases", count, 30)
  .addOption(formatOption(["text", "markdown", "json"]))
  .action(async (options) => {
    process.exitCode = await (await import("./cli/paths.ts")).pathsCommand(options);
  });

withRevisions(
  program.command("waive").description("add a waiver to .upgate.yaml for each finding that fails the check"),
)
  .requiredOption("--reason <text>", "why the break is made, for the upgrade notes")
  .option("--until <version>", "let the waivers lapse once this release is out")
  .addOption(modeOption("pr"))
  .addOption(formatOption(REPORT_FORMATS))
  .action(async (options) => {
    process.exitCode = await (await import("./cli/waive.ts")).waiveCommand(options);
  });

program
  .command("init")
  .description("read the repository's history, and write a workflow and a configuration that fit it")
  .option("--repo <dir>", "the repository (default: the current folder)")
  .option("--last <count>", "how many past changes to read", count, 200)
  .action(async (options) => (await import("./cli/init.ts")).initCommand(options));

withSupplies(program.command("replay"))
  .description("show which of the default branch's past changes would have been stopped, and why")
  .option("--last <count>", "how many changes", count, 100)
  .option("--repo <dir>", "the repository (default: the current folder)")
  .option("--head <ref>", "the newest change (default: the default branch)")
  .option("--config <file>", "a configuration to try on every change, instead of each one's own")
  .addOption(formatOption(["text", "json"]))
  .action(async (options) => (await import("./cli/replay.ts")).replayCommand(options));

program
  .command("graph <path>")
  .description(
    "check and draw the upgrade graph of a catalog, a folder of bundles, a KUDO repository or an update graph",
  )
  .option("--from <version>", "say whether a user on this version can upgrade, and by which path")
  .option("--channel <name>", "only this channel")
  .addOption(formatOption(["text", "mermaid", "dot"]))
  .action(async (path: string, options) => {
    process.exitCode = (await import("./cli/graph.ts")).graphCommand(path, options);
  });

program
  .command("matrix")
  .description("show which releases' clients work against which releases' APIs")
  .option("--repo <dir>", "the repository (default: the current folder)")
  .option("--config <file>", "the configuration, instead of .upgate.yaml")
  .option("--last <count>", "only the newest releases", count)
  .option("--patches", "every patch release (default: past 20 releases, the newest of each minor)")
  .option("--package <name>", "use the tags NAME-1.2.3")
  .addOption(formatOption(["text", "markdown", "json"]))
  .action(async (options) => {
    process.exitCode = await (await import("./cli/matrix.ts")).matrixCommand(options);
  });

program
  .command("explain [rule]")
  .description("say what a rule means, or list the rules")
  .action(async (rule: string | undefined) => {
    process.exitCode = (await import("./cli/explain.ts")).explainCommand(rule);
  });

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => process.exit());

program.parseAsync().catch((error: unknown) => {
  const isExpected =
    error instanceof UsageError || error instanceof Unreadable || (error instanceof Error && "syscall" in error);
  const where = error instanceof Unreadable ? `${error.file}:${error.line}: ` : "";
  if (!(error instanceof CommanderError))
    process.stderr.write(`upgate: ${isExpected ? "" : "internal error: "}${forLog(where + messageOf(error))}\n`);
  if (!isExpected && process.env.UPGATE_DEBUG) console.error(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : INCOMPLETE;
});
