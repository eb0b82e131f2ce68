import { jsonForLog } from "../output/escape.ts";
import { replayText } from "../output/replay.ts";
import { type ReplayOptions, replay } from "../run/replay.ts";
import { showProgress, wantsColour } from "./output.ts";

const BAR_WIDTH = 30;

export function showBar(done: number, all: number): void {
  const filled = Math.round((BAR_WIDTH * done) / all);
  showProgress(`${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${done} of ${all}`);
}

export async function replayCommand(options: ReplayOptions & { readonly format: "text" | "json" }): Promise<void> {
  const result = await replay(options, showBar).finally(() => showProgress(""));
  process.stdout.write(options.format === "json" ? jsonForLog(result) : replayText(result, wantsColour()));
}
