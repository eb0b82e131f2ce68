// The search for values runs a chart thousands of times, with few values that differ. A template or a helper is
// only run again where one of the inputs that it read has changed.

import { remember } from "../../../data/cache.ts";
import type { InputPath, Recorder } from "./trace.ts";
import { inputsAbove, type Trace } from "./trace.ts";
import type { Value } from "./values.ts";
import { Int64 } from "./values.ts";

/** Something that is given to a rendering, and that differs from the chart's own defaults. */
export interface GivenInput {
  readonly path: InputPath;
  readonly above: readonly InputPath[];
  /** Equal for equal paths with equal values. */
  readonly text: string;
}

export const givenInput = (path: InputPath, value: string): GivenInput => ({
  path,
  above: inputsAbove(path),
  text: `${path}=${value}\n`,
});

function seenBy({ trace }: { readonly trace: Trace }, inputs: readonly GivenInput[]): string {
  let seen = "";
  for (const { path, above, text } of inputs) if (trace.dependsOn(path, above)) seen += text;
  return seen;
}

export class RunMemory<Run extends { readonly trace: Trace }> {
  private readonly runs = new Map<string, { readonly run: Run; readonly seen: string }[]>();
  private readonly mostPerKey: number;

  constructor(mostPerKey: number) {
    this.mostPerKey = mostPerKey;
  }

  /** An earlier run that would go the same way under these inputs. */
  find(key: string, inputs: readonly GivenInput[]): Run | undefined {
    const known = this.runs.get(key) ?? [];
    const index = known.findIndex(({ run, seen }) => seenBy(run, inputs) === seen);
    if (index > 0) known.unshift(...known.splice(index, 1));
    return index < 0 ? undefined : known[0]?.run;
  }

  keep(key: string, inputs: readonly GivenInput[], run: Run): void {
    const known = remember(this.runs, key, () => []);
    if (known.unshift({ run, seen: seenBy(run, inputs) }) > this.mostPerKey) known.pop();
  }
}

export interface HelperRun {
  readonly text: string;
  readonly trace: Trace;
}

export interface HelperMemory {
  readonly runs: RunMemory<HelperRun>;
  readonly inputs: readonly GivenInput[];
  readonly recorder: Recorder;
}

const LONGEST_KEY = 4000;

/** The same for arguments that a helper can't tell apart. Undefined for one that is too large, or of a special type. */
export function keyOfArgument(argument: Value): string | undefined {
  let key = "";
  const add = (value: Value): boolean => {
    if (typeof value !== "object" || value === null)
      key += typeof value === "string" ? `"${value.length}:${value}` : `${typeof value}${value},`;
    else if (value instanceof Int64) key += `int64${value.value},`;
    else if (Array.isArray(value)) {
      key += `[${value.length}:`;
      return !("methods" in value) && key.length < LONGEST_KEY && value.every(add);
    } else if (value.address !== undefined) key += `@${value.address},`;
    else {
      const entries = value.untracedEntries();
      key += `{${value.origin?.paths ?? ""} ${entries.size}:`;
      if (value.methods || value.goType || key.length > LONGEST_KEY) return false;
      for (const [name, item] of entries) if (!add(name) || !add(item)) return false;
    }
    return key.length < LONGEST_KEY;
  };
  return add(argument) ? key : undefined;
}
