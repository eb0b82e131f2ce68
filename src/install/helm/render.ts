import { Unreadable } from "../../data/errors.ts";
import { textAt } from "../../data/json.ts";
import { NEWEST_KUBERNETES } from "../../kubernetes/apis.ts";
import { declaresCrd } from "../../kubernetes/crd.ts";
import { inside, isDataFile, nameOf } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { type Document, type Fault, type Parsed, readDocuments, topOf } from "../../yaml/document.ts";
import { readChart } from "./chart.ts";
import { contextOf, type Instance, instancesOf } from "./context.ts";
import { parseOutput } from "./output.ts";
import { Evaluator } from "./template/evaluate.ts";
import { parseTemplate, type Template } from "./template/parse.ts";
import { copyOf, dictOf, TemplateError, type Value } from "./template/values.ts";

export interface ChartDocument {
  readonly document: Document;
  /** `optional` is a template that the default values leave out. */
  readonly part: "templates" | "optional" | "crds";
}

export interface RenderedChart {
  readonly documents: ChartDocument[];
  readonly faults: Fault[];
  /** Dependencies that aren't in the repository, and so weren't rendered. */
  readonly missing: readonly string[];
}

const CRD = "CustomResourceDefinition";

function faultOf(error: unknown, text: string): Fault {
  if (!(error instanceof Unreadable)) throw error;
  if (!(error instanceof TemplateError)) return { error, text };
  return { error: new Unreadable(error.file, error.line, `the template can't be evaluated: ${error.message}`), text };
}

function evaluated(evaluator: Evaluator, template: Template, dot: Value, hint: string): Parsed {
  try {
    return parseOutput(template.file, template.source, evaluator.run(template, dot), evaluator.doubts);
  } catch (error) {
    return { documents: [], faults: [faultOf(error, hint)] };
  }
}

/** Lines inside a packaged chart can't be pointed at, so the archive stands for them. */
function inRepository({ archive }: Instance["chart"], document: Document): Document {
  return archive ? { file: archive, value: document.value, place: () => topOf(archive) } : document;
}

/** What `helm template --include-crds` gives with the chart's own values, and the CRDs that other values would add. */
export function renderChart(tree: Tree, folder: string, minor = NEWEST_KUBERNETES): RenderedChart {
  let instances: Instance[];
  try {
    instances = instancesOf(readChart(tree, folder));
  } catch (error) {
    const holdsCrd = tree.search(tree.under(folder).filter(isDataFile), (text) => declaresCrd(text)).length > 0;
    return { documents: [], faults: [faultOf(error, holdsCrd ? `kind: ${CRD}` : "")], missing: [] };
  }
  const rendered: RenderedChart = {
    documents: [],
    faults: [],
    missing: instances.flatMap(({ chart }) => chart.missing),
  };
  const definitions = new Map<string, Template>();
  const mayHoldCrd = (source: string, seen = new Set<string>()): boolean =>
    declaresCrd(source) ||
    /\.Files\b.*crd/i.test(source) ||
    [...source.matchAll(/(?:include|template)\s+"([^"]+)"/g)].some(
      ([, name = ""]) => !seen.has(name) && mayHoldCrd(definitions.get(name)?.source ?? "", seen.add(name)),
    );

  const templates = instances.flatMap((instance) => {
    const { chart } = instance;
    return chart.files.flatMap((path) => {
      if (!path.startsWith("templates/") || nameOf(path) === "NOTES.txt") return [];
      let source = "";
      try {
        source = chart.tree.read(inside(chart.folder, path)) ?? "";
        const parsed = parseTemplate(inside(chart.folder, path), source);
        for (const [name, definition] of [
          ...parsed.definitions,
          [`${instance.path}/${path}`, parsed.template] as const,
        ])
          definitions.set(name, definition);
        return nameOf(path).startsWith("_") ? [] : [{ instance, path, template: parsed.template }];
      } catch (error) {
        rendered.faults.push(faultOf(error, source));
        return [];
      }
    });
  });

  const evaluator = new Evaluator(definitions);
  const contexts = new Map(instances.map((instance) => [instance, contextOf(instance, minor)]));
  for (const { instance, path, template } of templates) {
    const where = copyOf({ Name: `${instance.path}/${path}`, BasePath: `${instance.path}/templates` });
    const dot = dictOf([...Object.entries(contexts.get(instance) ?? {}), ["Template", where]]);
    const holdsCrd = mayHoldCrd(template.source);
    const add = (documents: readonly Document[], part: ChartDocument["part"]): void => {
      for (const document of documents)
        rendered.documents.push({ document: inRepository(instance.chart, document), part });
    };
    const hint = holdsCrd ? `kind: ${CRD}` : "";
    const byDefault = evaluated(evaluator, template, dot, hint);
    add(byDefault.documents, instance.isEnabled ? "templates" : "optional");
    rendered.faults.push(...byDefault.faults);
    if (!holdsCrd || byDefault.faults.length > 0 || !/\{\{-?\s*(if|with)\b|include|template/.test(template.source))
      continue;
    evaluator.forces = mayHoldCrd;
    const forced = evaluated(evaluator, template, dot, hint);
    evaluator.forces = undefined;
    const names = new Set(byDefault.documents.map(({ value }) => textAt(value, "metadata", "name")));
    add(
      forced.documents.filter(
        ({ value }) => textAt(value, "kind") === CRD && !names.has(textAt(value, "metadata", "name")),
      ),
      "optional",
    );
    if (byDefault.documents.length === 0) rendered.faults.push(...forced.faults);
  }

  for (const { chart } of instances) {
    const files = chart.files
      .filter((path) => path.startsWith("crds/") && isDataFile(path))
      .map((path) => inside(chart.folder, path));
    chart.tree.preload(files);
    for (const { documents, faults } of files.map((file) => readDocuments(chart.tree, file))) {
      for (const document of documents)
        rendered.documents.push({ document: inRepository(chart, document), part: "crds" });
      rendered.faults.push(...faults);
    }
  }
  return rendered;
}

/** A template outside any chart, which a build step copies into one: every value is unknown. */
export function renderLoose(file: string, source: string): Parsed {
  try {
    const { template, definitions } = parseTemplate(file, source);
    const evaluator = new Evaluator(new Map(definitions));
    evaluator.forces = (branch) => declaresCrd(branch);
    return evaluated(
      evaluator,
      template,
      evaluator.unknown(
        file,
        source.slice(0, source.indexOf("{{")).split("\n").length,
        "values from outside any chart",
      ),
      source,
    );
  } catch (error) {
    return { documents: [], faults: [faultOf(error, source)] };
  }
}
