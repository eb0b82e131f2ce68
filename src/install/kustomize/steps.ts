// What each setting of a kustomization, and each built-in plugin, does to the resources so far.

import { messageOf, Refused, type Unreadable } from "../../data/errors.ts";
import { equal, get, isList, type Json, textAt } from "../../data/json.ts";
import { type Document, itemsIn, partOf } from "../../yaml/document.ts";
import { type FieldSpec, type FieldSpecs, specsIn } from "./field-specs.ts";
import type { Home } from "./files.ts";
import { documentsGivenBy, fileNamedBy, Inflated, LeftOut, leaveOut } from "./files.ts";
import { type FileReader, generated, withGenerated } from "./generators.ts";
import { withPatch } from "./patch.ts";
import { valueOfVariable } from "./references.ts";
import { withReplacement } from "./replacements.ts";
import { idsOf, isOfType, type Resource, refuseAt, typeOfResource } from "./resource.ts";
import {
  addingAffix,
  addingPairs,
  settingImage,
  settingNamespace,
  settingReplicas,
  type Transformer,
} from "./transformers.ts";

export interface Accumulation {
  readonly resources: readonly Resource[];
  readonly specs: FieldSpecs;
  readonly variables: readonly Json[];
  /** What upgate couldn't apply, so that the resources may be incomplete. */
  readonly leftOut: readonly Unreadable[];
}

export type BuildStep = (soFar: Accumulation) => Accumulation;

const changing =
  (change: (soFar: Accumulation) => readonly Resource[]): BuildStep =>
  (soFar) => ({ ...soFar, resources: change(soFar) });
const transforming = (make: (byUse: (use: string) => readonly FieldSpec[]) => Transformer): BuildStep =>
  changing(({ resources, specs }) => resources.map(make((use) => specs.byUse[use] ?? [])));

export function unsupported(entry: Document, what: string): BuildStep {
  return () => {
    throw new LeftOut(entry.file, entry.place()().line, `it uses ${what}, which upgate doesn't run`);
  };
}

interface Patching {
  /** It gives the patch, where the entry only gives its target. */
  readonly source?: Document;
  /** `patches` takes a patch with no operations, which the older fields refuse. */
  readonly takesEmpty?: boolean;
}

function patching(home: Home, entry: Document, { source = entry, takesEmpty }: Patching = {}): BuildStep {
  return changing(({ resources, leftOut }) => {
    const isPartial = leftOut.length > 0;
    if (get(entry.value, "path") && get(entry.value, "patch")) refuseAt(entry, "a patch has both a path and a text");
    const patches = documentsGivenBy(home, source);
    if (takesEmpty && patches.length === 1 && equal(patches[0]?.value, [])) return resources;
    if (patches.length > 1 && source === entry && get(entry.value, "target"))
      refuseAt(entry, "a patch with a target may only hold one document");
    const patched = patches.reduce((soFar, patch) => withPatch(soFar, patch, entry, isPartial), resources);
    const missesAll =
      patched.length === resources.length && patched.every((resource, index) => resource === resources[index]);
    if (isPartial && missesAll) leaveOut(entry, "it patches something that isn't in the repository");
    return patched;
  });
}

function replacingFields(home: Home, entry: Document): BuildStep {
  return changing(({ resources, leftOut }) => {
    const given = get(entry.value, "path") ? documentsGivenBy(home, entry) : [entry];
    try {
      return given
        .flatMap((document) => (isList(document.value) ? itemsIn(document) : [document]))
        .reduce(withReplacement, resources);
    } catch (error) {
      if (error instanceof Refused && leftOut.length === 0) throw error;
      throw new LeftOut(entry.file, entry.place()().line, `a replacement wasn't applied: ${messageOf(error)}`);
    }
  });
}

function generating(home: Home, kind: string, entry: Document, options?: Json): BuildStep {
  const readFile: FileReader = (written) => home.tree.read(fileNamedBy(home, written, entry)) ?? "";
  return changing(({ resources, leftOut }) =>
    withGenerated(resources, generated(kind, entry, options, readFile), entry, leftOut.length > 0),
  );
}

function labelling(entry: Document): BuildStep {
  const use = get(entry.value, "includeSelectors")
    ? "commonLabels"
    : get(entry.value, "includeTemplates")
      ? "templateLabels"
      : "labels";
  return transforming((byUse) =>
    addingPairs(partOf(entry, "pairs"), [...specsIn(entry.value, "fields"), ...byUse(use)]),
  );
}

/** The chart is a pin, which is judged by itself. */
function inflating(entry: Document): BuildStep {
  return () => {
    throw new Inflated(
      entry.file,
      entry.place()().line,
      "it inflates a Helm chart, whose objects upgate doesn't put through the build",
    );
  };
}

