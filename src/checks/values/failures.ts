// Why a chart can't be installed with some values.

import { perObject } from "../../data/cache.ts";
import { Refused } from "../../data/errors.ts";
import type { Json } from "../../data/json.ts";
import { withoutMarks } from "../../data/marks.ts";
import { dotted } from "../../data/path.ts";
import { oneLine } from "../../data/words.ts";
import { isApplied } from "../../install/helm/hooks.ts";
import type { RenderedTemplate, Rendering } from "../../install/helm/render.ts";
import { placeInChart } from "../../install/helm/stand-ins.ts";
import type { InputPath, SourceLine } from "../../install/helm/template/trace.ts";
import { schemaRefusals } from "../../install/helm/values-schema.ts";
import { titleOf } from "../../install/manifest.ts";
import { nameOf } from "../../tree/paths.ts";
import type { Place } from "../../yaml/document.ts";
import { objectionKey, objectionsTo } from "../admission/check.ts";
import { isValuePath, valuePath } from "./keys.ts";

export interface Failure {
  readonly kind: "stop" | "error" | "object" | "garbled" | "schema";
  /** The same for one fault under other values. */
  readonly key: string;
  /** The function that stopped the template, or the keyword of the schema that refuses the value. */
  readonly keyword?: string;
  readonly isOfAlternative?: boolean;
  /** A clause, such as "the API server refuses…". */
  readonly reason: string;
  readonly place: Place;
  /** The values that were read on the way to it, in order. */
  readonly reads: readonly InputPath[];
  /** What the API server would take in the refused field. */
  readonly instead?: readonly Json[] | undefined;
}

export const failuresOfTemplate = perObject((rendered: RenderedTemplate): Failure[] => {
  const { template, trace, stops, gaps, objects } = rendered;
  const reads = (count?: number): InputPath[] => trace.events.slice(0, count).filter(isValuePath);
  const at = ({ file, line }: SourceLine): Place => placeInChart(file, line);
  return [
    ...stops.map(
      (stop): Failure => ({
        kind: "stop",
        keyword: stop.by,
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
    ...garbledIn(rendered),
    ...objects.filter(isApplied).flatMap((object) =>
      objectionsTo(object).map(
        (objection): Failure => ({
          kind: "object",
          key: objectionKey(object, objection),
          instead: objection.instead,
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
});

/** How Go prints a map, or an argument of the wrong type, where text was meant. */
const GARBLED = /\bmap\[[\w./-]+:[^\]\n]*\]|%![a-z]\([^)\n]*\)/;

function garbledIn({ text, template, trace }: RenderedTemplate): Failure[] {
  const [garbled] = GARBLED.exec(text) ?? [];
  const reason = `${nameOf(template.file)} prints it as ${oneLine(withoutMarks(garbled ?? ""), 80)}`;
  const reads = (): InputPath[] => trace.events.filter(isValuePath);
  return garbled
    ? [{ kind: "garbled", key: `garbled ${template.file}`, reason, place: placeInChart(template.file), reads: reads() }]
    : [];
}

const schemaFailuresOf = perObject((rendering: Rendering): Failure[] =>
  schemaRefusals(rendering.root).map(
    ({ keys, keyword, isOfAlternative, reason, place }): Failure => ({
      kind: "schema",
      keyword,
      isOfAlternative,
      key: `schema ${keys}`,
      reason: `values.schema.json refuses it: ${reason}`,
      place,
      reads: keys.map((_, index) => valuePath(keys.slice(0, index + 1))),
    }),
  ),
);

/** Those of `variant` that `usual` doesn't have. */
export function newFailures(usual: Rendering, variant: Rendering): Failure[] {
  // A template that both share has the same failures in both.
  const differing = (one: Rendering, other: Rendering): Failure[] => [
    ...schemaFailuresOf(one),
    ...[...one.templates].flatMap(([name, result]) =>
      result === other.templates.get(name) ? [] : failuresOfTemplate(result),
    ),
  ];
  const found = differing(variant, usual);
  const known = new Set(found.length > 0 ? differing(usual, variant).map(({ key }) => key) : []);
  return found.filter(({ key }) => !known.has(key));
}

/** What makes Helm itself stop. */
export function refusalsOf(rendering: Rendering): Failure[] {
  const stopped = [...rendering.templates.values()].filter(({ stops, gaps }) => stops.length + gaps.length > 0);
  return [
    ...schemaFailuresOf(rendering),
    ...stopped.flatMap(failuresOfTemplate).filter(({ kind }) => kind === "stop" || kind === "error"),
  ];
}

export const failuresIn = ({ templates }: Rendering): Failure[] => [...templates.values()].flatMap(failuresOfTemplate);
