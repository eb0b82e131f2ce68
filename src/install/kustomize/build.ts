// Builds a kustomization as `kustomize build --load-restrictor LoadRestrictionsNone` does.

import { perObject } from "../../data/cache.ts";
import { repeated, unique } from "../../data/collections.ts";
import { OverLimit, type Unreadable } from "../../data/errors.ts";
import { type DataPath, entriesOf, get, isEmpty, isList, listAt, textAt } from "../../data/json.ts";
import { LIMITS } from "../../data/limits.ts";
import { isKustomization } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { readIfAble } from "../../tree/tree.ts";
import { type Document, itemsIn, partOf, readDocuments, topOf } from "../../yaml/document.ts";
import type { Excuses } from "../gap.ts";
import { annotationOf } from "../manifest.ts";
import { configuredSpecs, defaultFieldSpecs, mergedSpecs } from "./field-specs.ts";
import type { BuildLog, Home } from "./files.ts";
import { documentsGivenBy, errorOf, fileNamedBy, LeftOut, parsedOrRefused, passOver } from "./files.ts";
import { withHash } from "./generators.ts";
import { resolveReference } from "./kustomization.ts";
import { withReferencesFollowed, withVariables } from "./references.ts";
import {
  edited,
  idOfResource,
  isClusterWide,
  type Resource,
  refuseAt,
  resourceOf,
  typeOfResource,
} from "./resource.ts";
import {
  type Accumulation,
  type BuildStep,
  generatorSteps,
  pluginSteps,
  transformerSteps,
  unsupported,
} from "./steps.ts";

export interface Build {
  readonly documents: readonly Document[];
  readonly leftOut: readonly Unreadable[];
  readonly log: BuildLog;
}

const FIELDS = new Set(
  `apiVersion kind metadata openapi namePrefix nameSuffix namespace commonLabels labels commonAnnotations patchesStrategicMerge patchesJson6902 patches
  images imageTags replacements replicas vars sortOptions resources components crds bases configMapGenerator secretGenerator helmGlobals helmCharts
  helmChartInflationGenerator generatorOptions configurations generators transformers validators buildMetadata`
    .toLowerCase()
    .split(/\s+/),
);

const nothing = (): Accumulation => ({ resources: [], specs: defaultFieldSpecs(), variables: [], leftOut: [] });

function applied(log: BuildLog, start: Accumulation, steps: readonly BuildStep[]): Accumulation {
  const take = (soFar: Accumulation, step: BuildStep): Accumulation => {
    const read = log.read.length;
    try {
      return step(soFar);
    } catch (error) {
      if (!(error instanceof LeftOut)) passOver(log, error);
      log.read.length = read;
      return { ...soFar, leftOut: [...soFar.leftOut, error] };
    }
  };
  return steps.reduce(take, start);
}

function joined(soFar: Accumulation, more: Accumulation, entry: Document): Accumulation {
  const resources = [...soFar.resources, ...more.resources];
  if (resources.length > LIMITS.kustomizedResources)
    throw new OverLimit(
      entry.file,
      entry.place()().line,
      `the build is past the limit of ${LIMITS.kustomizedResources} resources`,
    );
  const [[twice] = []] = repeated(resources, fullIdOf);
  if (twice) refuseAt(entry, `${typeOfResource(twice).kind} ${idOfResource(twice).name} is in the build twice`);
  return {
    resources,
    specs: mergedSpecs(soFar.specs, more.specs),
    variables: [...soFar.variables, ...more.variables],
    leftOut: [...soFar.leftOut, ...more.leftOut],
  };
}

const fullIdOf = perObject((resource: Resource): string => {
  const { name, namespace } = idOfResource(resource);
  return [
    textAt(resource.value, "apiVersion"),
    textAt(resource.value, "kind"),
    isClusterWide(resource) ? "" : namespace,
    name,
  ].join(" ");
});

/** Unlike kubectl, kustomize adds no line break to a block of text that ends a file without one. */
function withoutFinalBreak(resource: Resource, path: DataPath = []): Resource {
  const value = get(resource.value, ...path);
  if (typeof value === "string") return edited(resource, path, value.replace(/\n$/, ""));
  const last = typeof value === "object" ? Object.keys(value ?? {}).at(-1) : undefined;
  return last === undefined ? resource : withoutFinalBreak(resource, [...path, last]);
}

function resourcesIn({ tree, log }: Home, file: string): Resource[] {
  const parsed = readDocuments(tree, file, readIfAble(tree, file)?.includes("<<") ? { asKustomize: true } : undefined);
  for (const fault of parsed.faults) {
    passOver(log, errorOf(fault));
    log.gaps.push({ error: fault.error, hides: file, kinds: "any", ...(fault.text && { content: fault.text }) });
  }
  const documents = parsed.documents.filter(({ value }) => !isEmpty(value));
  const nameless = documents.find(({ value }) => !get(value, "kind") || !get(value, "metadata", "name"));
  if (nameless) refuseAt(nameless, "a resource has no kind or no name");
  const isOpenEnded = !readIfAble(tree, file)?.endsWith("\n");
  return documents
    .map(resourceOf)
    .map((resource, index) => (isOpenEnded && index === documents.length - 1 ? withoutFinalBreak(resource) : resource));
}

