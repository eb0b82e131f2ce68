import { check } from "../index.ts";
import { exitStatusOf } from "../model/report.ts";
import { forLog, jsonForLog } from "../output/escape.ts";
import { renderNotes } from "../output/notes.ts";
import { notesOf } from "../output/notes-data.ts";
import type { CheckOptions } from "../run/options.ts";
import { showProgress } from "./output.ts";
export async function notesCommand(options: CheckOptions & { readonly format: "markdown" | "json" }): Promise<number> {
  showProgress("Checking…");
  const report = await check({ ...options, isForNotes: true }).finally(() => showProgress(""));
  // The notes are for the operator's users. What the maintainer has to mend is said beside them.
  for (const { file, line, reason } of report.unchecked)
    process.stderr.write(`${forLog(`upgate: not checked: ${file}:${line}: ${reason}`)}\n`);
  process.stdout.write(options.format === "json" ? jsonForLog(notesOf(report)) : renderNotes(report));
  return exitStatusOf({ ...report, passed: true });
}
