// Builds a kustomization as `kustomize build --load-restrictor LoadRestrictionsNone` does.

import { perObject, perTreePath } from "../../data/cache.ts";
import { repeated } from "../../data/collections.ts";
import { OverLimit, orUnreadable, Refused, Unreadable } from "../../data/errors.ts";
import { type DataPath, entriesOf, get, isEmpty, isList, textAt } from "../../data/json.ts";
import { LIMITS } from "../../data/limits.ts";
import type { RemoteContent } from "../../model/supplies.ts";
import { NO_SUPPLIES } from "../../model/supplies.ts";
import { isKustomization } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { readIfAble } from "../../tree/tree.ts";
import type { Location } from "../../yaml/document.ts";
import { type Document, itemsIn, partOf, readDocuments } from "../../yaml/document.ts";
import { repeatedKeysIn } from "../../yaml/repeated-keys.ts";
import type { Excuses } from "../gap.ts";
import { annotationOf } from "../manifest.ts";
import { configuredSpecs, defaultFieldSpecs, mergedSpecs } from "./field-specs.ts";
import type { BuildLog, Home } from "./files.ts";
import { documentsGivenBy, errorOf, fileNamedBy, LeftOut, parsedOrRefused, passOver } from "./files.ts";
import { withHash } from "./generators.ts";
import { isRemote, resolveReference } from "./kustomization.ts";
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
import { configurationIn, settingsIn } from "./settings.ts";
import {
  type Accumulation,
  type BuildStep,
  declaring,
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

/** A new namespace or name can make two resources one. */
function withoutTwins(soFar: Accumulation, settings: Document): Accumulation {
  const [[twice] = []] = repeated(soFar.resources, fullIdOf);
  return twice
    ? refuseAt(
        partOf(settings, "namespace"),
        `two resources become ${typeOfResource(twice).kind} ${idOfResource(twice).name}`,
      )
    : soFar;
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
  for (const { key, line } of repeatedKeysIn(file, readIfAble(tree, file) ?? ""))
    passOver(log, new Refused(file, line, `the key ${key} is written twice`));
  const isOpenEnded = !readIfAble(tree, file)?.endsWith("\n");
  return documents
    .map(resourceOf)
    .map((resource, index) => (isOpenEnded && index === documents.length - 1 ? withoutFinalBreak(resource) : resource));
}

const refusing =
  (fault: Refused): BuildStep =>
  () => {
    throw fault;
  };

/** What a download gives is placed on the entry that names it. */
function fromRemote(
  { tree, path }: RemoteContent,
  entry: Document,
  { log, standIn }: Home,
  from: Accumulation,
  above: readonly string[],
): Accumulation {
  const place = standIn ?? ((): Location => ({ ...entry.place()(), isStandIn: true }));
  const moved = (fault: Unreadable): Unreadable =>
    new (fault.constructor as typeof Unreadable)(
      place().file,
      place().line,
      `in ${textAt(entry.value)}, ${fault.message}`,
    );
  const file =
    resolveReference(tree, "", path || ".") ??
    refuseAt(entry, `${textAt(entry.value)} has no such file or kustomization`);
  const home = { tree, file, standIn: place, log: { ...log, read: [], gaps: [], excuses: undefined } };
  const built = orUnreadable(() =>
    isKustomization(file) ? accumulate(home, from, above) : { ...nothing(), resources: resourcesIn(home, file) },
  );
  if (built instanceof Unreadable) throw moved(built);
  log.entered = home.log.entered;
  log.fetched.add(textAt(entry.value) ?? "");
  return {
    ...built,
    resources: built.resources.map((resource) =>
      from.resources.includes(resource) ? resource : { ...resource, file: place().file, place: () => place },
    ),
    leftOut: built.leftOut.map((fault) => (from.leftOut.includes(fault) ? fault : moved(fault))),
  };
}

/** `above` are the kustomizations that led here. A component starts from what its parent has so far. */
function accumulate(home: Home, start: Accumulation, above: readonly string[]): Accumulation {
  const { tree, file, log } = home;
  parsedOrRefused(readDocuments(tree, file));
  const { settings, refusals } = settingsIn(tree, file);
  const enter = (entry: Document, from: Accumulation, asComponent = false): Accumulation => {
    const address = textAt(entry.value) ?? "";
    const remote =
      isRemote(address) && above.length < LIMITS.kustomizationDepth
        ? log.supplies.remote(address, home.standIn ?? entry.place())
        : undefined;
    if (remote) return fromRemote(remote, entry, home, from, [...above, address]);
    const inner = fileNamedBy(home, textAt(entry.value) ?? "", entry);
    const isComponent = isKustomization(inner) && get(settingsIn(tree, inner).settings.value, "kind") === "Component";
    if (isComponent !== asComponent)
      refuseAt(
        entry,
        `${textAt(entry.value)} is ${isComponent ? "a component, and belongs under components" : "no component"}`,
      );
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
    (soFar) => {
      const read = documentsGivenBy(home, entry).map(configurationIn);
      for (const refusal of read[0]?.refusals ?? []) passOver(home.log, refusal);
      const added = read.map((configuration) => configuredSpecs(configuration.settings.value));
      return { ...soFar, specs: added.reduce(mergedSpecs, soFar.specs) };
    };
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
    ...refusals.map(refusing),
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
          enter(entry, soFar, true),
    ),
    ...transformerSteps(home, settings),
    ...plugins("transformers"),
    (soFar) => withoutTwins(soFar, settings),
    ...itemsIn(settings, "vars").map(declaring),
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

const hasFolds = perTreePath((tree: Tree, file: string) => FOLDS.test(readIfAble(tree, file) ?? ""));

const isLocal = (resource: Resource): boolean =>
  (annotationOf(resource, "config.kubernetes.io/local-config") ?? "false") !== "false";

/** Throws `Unreadable`; `Refused` where kustomize refuses it too. */
export function buildKustomization(tree: Tree, root: string, excuses?: Excuses, supplies = NO_SUPPLIES): Build {
  const log: BuildLog = {
    read: [root],
    gaps: [],
    excused: new Map(),
    excuses,
    supplies,
    fetched: new Set(),
    entered: 0,
  };
  const { resources, leftOut } = applied(log, accumulate({ tree, file: root, log }, nothing(), []), [
    (soFar) => ({ ...soFar, resources: withReferencesFollowed(soFar.resources.map(withHash), soFar.specs.references) }),
    (soFar) => ({
      ...soFar,
      resources: withVariables(soFar.resources, soFar.variables, soFar.specs.byUse.varReference ?? []),
    }),
  ]);
  const built = resources.map(finished).filter((resource) => !isLocal(resource));
  const written = built.map((resource) => (hasFolds(tree, resource.file) ? refolded(resource) : resource));
  return { documents: written.map(({ file, value, place }) => ({ file, value, place })), leftOut, log };
}
