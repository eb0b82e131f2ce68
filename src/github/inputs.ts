import { relative, resolve } from "node:path";
import * as core from "@actions/core";
import { UsageError } from "../data/errors.ts";
import type { Mode, Report } from "../model/report.ts";
import { rank } from "../model/rule.ts";
import type { CommonOptions } from "../run/options.ts";

const FAIL_ON = ["warning", "breaking", "blocker", "never"] as const;
export type FailOn = (typeof FAIL_ON)[number];

/** What the workflow says under `with`. */
export interface Inputs {
  readonly mode: Mode | undefined;
  readonly base: string;
  readonly config: string;
  readonly failOn: FailOn;
  readonly writes: { readonly comments: boolean; readonly labels: boolean };
  /** Those that are options of the command too. */
  readonly options: Pick<CommonOptions, "fetch" | "charts" | "values" | "objects">;
}

function choiceOf<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
  const given = core.getInput(name);
  const choice = choices.find((one) => one === given.toLowerCase());
  if (given !== "" && !choice)
    throw new UsageError(
      `The input ${name} must be ${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}, not ${given}.`,
    );
  return choice;
}

const isOn = (name: string, byDefault: boolean): boolean =>
  (choiceOf(name, ["true", "false"]) ?? String(byDefault)) === "true";

const pathsIn = (name: string): string[] =>
  core
    .getMultilineInput(name)
    .filter(Boolean)
    .map((path) => resolve(process.env.GITHUB_WORKSPACE ?? ".", path))
    .map((path) => relative(".", path) || ".");

export function readInputs(): Inputs {
  return {
    mode: choiceOf("mode", ["pr", "release"]),
    base: core.getInput("base"),
    config: core.getInput("config"),
    failOn: choiceOf("fail-on", FAIL_ON) ?? "breaking",
    writes: { comments: isOn("comment", true), labels: isOn("labels", true) },
    options: {
      fetch: isOn("fetch", false),
      charts: pathsIn("charts"),
      values: pathsIn("values"),
      objects: pathsIn("objects"),
    },
  };
}

/** The step's exit status. It may differ from the gate's answer, which `passed` always gives. */
export function stepStatusOf({ findings, unchecked }: Report, failOn: FailOn): 0 | 1 | 2 {
  if (failOn === "never") return 0;
  if (unchecked.length > 0) return 2;
  return findings.some(({ level, declared }) => !declared && rank(level) >= rank(failOn)) ? 1 : 0;
}
