// With `fbc.enabled`, the community pipelines take a new bundle's edges from its release-config.yaml, and write them into
// the operator's catalog templates in a later commit. The same is done here, ahead of that commit.

import { groupBy, keyed, missingFrom } from "../../data/collections.ts";
import type { Json } from "../../data/json.ts";
import { equal, get, listAt, objectAt, textAt, textsAt } from "../../data/json.ts";
import { byVersion, compareBuilds } from "../../data/version.ts";
import { listed } from "../../data/words.ts";
import type { Bundle, ChannelEntry } from "../../install/bundle/bundle.ts";
import type { Change } from "../../model/change.ts";
import type { Outcome } from "../../model/comparison.ts";
import { inside, nameOf } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Document } from "../../yaml/document.ts";
import { itemsIn, readDocuments, readSettings } from "../../yaml/document.ts";
import type { PlacedObjection } from "../objection.ts";
import type { ChannelSource } from "./channel.ts";
import type { FolderPackage } from "./folders.ts";
import { nodeOf } from "./folders.ts";
import type { ImageReference } from "./image-versions.ts";
import { renderedVersions } from "./image-versions.ts";
import type { OlmPackage, PackageNode, PackageSource } from "./package-graph.ts";
import { buildPackage } from "./package-graph.ts";
import { comparePackages } from "./published.ts";
import { ARCHETYPES, readSemverTemplate } from "./semver-template.ts";
import { BASIC_TEMPLATE, graphNameOf, readTemplate, SEMVER_TEMPLATE, schemaInAnyCase } from "./templates.ts";
import { bundleRefusals } from "./validate-bundle.ts";

export const RELEASE_CONFIG = "release-config.yaml";

const TARGET_KEYS = ["template_name", "channels", "defaultChannel", "replaces", "skips", "skipRange"];

/** One bundle's way into one template. */
interface TemplateEntry {
  readonly bundle: Bundle;
  readonly template: string;
  readonly channels: readonly string[];
  readonly entry: ChannelEntry;
  readonly document: Document;
}

const configOf = ({ tree, folder }: Bundle): Document | undefined =>
  readSettings(tree, inside(folder.root, RELEASE_CONFIG), { asTyped: true });

function targetsOf(bundle: Bundle): TemplateEntry[] {
  const config = configOf(bundle);
  return (config ? itemsIn(config, "catalog_templates") : []).map((document) => {
    const { value, place } = document;
    const entry: ChannelEntry = {
      name: bundle.entry.name,
      replaces: textAt(value, "replaces") || undefined,
      skips: textsAt(value, "skips"),
      skipRange: textAt(value, "skipRange") || undefined,
      place: (key = "replaces") => place(key),
    };
    return {
      bundle,
      template: textAt(value, "template_name") ?? "",
      channels: textsAt(value, "channels"),
      entry,
      document,
    };
  });
}

function mappingOf({ settings }: FolderPackage, template: string): Json | undefined {
  return listAt(settings?.value, "fbc", "catalog_mapping").find(
    (mapping) => get(mapping, "template_name") === template,
  );
}

