// Which parts of one side's templates the change touches, so that values are only tried where something may differ.

import { remember } from "../../data/cache.ts";
import { missingFrom, unique } from "../../data/collections.ts";
import { differences, equal, isEmpty, startsWith, textAt } from "../../data/json.ts";
import { throughCalls } from "../../install/helm/calls.ts";
import { type Instance, instancesIn } from "../../install/helm/instances.ts";
import type { RenderedTemplate } from "../../install/helm/render.ts";
import type { Template } from "../../install/helm/template/parse.ts";
import { inputsAbove, type SourceLine } from "../../install/helm/template/trace.ts";
import { inside, isUnder, nameOf, relativeTo } from "../../tree/paths.ts";
import { type Keys, valuePath } from "./keys.ts";
import { type Side, subchartKeys } from "./side.ts";

export interface Edits {
  /** The templates that may render otherwise on the other side, under some values. */
  readonly templates: readonly string[];
  /** The other side lacks this text of a file, or something that it calls or reads differs. */
  touches(file: string, source: string): boolean;
  textAt(line: SourceLine): string;
  touchesLine(line: SourceLine): boolean;
}

/** Where a new version, in a label or an image, is refused. */
const HOLDS_FIXED_LABELS = /volumeClaimTemplates|kind:\s*Job\b/;

const sourcesByName = (side: Side): Map<string, Template> =>
  new Map(
    [...side.program.definitions]
      .filter(([name]) => name.startsWith(`${side.root.path}/`))
      .map(([name, template]) => [side.shortName(name), template]),
  );

/** The defaults that the base has, and that the head changes or lacks. */
export function changedDefaults(base: Side, head: Side): Keys[] {
  return differences(base.root.values, head.root.values)
    .map((path) => path.map(String))
    .filter((keys) => base.defaultAt(keys) !== undefined);
}

/** An image's new tag, which most releases have, changes nothing about how other values fare. */
export function isNewImage(one: Side, other: Side, keys: Keys): boolean {
  const isSet = (side: Side): boolean => !isEmpty(textAt(side.root.values, ...keys));
  return /(image|tag|version|digest|sha|repository|registry)$/i.test(keys.at(-1) ?? "") && isSet(one) && isSet(other);
}

/** A file that templates can only read through `.Files`. */
const isReadAsFile = (path: string): boolean =>
  !/(^|\/)(templates\/|ci\/|(Chart|values)[^/]*$)|\.md(\.gotmpl)?$/.test(path);

/** A chart's templates see its own files and its subcharts', and never those of the chart above. */
function chartsWithChangedFiles(root: Instance, changedFiles: readonly string[]): Set<Instance> {
  const holdsOne = ({ chart: { archive, folder } }: Instance): boolean =>
    changedFiles.some((file) =>
      archive ? file === archive : isUnder(folder, file) && isReadAsFile(relativeTo(folder, file)),
    );
  return new Set(instancesIn(root).filter((instance) => instancesIn(instance).some(holdsOne)));
}

/** Whether a file's own chart has another version or image. A subchart isn't told its parent's. */
function hasNewVersion(side: Side, other: Side, newImages: readonly Keys[]): (file: string) => boolean {
  const others = new Map(instancesIn(other.root).map((instance) => [other.shortName(instance.path), instance.chart]));
  const renewed = instancesIn(side.root).filter(
    (instance) =>
      !equal(instance.chart.metadata.value, others.get(side.shortName(instance.path))?.metadata.value) ||
      newImages.some((keys) => keys[0] === "global" || startsWith(keys, subchartKeys(instance))),
  );
  // A helper works for whichever chart calls it.
  return (file) =>
    renewed.some(({ chart }) => nameOf(file).startsWith("_") || isUnder(inside(chart.folder, "templates"), file));
}

export function editsOf(side: Side, other: Side, changed: readonly Keys[], changedFiles: readonly string[]): Edits {
  const defaults = changed.filter((keys) => !isNewImage(side, other, keys));
  const { definitions } = side.program;
  const [own, others] = [sourcesByName(side), sourcesByName(other)];
  const texts = new Map(
    [...own].map(([name, { file, source }]) => [file, { source, former: others.get(name)?.source ?? "" }]),
  );
  const editedSources = new Set([
    ...[...own].flatMap(([name, { source }]) => (others.get(name)?.source === source ? [] : [source])),
    ...[...definitions].flatMap(([name, { source }]) =>
      name.startsWith(`${side.root.path}/`) || other.program.definitions.get(name)?.source === source ? [] : [source],
    ),
  ]);
  const mentions = unique(
    defaults.flatMap((keys) => [["Values", ...keys].slice(-2).join("."), `Values.${keys.at(-1)}`]),
  );
  const reaches = throughCalls(
    definitions,
    (source) => editedSources.has(source) || mentions.some((text) => source.includes(text)),
  );
  const withChangedFiles = chartsWithChangedFiles(side.root, changedFiles);
  const readsFiles = throughCalls(definitions, (source) => withChangedFiles.size > 0 && source.includes(".Files"));
  const isNewVersion = hasNewVersion(side, other, missingFrom(defaults, changed));
  const isEdited = (file: string, source: string): boolean =>
    !(texts.get(file)?.former ?? source).includes(source) ||
    reaches(source) ||
    (HOLDS_FIXED_LABELS.test(source) && isNewVersion(file));
  const touches = (file: string, source: string): boolean => isEdited(file, source) || readsFiles(source);

  const lines = new Map<string, string[]>();
  const lineText = ({ file, line }: SourceLine): string =>
    remember(lines, file, () => texts.get(file)?.source.split("\n") ?? [])[line - 1] ?? "";
  const touchedLines = new WeakMap<SourceLine, boolean>();
  const touchesLine = (line: SourceLine): boolean =>
    remember(touchedLines, line, () => touches(line.file, lineText(line).trim()));
  const editedFiles = new Set([...texts].flatMap(([file, { source, former }]) => (source === former ? [] : [file])));
  const inputs = defaults.map(valuePath).map((path) => ({ path, above: inputsAbove(path) }));
  // What is called by a computed name, or through tpl, only shows in a run.
  const ranIntoEdit = ({ trace }: RenderedTemplate): boolean =>
    inputs.some(({ path, above }) => trace.dependsOn(path, above)) ||
    trace.events.some((event) => typeof event !== "string" && editedFiles.has(event.file) && touchesLine(event));
  const templates = [...side.templates].filter(([, { name, template, instance }]) => {
    const usual = side.usual.templates.get(name);
    return (
      isEdited(template.file, template.source) ||
      (withChangedFiles.has(instance) && readsFiles(template.source)) ||
      (usual !== undefined && ranIntoEdit(usual))
    );
  });
  return { templates: templates.map(([name]) => name), touches, textAt: lineText, touchesLine };
}
