// Finds the pins that a change moves. Files that didn't change are only read where the change may bear on one.

import { perObject } from "../../data/cache.ts";
import { matched, unique } from "../../data/collections.ts";
import { canonical } from "../../data/json.ts";
import { mentionFinder } from "../../data/mentions.ts";
import type { Change } from "../../model/change.ts";
import { isDataFile, isKustomization, isUnder, nameOf } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { readDocuments } from "../../yaml/document.ts";
import { isInPublishedBundle } from "../bundle/layout.ts";
import { chartFolderOf } from "../helm/layout.ts";
import type { Installation } from "../installation.ts";
import type { Inventory } from "../inventory.ts";
import { GENERATED_SUFFIX } from "../kustomize/generators.ts";
import { kustomizationsIn } from "../kustomize/kustomization.ts";
import type { Manifest } from "../manifest.ts";
import { manifestsOf } from "../manifest.ts";
import type { Upgrade } from "../upgrade.ts";
import { isEditedPair } from "../upgrade.ts";
import { argoPins, isApplication } from "./argo.ts";
import { fluxPin, isHelmRelease } from "./flux.ts";
import { isFluxKustomization, pathOfOverlay, underOverlays } from "./flux-overlays.ts";
import { inflatedPins } from "./inflated.ts";
import type { Pin, PinSurroundings } from "./pin.ts";
import { layered } from "./values.ts";

export interface PinMove {
  /** Undefined for a pin that is new. */
  readonly before: Pin | undefined;
  readonly after: Pin;
}

const HOLDS_PIN = /helm\.toolkit\.fluxcd\.io|argoproj\.io\/|^\s*helmCharts:/m;

/** Objects that a HelmRelease may take its chart or its values from. */
const REFERRED = ["OCIRepository", "HelmChart", "HelmRepository", "ConfigMap"];

const NAMES_REFERRED = new RegExp(String.raw`kind["']?: *["']?(${REFERRED.join("|")}|Kustomization)\b`);

/** A chart's templates, published bundles and generated CRDs hold no pin, and can be many. */
const candidatesIn = perObject((tree: Tree) =>
  perObject((isManifest: Change["isManifest"]) =>
    tree
      .paths()
      .filter(
        (path) =>
          isManifest(path) && !/(^|\/)(templates|crds?|catalogs?)\//.test(path) && !isInPublishedBundle(tree, path),
      ),
  ),
);

