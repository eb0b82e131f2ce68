// A CRD behind a flag that is off is still shipped, so templates are also run down each branch that holds one.

import { classesOf } from "../../data/collections.ts";
import { orUnreadable, Refused, Unreadable } from "../../data/errors.ts";
import { equal } from "../../data/json.ts";
import { CRD_KIND, declaresCrd } from "../../kubernetes/crd.ts";
import type { Manifest } from "../manifest.ts";
import { markOf } from "../unknown.ts";
import { throughCalls } from "./calls.ts";
import { instanceOf } from "./instances.ts";
import { type Output, parseOutput } from "./output.ts";
import { programOf, type Rendering, templateRunner } from "./render.ts";
import { type Environment, evaluate } from "./template/evaluate.ts";
import { type Block, parseTemplate } from "./template/parse.ts";
import { Trace } from "./template/trace.ts";

type Preference = "body" | "otherwise";

const namesCrd = (source: string): boolean => declaresCrd(source) || /\.Files\b.*crd/i.test(source);

function forcing(holdsCrd: (source: string) => boolean, preference: Preference): Environment["forces"] {
  return ([body, otherwise]) => {
    const [inBody, inOtherwise] = [holdsCrd(body), holdsCrd(otherwise)];
    return inBody && inOtherwise ? preference : inBody ? "body" : inOtherwise ? "otherwise" : undefined;
  };
}

export function optionalCrds({ chart, options, templates, foreign }: Rendering): Output {
  const root = instanceOf(chart, options.values, options.defaults, true);
  const program = programOf(root);
  const holdsCrd = throughCalls(program.definitions, namesCrd);
  const run = templateRunner(root, program, options, foreign, { steps: 0 });
  const outputs = program.files.flatMap((file): Output[] => {
    const byDefault = templates.get(file.name);
    if (byDefault?.gaps.length || !holdsCrd(file.template.source)) return [];
    // Nothing can be gained where every branch with a CRD is taken already.
    const isWhole = byDefault?.trace.branches.every(
      ({ block, isTaken }) => !holdsCrd((block as Block).sources[Number(isTaken)] as string),
    );
    const results = isWhole
      ? []
      : (["body", "otherwise"] as const).map((preference) => run(file, forcing(holdsCrd, preference)));
    const known = byDefault?.objects ?? [];
    const crds = results.flatMap(({ objects }) => objects).filter(({ kind }) => kind === CRD_KIND);
    const distinct = classesOf([...known, ...crds], (a, b) => equal(a.value, b.value)).map(([first]) => first);
    const objects = distinct
      .filter((crd) => !known.includes(crd))
      .map((crd): Manifest => ({ ...crd, role: "optional" }));
    // Forcing a branch may run code that no values reach, so its errors aren't Helm's.
    const unread = known.length + objects.length > 0 ? [] : (results[0]?.gaps ?? []);
    return [
      {
        objects,
        gaps: unread.map(({ error, ...gap }) => ({
          ...gap,
          error: error instanceof Refused ? new Unreadable(error.file, error.line, error.message) : error,
          kinds: [CRD_KIND],
        })),
      },
    ];
  });
  return { objects: outputs.flatMap(({ objects }) => objects), gaps: outputs.flatMap(({ gaps }) => gaps) };
}

/** A template outside any chart, which a build step copies into one: every value is unknown. */
export function renderLoose(file: string, source: string): Output {
  const parsed = orUnreadable(() => parseTemplate(file, source));
  const broken = (error: Unreadable): Output => ({
    objects: [],
    gaps: [{ error: new Unreadable(error.file, error.line, error.message), hides: file, kinds: [CRD_KIND] }],
  });
  if (parsed instanceof Unreadable) return broken(parsed);
  const line = source.slice(0, source.indexOf("{{")).split("\n").length;
  const dot = markOf(`loose ${file}`, {
    construct: "values from outside any chart",
    file,
    line,
    truth: "unlikely",
    draws: [],
  });
  const trace = new Trace();
  const environment = {
    definitions: parsed.definitions,
    lacksCharts: true,
    lookup: () => dot,
    forces: forcing(declaresCrd, "body"),
  };
  const { pieces, error } = evaluate(parsed.template, dot, environment, trace);
  if (error) return broken(error);
  const { objects, gaps } = parseOutput(parsed.template, pieces, trace);
  return {
    objects: objects.map((object) => ({ ...object, role: "managed" })),
    gaps: gaps.filter(({ kinds }) => kinds.includes(CRD_KIND)),
  };
}
