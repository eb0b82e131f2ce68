// What evaluating one template touched. It tells which templates a value reaches, and which line wrote a field.

/** A path from the top of a template's context, such as Values, image, tag. */
export type InputPath = string;

const SEPARATOR = "\0";

export const inputPath = (...keys: readonly string[]): InputPath => keys.join(SEPARATOR);
export const keysOfInput = (path: InputPath): string[] => path.split(SEPARATOR);

/** The paths above one, from the top down. */
export function inputsAbove(path: InputPath): InputPath[] {
  return [...path.matchAll(/\0/g)].map(({ index }) => path.slice(0, index));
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

  /** Whether another value at a path could change what the template does. */
  dependsOn(path: InputPath, above: readonly InputPath[]): boolean {
    return this.reads.has(path) || above.some((parent) => this.opaque.has(parent));
  }
}

/** Holds the trace of the template that is running, since the values are shared by all. */
export interface Recorder {
  trace: Trace;
}