/** Words of which a pin's file has to hold one, if the change is to move it without editing it. */
function cluesIn(change: Change, upgrades: readonly Upgrade[]): { words: string[]; folders: string[] } {
  const { base, head, changed } = change;
  const objects = upgrades.flatMap(({ pairs, added, removed }) => [
    ...pairs.filter(isEditedPair).map((pair) => pair.after),
    ...added,
    ...removed,
  ]);
  const isOutsideChart = ({ file }: Manifest): boolean => chartFolderOf(head, file) === undefined;
  const referred = objects.filter((object) => REFERRED.includes(object.kind) && isOutsideChart(object));
  const charts = changed.flatMap((file) => chartFolderOf(head, file) ?? []);
  const mayBeValues = (text: string): boolean => !/^\s*(- )?["']?(apiVersion|schema|jobs)["']? *:/im.test(text);
  const loose = changed.filter(
    (file) => isDataFile(file) && !SETTINGS_OF_CATALOGS.test(file) && !isInPublishedBundle(head, file),
  );
  const valuesFiles = unique([base, head].flatMap((tree) => tree.search(loose, mayBeValues)));
  return {
    words: [
      ...referred.map(({ name }) => name.replace(GENERATED_SUFFIX, "")),
      ...charts.map(nameOf),
      ...valuesFiles.map(nameOf),
      ...(valuesFiles.length > 0 ? ["*."] : []),
    ],
    folders: objects.filter(isFluxKustomization).flatMap((overlay) => pathOfOverlay(overlay) ?? []),
  };
}

const SETTINGS_OF_CATALOGS =
  /(^|\/)(ci|release-config|\.upgate|annotations)\.yaml$|^\.github\/|(^|\/)(channels|blocked-edges)\//;

function surroundingsOf(tree: Tree, installation: Installation, candidates: () => readonly string[]): PinSurroundings {
  return {
    tree,
    find(kind, name, namespace) {
      const nearest = (objects: readonly Manifest[]): Manifest | undefined => {
        const named = objects.filter(
          (object) => object.kind === kind && [object.name, object.name.replace(GENERATED_SUFFIX, "")].includes(name),
        );
        return named.find((object) => object.namespace === namespace) ?? named[0];
      };
      const mentions = (text: string): boolean =>
        text.includes(name) && NAMES_REFERRED.test(text) && text.includes(kind);
      const elsewhere = (): Manifest[] =>
        tree
          .search(candidates(), mentions)
          .flatMap((file) => manifestsOf(readDocuments(tree, file, { only: mentions }).documents));
      return nearest(installation.allOf(kind)) ?? nearest(elsewhere());
    },
  };
}

/** A pin before a Flux Kustomization has had its say, which takes a search. */
interface RawPin {
  readonly pin: Pin;
  readonly home: string;
  finished(): Pin;
}

function pinsIn(
  tree: Tree,
  installations: readonly Installation[],
  isAsked: (object: Manifest) => boolean,
  change: Change,
): RawPin[] {
  const candidates = (): string[] => candidatesIn(tree)(change.isManifest);
  return installations
    .filter(({ kind, isIllustration }) => !isIllustration && (kind === "kustomization" || kind === "manifests"))
    .flatMap((installation) => {
      const around = surroundingsOf(tree, installation, candidates);
      const home = installation.kind === "kustomization" ? installation.file : "";
      const kustomizations = home ? [...kustomizationsIn(tree).inputsOf(home)].filter(isKustomization) : [];
      const asItIs = (pin: Pin): RawPin => ({ pin, home, finished: () => pin });
      const objects = installation.objects.filter(isAsked);
      return [
        ...objects.filter(isHelmRelease).map((object) => ({
          pin: fluxPin(object, around),
          home,
          finished() {
            const overlaid = underOverlays(tree, candidates(), object, home || object.file);
            return fluxPin(overlaid.object, around, overlaid.variables);
          },
        })),
        ...objects.filter(isApplication).flatMap((object) => argoPins(object, around).map(asItIs)),
        ...kustomizations.flatMap((file) => inflatedPins(tree, file)).map(asItIs),
      ];
    });
}

/** All of a pin that bears on what is installed. */
function meaningOf({
  chart,
  release,
  identity = {},
  layers,
  chartValues,
  unknownValues,
  manner,
  patches,
}: Pin): string {
  const names = Object.values(identity).map(({ text }) => text);
  const which = typeof chart === "string" ? chart : { ...chart, place: undefined };
  return canonical([
    which,
    { ...release },
    names,
    layered(layers).value,
    chartValues,
    unknownValues,
    { ...manner },
    patches.map(({ value }) => value),
  ]);
}

export function movedPins(change: Change, upgrades: readonly Upgrade[], inventory: Inventory): PinMove[] {
  const { base, head, changed, isManifest } = change;
  const { words, folders } = cluesIn(change, upgrades);
  const mentions = mentionFinder(unique(words));
  const isUnderOverlay = (file: string): boolean => folders.some((folder) => isUnder(folder, file));
  const holders =
    words.length + folders.length > 0
      ? head.search(candidatesIn(head)(isManifest), (text) => HOLDS_PIN.test(text))
      : [];
  const reached = unique([
    ...holders.filter(isUnderOverlay),
    ...(words.length > 0 ? head.search(holders, mentions) : []),
  ]);
  const edited = upgrades.flatMap(({ pairs, added, removed }) => [
    ...pairs.filter(isEditedPair).flatMap(({ before, after }) => [before, after]),
    ...added,
    ...removed,
  ]);
  const inflating = head.search(changed.filter(isKustomization), (text) => HOLDS_PIN.test(text));
  const files = unique([
    ...reached,
    ...inflating,
    ...edited.filter((object) => isHelmRelease(object) || isApplication(object)).map(({ file }) => file),
  ]);
  if (files.length === 0) return [];
  const sides = inventory.load({ files: unique([...files, ...changed]), isWanted: (file) => files.includes(file) });
  const isAsked = ({ file }: Manifest): boolean => files.includes(file);
  const [before, after] = [pinsIn(base, sides.before, isAsked, change), pinsIn(head, sides.after, isAsked, change)];
  const formerOf = matched(before, after, [
    ({ pin, home }) => `${home} ${pin.key} ${pin.document.file}`,
    ({ pin, home }) => `${home} ${pin.key}`,
    ({ pin }) => pin.key,
    ({ pin, home }) => `${home} ${pin.document.file} ${pin.tool}`,
  ]);
  const hasChangedChart = ({ chart }: Pin): boolean =>
    typeof chart === "object" && "folder" in chart && changed.some((file) => isUnder(chart.folder, file));
  const differs = (old: Pin | undefined, now: Pin): boolean =>
    !old || meaningOf(old) !== meaningOf(now) || hasChangedChart(now);
  return after
    .filter((now) => differs(formerOf.get(now)?.pin, now.pin) || isUnderOverlay(now.pin.document.file))
    .map((now) => ({ before: formerOf.get(now)?.finished(), after: now.finished() }))
    .filter((move) => differs(move.before, move.after));
}