function scaling(entry: Document): BuildStep {
  return changing(
    ({
      resources,
      specs: {
        byUse: { replicas = [] },
      },
      leftOut,
    }) => {
      const name = textAt(entry.value, "name");
      const isScaled = (resource: Resource): boolean =>
        idsOf(resource).some((id) => id.name === name) && replicas.some((spec) => isOfType(spec, resource));
      if (leftOut.length === 0 && !resources.some(isScaled))
        refuseAt(entry, `no workload is named ${name}, which replicas lists`);
      return resources.map(settingReplicas(entry, replicas));
    },
  );
}

/** For an entry under `vars`. */
export function declaring(entry: Document): BuildStep {
  return (soFar) => {
    const name = textAt(entry.value, "name");
    if (soFar.variables.some((other) => get(other, "name") === name))
      refuseAt(entry, `the variable ${name} is declared twice`);
    if (soFar.leftOut.length === 0 && valueOfVariable(entry.value, soFar.resources) === undefined)
      refuseAt(entry, `the variable ${name} names no field of any resource`);
    return { ...soFar, variables: [...soFar.variables, entry.value] };
  };
}

export function generatorSteps(home: Home, settings: Document): BuildStep[] {
  const options = get(settings.value, "generatorOptions");
  return [
    ...itemsIn(settings, "configMapGenerator").map((entry) => generating(home, "ConfigMap", entry, options)),
    ...itemsIn(settings, "secretGenerator").map((entry) => generating(home, "Secret", entry, options)),
    ...["helmCharts", "helmChartInflationGenerator"].flatMap((field) => itemsIn(settings, field)).map(inflating),
  ];
}

/** In kustomize's order. */
export function transformerSteps(home: Home, settings: Document): BuildStep[] {
  const setting = (key: string): Document => partOf(settings, key);
  const patches = (field: string): BuildStep[] =>
    itemsIn(settings, field).map((entry) => patching(home, entry, { takesEmpty: field === "patches" }));
  return [
    ...patches("patchesStrategicMerge"),
    ...patches("patches"),
    transforming((byUse) => settingNamespace(setting("namespace"), byUse("namespace"))),
    transforming((byUse) => addingAffix(setting("namePrefix"), "prefix", byUse("namePrefix"))),
    transforming((byUse) => addingAffix(setting("nameSuffix"), "suffix", byUse("nameSuffix"))),
    ...itemsIn(settings, "labels").map(labelling),
    transforming((byUse) => addingPairs(setting("commonLabels"), byUse("commonLabels"))),
    transforming((byUse) => addingPairs(setting("commonAnnotations"), byUse("commonAnnotations"))),
    ...patches("patchesJson6902"),
    ...itemsIn(settings, "replicas").map(scaling),
    ...itemsIn(settings, "images").map((entry) => transforming((byUse) => settingImage(entry, byUse("images")))),
    ...itemsIn(settings, "replacements").map((entry) => replacingFields(home, entry)),
  ];
}

/** For a document under `transformers` or `generators`. */
export function pluginSteps(home: Home, plugin: Document): BuildStep[] {
  const { kind } = typeOfResource(plugin);
  const [specs, part] = [specsIn(plugin.value, "fieldSpecs"), (...path: string[]): Document => partOf(plugin, ...path)];
  const each = (...transformers: Transformer[]): BuildStep[] =>
    transformers.map((transformer) => transforming(() => transformer));
  const affixes = (): BuildStep[] =>
    each(addingAffix(part("prefix"), "prefix", specs), addingAffix(part("suffix"), "suffix", specs));
  const builtIn = new Map<string, () => BuildStep[]>([
    ["PatchTransformer", () => [patching(home, plugin, { takesEmpty: true })]],
    ["PatchJson6902Transformer", () => [patching(home, plugin)]],
    [
      "PatchStrategicMergeTransformer",
      () =>
        [...itemsIn(plugin, "paths"), ...(get(plugin.value, "patches") ? [part("patches")] : [])].map((source) =>
          patching(home, plugin, { source }),
        ),
    ],
    ["LabelTransformer", () => each(addingPairs(part("labels"), specs))],
    ["AnnotationsTransformer", () => each(addingPairs(part("annotations"), specs))],
    ["NamespaceTransformer", () => each(settingNamespace(part("metadata", "namespace"), specs, plugin.value))],
    ["PrefixSuffixTransformer", affixes],
    ["PrefixTransformer", affixes],
    ["SuffixTransformer", affixes],
    ["ImageTagTransformer", () => each(settingImage(part("imageTag"), specs))],
    ["ReplicaCountTransformer", () => each(settingReplicas(part("replica"), specs))],
    ["ReplacementTransformer", () => itemsIn(plugin, "replacements").map((entry) => replacingFields(home, entry))],
    ["ConfigMapGenerator", () => [generating(home, "ConfigMap", plugin)]],
    ["SecretGenerator", () => [generating(home, "Secret", plugin)]],
  ]);
  return (
    (get(plugin.value, "apiVersion") === "builtin" ? builtIn.get(kind)?.() : undefined) ?? [
      unsupported(plugin, `the plugin ${kind}`),
    ]
  );
}