function* configObjections(bundle: Bundle, operator: FolderPackage): Iterable<PlacedObjection> {
  const config = configOf(bundle);
  if (!config) return;
  const unknownIn = ({ value, place }: Document, known: readonly string[]): PlacedObjection[] =>
    missingFrom(known, Object.keys(objectAt(value))).map((key) => [
      place(key),
      `${RELEASE_CONFIG} has the unknown key ${key}`,
      `Only ${listed(known)} may stand there.`,
    ]);
  if (!operator.isFileBased) yield [config.place(), `it has a ${RELEASE_CONFIG}, and ci.yaml doesn't set fbc.enabled`];
  if (targetsOf(bundle).length === 0) yield [config.place(), `${RELEASE_CONFIG} has no catalog_templates`];
  yield* unknownIn(config, ["catalog_templates", "merge"]);
  for (const { template, channels, document } of targetsOf(bundle)) {
    const { value, place } = document;
    const [mapping, preferred] = [mappingOf(operator, template), textAt(value, "defaultChannel")];
    yield* unknownIn(document, TARGET_KEYS);
    if (!mapping && get(operator.settings?.value, "fbc", "catalog_mapping") !== undefined)
      yield [place("template_name"), `the catalog_mapping of ci.yaml lacks the template ${template}`];
    if (channels.length === 0) yield [place("channels"), `${RELEASE_CONFIG} lists no channels for ${template}`];
    if (get(value, "skips") !== undefined && textsAt(value, "skips").length === 0)
      yield [place("skips"), `the skips in ${RELEASE_CONFIG} must list at least one bundle`];
    if (preferred && !channels.includes(preferred))
      yield [place("defaultChannel"), `the defaultChannel ${preferred} isn't one of the release's channels`];
    for (const channel of get(mapping, "type") === SEMVER_TEMPLATE ? missingFrom(ARCHETYPES, channels) : [])
      yield [place("channels"), `a SemVer template has no channel ${channel}`, `Choose among ${listed(ARCHETYPES)}.`];
  }
}

function withEntry(source: PackageSource, { bundle, channels: names, entry, document }: TemplateEntry): PackageSource {
  const opened = missingFrom(
    source.channels.map(({ name }) => name),
    names,
  ).map((name): ChannelSource => ({ name, place: entry.place(), entries: [] }));
  const gains = ({ name, entries }: ChannelSource): boolean =>
    names.includes(name) && !entries.some((other) => other.name === entry.name);
  return {
    ...source,
    // The pipeline only sets a default channel in a template that it creates.
    defaultChannel: source.defaultChannel ?? {
      text: textAt(document.value, "defaultChannel") ?? names[0] ?? "",
      place: document.place(),
    },
    channels: [...source.channels, ...opened].map((channel) =>
      gains(channel) ? { ...channel, place: entry.place(), entries: [...channel.entries, entry] } : channel,
    ),
    nodes: source.nodes.some(({ name }) => name === entry.name) ? source.nodes : [...source.nodes, nodeOf(bundle)],
  };
}

/** The template with some releases applied; undefined if what it holds can't be told. */
function rendered(
  tree: Tree,
  operator: FolderPackage,
  file: string,
  targets: readonly TemplateEntry[],
): PackageSource | undefined {
  const document = readSettings(tree, file);
  const { name, place } = operator.graph;
  const graphName = graphNameOf(name, file);
  const schema = document ? schemaInAnyCase(document) : textAt(mappingOf(operator, nameOf(file)), "type");
  if (schema === SEMVER_TEMPLATE) {
    const template = document ?? {
      file,
      value: { GenerateMajorChannels: true, GenerateMinorChannels: true },
      place: () => place,
    };
    const versionOf = renderedVersions(tree, file);
    const known = readSemverTemplate(template, graphName, versionOf).source;
    const added = (archetype: string): ImageReference[] =>
      targets.flatMap(({ bundle: { version }, channels, document: { place: placeOf } }) => {
        const isListed = known.channels.some(
          (channel) =>
            channel.name.startsWith(archetype.toLowerCase()) &&
            channel.entries.some((entry) => entry.name === `v${version}`),
        );
        const image = known.nodes.find((node) => node.version === version)?.content ?? `${name}:${version}`;
        return channels.includes(archetype) && !isListed ? [{ image, version, place: placeOf("channels") }] : [];
      });
    const { source, hidden } = readSemverTemplate(template, graphName, versionOf, added);
    return hidden.length > 0 ? undefined : source;
  }
  if (schema !== BASIC_TEMPLATE) return undefined;
  const empty: PackageSource = {
    name: graphName,
    place,
    defaultChannel: undefined,
    channels: [],
    nodes: [],
    faults: [],
  };
  return targets.reduce(withEntry, (document && readTemplate(tree, document)[0]?.source) ?? empty);
}