/** Refuses a field that kustomize doesn't know. */
const knownFields =
  (settings: Document): BuildStep =>
  (soFar) => {
    const [stray] = entriesOf(settings.value).find(([key]) => !FIELDS.has(key.toLowerCase())) ?? [];
    return stray === undefined ? soFar : refuseAt(partOf(settings, stray), `a kustomization has no field ${stray}`);
  };

/** `above` are the kustomizations that led here. A component starts from what its parent has so far. */
function accumulate(home: Home, start: Accumulation, above: readonly string[]): Accumulation {
  const { tree, file, log } = home;
  const [settings = { file, value: {}, place: () => topOf(file) }] = parsedOrRefused(readDocuments(tree, file));
  const enter = (entry: Document, from: Accumulation): Accumulation => {
    const inner = fileNamedBy(home, textAt(entry.value) ?? "", entry);
    if (!isKustomization(inner)) return { ...nothing(), resources: resourcesIn(home, inner) };
    if ([...above, file].includes(inner)) refuseAt(entry, `${textAt(entry.value)} leads back to this kustomization`);
    if (above.length > LIMITS.kustomizationDepth || ++log.entered > LIMITS.kustomizedResources)
      throw new OverLimit(
        file,
        entry.place()().line,
        `the build is past the limit of ${LIMITS.kustomizationDepth} levels or ${LIMITS.kustomizedResources} resources`,
      );
    return accumulate({ ...home, file: inner }, from, [...above, file]);
  };
  const configuring =
    (entry: Document): BuildStep =>
    (soFar) => ({
      ...soFar,
      specs: documentsGivenBy(home, entry)
        .map(({ value }) => configuredSpecs(value))
        .reduce(mergedSpecs, soFar.specs),
    });
  const plugins = (field: string): BuildStep[] =>
    itemsIn(settings, field).map((entry) => (soFar) => {
      const isFolder = isKustomization(resolveReference(tree, file, textAt(entry.value) ?? "") ?? "");
      const documents = isFolder ? enter(entry, nothing()).resources : documentsGivenBy(home, entry);
      return applied(
        log,
        soFar,
        documents.flatMap((plugin) => pluginSteps(home, plugin)),
      );
    });

  const steps: BuildStep[] = [
    knownFields(settings),
    ...["resources", "bases"]
      .flatMap((field) => itemsIn(settings, field))
      .map(
        (entry): BuildStep =>
          (soFar) =>
            joined(soFar, enter(entry, nothing()), entry),
      ),
    ...itemsIn(settings, "configurations").map(configuring),
    ...["crds", "openapi"]
      .filter((field) => !isEmpty(get(settings.value, field)))
      .map((field) => unsupported(partOf(settings, field), `the schemas under ${field}`)),
    ...generatorSteps(home, settings),
    ...plugins("generators"),
    ...itemsIn(settings, "components").map(
      (entry): BuildStep =>
        (soFar) =>
          enter(entry, soFar),
    ),
    ...transformerSteps(home, settings),
    ...plugins("transformers"),
    (soFar) => ({ ...soFar, variables: [...soFar.variables, ...listAt(settings.value, "vars")] }),
  ];
  return applied(log, start, steps);
}

/** kustomize rewrites every object's annotations as text, and leaves them out if there are none. */
function finished(resource: Resource): Resource {
  const annotations = entriesOf(get(resource.value, "metadata", "annotations")).map(([key, value]) => [
    key,
    String(value ?? ""),
  ]);
  return edited(
    resource,
    ["metadata", "annotations"],
    annotations.length > 0 ? Object.fromEntries(annotations) : undefined,
  );
}

/** kustomize's YAML writer puts one more line break before the indented lines of a folded string. */
function refolded(resource: Resource, value = resource.value, path: DataPath = []): Resource {
  if (typeof value === "object")
    return Object.entries(value ?? {}).reduce(
      (soFar, [key, inner]) => refolded(soFar, inner ?? null, [...path, isList(value) ? Number(key) : key]),
      resource,
    );
  const longer = typeof value === "string" ? value.replace(/^\S.*\n+(?=[ \t])/gm, "$&\n") : value;
  return longer !== value && FOLDS.test(resource.place(...path)().quote ?? "")
    ? edited(resource, path, longer)
    : resource;
}

const FOLDS = /[:-] +>[-+\d]* *$/m;

const isLocal = (resource: Resource): boolean =>
  (annotationOf(resource, "config.kubernetes.io/local-config") ?? "false") !== "false";

/** Throws `Unreadable`; `Refused` where kustomize refuses it too. */
export function buildKustomization(tree: Tree, root: string, excuses?: Excuses): Build {
  const log: BuildLog = { read: [root], gaps: [], excused: new Map(), excuses, entered: 0 };
  const { resources, leftOut } = applied(log, accumulate({ tree, file: root, log }, nothing(), []), [
    (soFar) => ({ ...soFar, resources: withReferencesFollowed(soFar.resources.map(withHash), soFar.specs.references) }),
    (soFar) => ({
      ...soFar,
      resources: withVariables(soFar.resources, soFar.variables, soFar.specs.byUse.varReference ?? []),
    }),
  ]);
  const built = resources.map(finished).filter((resource) => !isLocal(resource));
  const folding = new Set(
    unique(built.map(({ file }) => file)).filter((file) => FOLDS.test(readIfAble(tree, file) ?? "")),
  );
  const written = built.map((resource) => (folding.has(resource.file) ? refolded(resource) : resource));
  return { documents: written.map(({ file, value, place }) => ({ file, value, place })), leftOut, log };
}
