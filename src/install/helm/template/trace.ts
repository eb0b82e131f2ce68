// What evaluating one template touched. It tells which templates a value reaches, and which line wrote a field.

import { perRun, remember } from "../../../data/cache.ts";

/** A path from the top of a template's context, such as Values, image, tag. */
export type InputPath = string;

const SEPARATOR = "\0";

export const inputPath = (...keys: readonly string[]): InputPath => keys.join(SEPARATOR);
const knownPaths = perRun(() => new Map<InputPath, Map<string, InputPath>>());

/** Gives the very same string each time, which spares a trace from hashing a new one for every read. */
export function inputBelow(parent: InputPath, key: string): InputPath {
  const known = knownPaths();
  return (
    known.get(parent)?.get(key) ??
    remember(
      remember(known, parent, () => new Map()),
      key,
      () => inputPath(parent, key),
    )
  );
}

export const keysOfInput = (path: InputPath): string[] => path.split(SEPARATOR);

/** The paths above one, from the top down. */
export const inputsAbove = (path: InputPath): readonly InputPath[] =>
  remember(knownAbove(), path, () => pathsAbove(path));

const knownAbove = perRun(() => new Map<InputPath, readonly InputPath[]>());

function pathsAbove(path: InputPath): InputPath[] {
  const above: InputPath[] = [];
  for (let end = path.indexOf(SEPARATOR); end >= 0; end = path.indexOf(SEPARATOR, end + 1))
    above.push(path.slice(0, end));
  return above;
}

/** A line of a template or a helper. */
export interface SourceLine {
  readonly file: string;
  readonly line: number;
}

/** One evaluation of an `if`, `with` or `range`. */
export interface Branch {
  readonly block: SourceLine;
  readonly isTaken: boolean;
  /** Where its condition lies in `events`. */
  readonly from: number;
  readonly to: number;
}

/** A call of a template that a dependency defines which isn't at hand. */
export interface AbsentCall {
  readonly name: string;
  /** The same for arguments that it couldn't tell apart. */
  readonly argument: string;
  /** It is given a part of the context itself, and may read anything there. */
  readonly seesContext: boolean;
}

export class Trace {
  /** Every read and every line that ran, in order. */
  readonly events: (InputPath | SourceLine)[] = [];
  readonly reads = new Set<InputPath>();
  /** Maps that were used with all that is in them, as by `toYaml` or `range`. */
  readonly wholes = new Set<InputPath>();
  /** Paths where a new key below would be noticed: whole maps, maps tested for emptiness, and what is no map yet. */
  readonly opaque = new Set<InputPath>();
  /** Paths that the template changed for those that run after it. */
  readonly writes = new Set<InputPath>();
  readonly branches: Branch[] = [];
  /** Strings that were compared with each other. */
  readonly comparisons: [string, string][] = [];
  /** Ranges that a version was held to. */
  readonly versionRanges = new Set<string>();
  readonly absentCalls: AbsentCall[] = [];

  /** Goes on with what a helper did. */
  append(other: Trace): void {
    const shift = this.events.length;
    for (const event of other.events) this.events.push(event);
    for (const { block, isTaken, from, to } of other.branches)
      this.branches.push({ block, isTaken, from: from + shift, to: to + shift });
    for (const call of other.absentCalls) this.absentCalls.push(call);
    for (const pair of other.comparisons) this.comparisons.push(pair);
    for (const path of other.reads) this.reads.add(path);
    for (const path of other.opaque) this.opaque.add(path);
    for (const path of other.wholes) this.wholes.add(path);
    for (const path of other.writes) this.writes.add(path);
    for (const range of other.versionRanges) this.versionRanges.add(range);
  }

  /** Whether another value at a path could change what the template does. */
  dependsOn(path: InputPath, above: readonly InputPath[]): boolean {
    if (this.reads.has(path)) return true;
    for (const parent of above) if (this.opaque.has(parent)) return true;
    return false;
  }
}

/** Holds the trace of the template that is running, since the values are shared by all. */
export interface Recorder {
  trace: Trace;
  /** A template has changed the context or the values, so they are no longer what the inputs say. */
  isContextEdited?: boolean;
}