/** A template has only images, and the folders beside it say what is in them. */
function withOfferings(source: PackageSource, { bundles }: FolderPackage): OlmPackage {
  const bundleOf = ({ name, version }: PackageNode): Bundle | undefined =>
    bundles.find(({ entry }) => entry.name === name) ?? bundles.find((bundle) => bundle.version === version);
  return buildPackage({ ...source, nodes: source.nodes.map((node) => ({ ...node, contents: () => bundleOf(node) })) });
}

/** Releases that were merged earlier and that these build on, though the pipeline hasn't put them in the template yet. */
function pendingBefore(
  targets: readonly TemplateEntry[],
  operator: FolderPackage,
  { nodes }: PackageSource,
): TemplateEntry[] {
  const newest = byVersion(nodes).at(-1) ?? {};
  const chain = new Set(targets);
  for (const { entry, template } of chain) {
    const earlier = operator.bundles.find(
      (bundle) => bundle.entry.name === entry.replaces && compareBuilds(bundle, newest) > 0,
    );
    const isKnown = [...chain].some(({ bundle }) => bundle === earlier);
    for (const target of earlier && !isKnown ? targetsOf(earlier) : [])
      if (target.template === template) chain.add(target);
  }
  return missingFrom(targets, chain).reverse();
}

function compareTemplate(
  change: Change,
  operator: FolderPackage,
  file: string,
  targets: readonly TemplateEntry[],
): Outcome | undefined {
  const { head } = change;
  const written = rendered(head, operator, file, []);
  const pending = written ? pendingBefore(targets, operator, written) : [];
  const [before, after] = [pending, [...pending, ...targets]].map((some) => rendered(head, operator, file, some));
  if (!before || !after) return undefined;
  const base = before.nodes.length > 0 ? withOfferings(before, operator) : undefined;
  const listed = keyed(after.nodes);
  const waiting = operator.bundles
    .filter(({ entry, csv }) => !listed.has(entry.name) && change.base.id(csv.file) !== undefined)
    .flatMap(({ entry }) => operator.nodes.get(entry.name) ?? []);
  const comparison = comparePackages(change, base, withOfferings(after, operator), { waiting });
  const pictures = comparison.pictures.map((picture) => ({
    ...picture,
    title: `${picture.title}, by ${nameOf(file)}`,
  }));
  return { ...comparison, pictures, checked: [] };
}

function hasNewConfig({ base, changed }: Change, bundle: Bundle): boolean {
  const file = inside(bundle.folder.root, RELEASE_CONFIG);
  if (!changed.includes(file)) return false;
  const [former] = readDocuments(base, file, { asTyped: true }).documents;
  return !equal(former?.value, configOf(bundle)?.value);
}

/** What releasing some bundles does to each template that they name, and which of them could be followed there. Throws `Unreadable`. */
export function compareReleases(
  change: Change,
  operator: FolderPackage,
  changed: readonly Bundle[],
): { outcomes: Outcome[]; followed: Bundle[] } {
  const bundles = changed.filter((bundle) => hasNewConfig(change, bundle));
  const findings = bundles.flatMap((bundle) => bundleRefusals(bundle, configObjections(bundle, operator)));
  const outcomes: Outcome[] = [{ findings }];
  const followed: Bundle[] = [];
  for (const [template, targets] of groupBy(
    findings.length === 0 ? bundles.flatMap(targetsOf) : [],
    (target) => target.template,
  )) {
    const file = inside(operator.folder, `catalog-templates/${template}`);
    const outcome = compareTemplate(change, operator, file, targets);
    if (outcome) followed.push(...targets.map(({ bundle }) => bundle));
    outcomes.push(
      outcome ?? {
        notices: [`The release wasn't applied to ${file}: upgate can't tell which versions that template holds.`],
      },
    );
  }
  return { outcomes, followed };
}
