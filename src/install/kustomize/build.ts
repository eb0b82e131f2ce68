import { messageOf, Unreadable } from "../../data/errors.ts";
import { type DataPath, get, isList, type Json, listAt, objectAt, textAt } from "../../data/json.ts";
import { LIMITS } from "../../data/limits.ts";
import { WORKLOADS } from "../../kubernetes/kinds.ts";
import { folderOf, resolveIn } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { type Document, parseDocuments, partOf, readDocuments } from "../../yaml/document.ts";
import { isRemote, type Kustomization, kustomizationsIn, PATCH_FIELDS } from "./kustomization.ts";
import { isTarget, withJsonPatch, withMergePatch } from "./patch.ts";

interface Resource {
  readonly document: Document;
  readonly names: readonly string[];
}

export interface Build {
  readonly documents: Document[];
  /** Remote bases, which aren't fetched. */
  readonly remotes: string[];
}

const KEEPS_ITS_NAME = new Set(["CustomResourceDefinition", "Namespace", "APIService"]);

function refuse(settings: Document, at: DataPath, reason: string): never {
  throw new Unreadable(settings.file, settings.place(...at)().line, reason);
}

function patchesAt(tree: Tree, settings: Document, at: DataPath): Document[] {
  const entry = get(settings.value, ...at);
  const inline = textAt(entry, "patch") ?? (textAt(entry)?.includes("\n") ? textAt(entry) : undefined);
  const written = textAt(entry) ?? textAt(entry, "path") ?? "";
  const file = resolveIn(folderOf(settings.file), written);
  if (inline === undefined && (file === undefined || tree.id(file) === undefined))
    refuse(settings, at, `the patch ${written} isn't in the repository`);
  const origin = (offset: number): { file: string; line: number } => ({
    file: settings.file,
    line:
      settings.place(...at, "patch")().line + (inline?.includes("\n") ? inline.slice(0, offset).split("\n").length : 0),
  });
  const { documents, faults } =
    inline === undefined ? readDocuments(tree, file as string) : parseDocuments(settings.file, inline, { origin });
  if (faults[0]) throw faults[0].error;
  return documents;
}

function withPatches(tree: Tree, settings: Document, field: string, given: readonly Resource[]): Resource[] {
  let resources = [...given];
  for (const [index, entry] of resources.length > 0 ? listAt(settings.value, field).entries() : []) {
    for (const patch of patchesAt(tree, settings, [field, index])) {
      const target = get(entry, "target") ?? {
        kind: get(patch.value, "kind") ?? "(none)",
        name: get(patch.value, "metadata", "name") ?? "",
      };
      try {
        resources = resources.flatMap((resource) => {
          if (!isTarget(target, resource.document, resource.names)) return [resource];
          const document = isList(patch.value)
            ? withJsonPatch(resource.document, patch)
            : withMergePatch(resource.document, patch);
          return document
            ? [{ document, names: [...resource.names, textAt(document.value, "metadata", "name") ?? ""] }]
            : [];
        });
      } catch (error) {
        refuse(settings, [field, index], `the patch can't be applied: ${messageOf(error)}`);
      }
    }
  }
  return resources;
}

/** Names, labels and annotations. Only what identifies a resource or selects its pods is of interest. */
function transformed(settings: Document, { document, names }: Resource): Resource {
  const kind = textAt(document.value, "kind") ?? "";
  let result = document;
  const set = (value: Json, source: Document): void => {
    result = withMergePatch(result, { file: source.file, value, place: () => source.place() }) ?? result;
  };
  const labelSets = [
    { source: partOf(settings, "commonLabels"), selects: true },
    ...listAt(settings.value, "labels").map((entry, index) => ({
      source: partOf(settings, "labels", index, "pairs"),
      selects: get(entry, "includeSelectors") === true,
    })),
  ];
  for (const { source, selects } of labelSets.filter((labels) => labels.source.value)) {
    set(
      {
        metadata: { labels: source.value },
        ...(selects && WORKLOADS.includes(kind) && { spec: { selector: { matchLabels: source.value } } }),
      },
      source,
    );
  }
  const annotations = partOf(settings, "commonAnnotations");
  if (annotations.value) set({ metadata: { annotations: annotations.value } }, annotations);
  if (KEEPS_ITS_NAME.has(kind)) return { document: result, names };
  const [prefix = "", suffix = "", namespace] = ["namePrefix", "nameSuffix", "namespace"].map((key) =>
    textAt(settings.value, key),
  );
  const name = prefix + (textAt(result.value, "metadata", "name") ?? "") + suffix;
  const metadata = { ...objectAt(result.value, "metadata"), name, ...(namespace && { namespace }) };
  return { document: { ...result, value: { ...objectAt(result.value), metadata } }, names: [...names, name] };
}

/** Builds a kustomization from the documents that `load` gives for each resource file. Throws `Unreadable`. */
export function buildKustomization(tree: Tree, root: string, load: (file: string) => readonly Document[]): Build {
  const { all } = kustomizationsIn(tree);
  const remotes: string[] = [];
  let work = 0;
  const build = (
    { file, document: settings, resources: listed, components }: Kustomization,
    inherited: readonly Resource[],
    above: readonly string[],
  ): Resource[] => {
    if (!settings) {
      const [fault] = readDocuments(tree, file).faults;
      if (fault) throw fault.error;
      return [...inherited];
    }
    let resources = [...inherited];
    for (const reference of [...listed, ...components]) {
      const inner = all.get(reference.file ?? "");
      work += 1;
      if (inner && [...above, file].includes(inner.file))
        refuse(settings, reference.at, `${reference.written} leads back to this kustomization`);
      if (above.length > LIMITS.kustomizationDepth || work + resources.length > LIMITS.kustomizedResources) {
        refuse(
          settings,
          reference.at,
          `the build is past the limit of ${LIMITS.kustomizationDepth} levels or ${LIMITS.kustomizedResources} resources`,
        );
      }
      if (isRemote(reference.written)) remotes.push(reference.written);
      else if (inner && components.includes(reference)) resources = build(inner, resources, [...above, file]);
      else if (inner) resources.push(...build(inner, [], [...above, file]));
      else if (reference.file)
        resources.push(
          ...load(reference.file).map((document) => ({
            document,
            names: [textAt(document.value, "metadata", "name") ?? ""],
          })),
        );
    }
    const [merging, general, json] = PATCH_FIELDS;
    const patched = withPatches(tree, settings, general, withPatches(tree, settings, merging, resources));
    return withPatches(
      tree,
      settings,
      json,
      patched.map((resource) => transformed(settings, resource)),
    );
  };
  const kustomization = all.get(root);
  return { documents: kustomization ? build(kustomization, [], []).map(({ document }) => document) : [], remotes };
}
