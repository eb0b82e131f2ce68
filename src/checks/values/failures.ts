// Why a chart can't be installed with some values.

import { perObject } from "../../data/cache.ts";
import { Refused } from "../../data/errors.ts";
import type { DataPath } from "../../data/json.ts";
import { oneLine } from "../../data/words.ts";
import { VALUES } from "../../install/helm/context.ts";
import { isApplied } from "../../install/helm/hooks.ts";
import type { RenderedTemplate, Rendering } from "../../install/helm/render.ts";
import { type InputPath, inputPath, keysOfInput, type SourceLine } from "../../install/helm/template/trace.ts";
import { schemaRefusals } from "../../install/helm/values-schema.ts";
import { titleOf } from "../../install/manifest.ts";
import { withoutMarks } from "../../install/unknown.ts";
import { dotted } from "../../schema/path.ts";
import { nameOf } from "../../tree/paths.ts";
import { type Place, topOf } from "../../yaml/document.ts";
import { objectionKey, objectionsTo } from "../admission/check.ts";

export interface Failure {
  readonly kind: "stop" | "error" | "object" | "schema";
  /** The same for one fault under other values. */
  readonly key: string;
  /** A clause, such as "the API server refuses…". */
  readonly reason: string;
  readonly place: Place;
  /** The values that were read on the way to it, in order. */
  readonly reads: readonly InputPath[];
}

export const valuePath = (keys: DataPath): InputPath => inputPath(VALUES, ...keys.map(String));
export const isValuePath = (event: unknown): event is InputPath =>
  typeof event === "string" && event.startsWith(inputPath(VALUES, ""));
export const valueKeys = (path: InputPath): string[] => keysOfInput(path).slice(1);

export const failuresOfTemplate = perObject(
  ({ template, trace, stops, gaps, objects }: RenderedTemplate): Failure[] => {
    const reads = (count?: number): InputPath[] => trace.events.slice(0, count).filter(isValuePath);
    const at = ({ file, line }: SourceLine): Place => topOf(file, line);
    return [
      ...stops.map(
        (stop): Failure => ({
          kind: "stop",
          key: `stop ${stop.file} ${stop.line}`,
          reason: `the chart stops with ${JSON.stringify(oneLine(stop.message, 200))}`,
          place: at(stop),
          reads: reads(stop.eventCount),
        }),
      ),
      ...gaps
        .filter(({ error }) => error instanceof Refused)
        .map(
          ({ error }): Failure => ({
            kind: "error",
            key: `error ${template.file}`,
            reason: `${nameOf(template.file)} doesn't render: ${error.message}`,
            place: at(error),
            reads: reads(),
          }),
        ),
      ...objects.filter(isApplied).flatMap((object) =>
        objectionsTo(object).map(
          (objection): Failure => ({
            kind: "object",
            key: objectionKey(object, objection),
            reason: withoutMarks(
              `the API server refuses ${titleOf(object)}: ${dotted(objection.path)} ${objection.reason}`,
            ),
            place: object.place(...objection.path),
            get reads() {
              return (object.place(...objection.path)().causes?.[0] ?? []).filter(isValuePath);
            },
          }),
        ),
      ),
    ];
  },
);

export const failuresOf = perObject((rendering: Rendering): Failure[] => [
  ...schemaRefusals(rendering.root).map(
    ({ keys, reason, place }): Failure => ({
      kind: "schema",
      key: `schema ${keys}`,
      reason: `values.schema.json refuses it: ${reason}`,
      place,
      reads: keys.map((_, index) => valuePath(keys.slice(0, index + 1))),
    }),
  ),
  ...[...rendering.templates.values()].flatMap(failuresOfTemplate),
]);

/** Those of `variant` that `usual` doesn't have. */
export function newFailures(usual: Rendering, variant: Rendering): Failure[] {
  const known = new Set(failuresOf(usual).map(({ key }) => key));
  return failuresOf(variant).filter(({ key }) => !known.has(key));
}
