// Finds the shipped containers that run a program, and what they pass it.

import { perObject } from "../../data/cache.ts";
import { isIllustration, snapshotVersionOf } from "../../data/conventions.ts";
import type { JsonObject } from "../../data/json.ts";
import { textAt, textsAt } from "../../data/json.ts";
import type { GoCode } from "../../go/module.ts";
import { lastElementOf } from "../../go/module.ts";
import type { Program } from "../../go/programs.ts";
import { isInPublishedBundle } from "../../install/bundle/layout.ts";
import type { Installation } from "../../install/installation.ts";
import type { Manifest } from "../../install/manifest.ts";
import { declaresCrd } from "../../kubernetes/crd.ts";
import { containersOf, parseImage, podTemplateOf } from "../../kubernetes/pods.ts";
import type { Change } from "../../model/change.ts";
import { folderOf, isDataFile, nameOf, resolveIn } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { readIfAble } from "../../tree/tree.ts";
import type { Document, Place } from "../../yaml/document.ts";
import { itemsIn } from "../../yaml/document.ts";
import type { Touched } from "../check.ts";
import { valuesReaching } from "../values/reaching.ts";

export interface Passing {
  readonly workload: Manifest;
  readonly container: string;
  readonly place: Place;
  readonly installation: Installation;
  /** For a chart whose defaults don't pass it: values that do. */
  readonly values: JsonObject | undefined;
}

/** An argument that the head's program refuses. */
export interface RefusedArgument {
  /** Every manifest that passes it holds this text. */
  readonly text: string;
  /** `previous` is the argument before it. */
  isIn(argument: string, previous: string): boolean;
  /** Where it isn't known which of several programs a container runs, one that takes it spares the container. */
  isTakenBy(program: Program): boolean;
}

const BUILD_FILE = /(^|\/)([^/]*(Dockerfile|Containerfile)[^/]*|Makefile)$/;

const buildScripts = perObject((tree: Tree) => {
  const files = tree.paths().filter((path) => BUILD_FILE.test(path) && !path.includes("vendor/"));
  tree.preload(files);
  return files.map((file) => (readIfAble(tree, file) ?? "").replace(/\\\n/g, " "));
});

/** What the program's file may be called in an image: what a build names it, or else what Go and kubebuilder would. */
function binariesOf({ folder, name }: Program, code: GoCode): string[] {
  const isTarget = (word: string): boolean => resolveIn("", word.endsWith(".go") ? folderOf(word) : word) === folder;
  const built = buildScripts(code.tree)
    .flatMap((script) => script.match(/\bbuild\b.*/g) ?? [])
    .flatMap((command) =>
      command
        .split(/[\s"']+/)
        .filter(Boolean)
        .some(isTarget)
        ? (/ -o[ =]"?([^\s"]+)/.exec(command)?.[1] ?? [])
        : [],
    );
  const isUnnamed = folder === "" || nameOf(folder) === "cmd";
  return [
    ...built.map(nameOf),
    nameOf(name),
    ...(isUnnamed ? ["manager", lastElementOf(code.importPathOf("") ?? "")] : []),
  ];
}

/** The programs that a container may run, going by its command or, without one, by its image. */
export function programsRunBy({ value }: Document, programs: readonly Program[], code: GoCode): Program[] {
  const named = (binaries: readonly string[]): Program[] =>
    programs.filter((program) => binariesOf(program, code).some((binary) => binaries.includes(binary)));
  const words = ["command", "args"].flatMap((key) => textsAt(value, key)).flatMap((word) => word.split(/\s+/));
  const [command] = textsAt(value, "command");
  const byCommand =
    command === undefined ? [] : named((/\b(ba)?sh$/.test(command) ? words : words.slice(0, 1)).map(nameOf));
  const image = nameOf(parseImage(textAt(value, "image") ?? "").name);
  if (command !== undefined && (byCommand.length > 0 || nameOf(command) !== image)) return byCommand;
  const project = lastElementOf(code.importPathOf("") ?? "");
  const byImage = named([image, image.replace(`${project}-`, "")]);
  // kubebuilder's manifests call the image "controller" until a build sets it.
  if (byImage.length > 0 || ![project, "controller"].includes(image)) return byImage;
  const entryPoints = buildScripts(code.tree).flatMap(
    (script) => /^(?:ENTRYPOINT|CMD)\W+([\w./-]+)/m.exec(script)?.[1] ?? [],
  );
  return programs.length === 1 ? [...programs] : named(entryPoints.map(nameOf));
}

export const argumentsOfContainer = (container: Document): Document[] =>
  ["command", "args"].flatMap((key) => itemsIn(container, key));

const isCurrent = ({ head, ships }: Change, path: string): boolean =>
  ships(path) && !isIllustration(path) && snapshotVersionOf(path) === undefined && !isInPublishedBundle(head, path);

const currentManifests = perObject((change: Change) =>
  change.head.search(
    change.head.paths().filter((path) => (isDataFile(path) || path.endsWith(".tpl")) && isCurrent(change, path)),
    (text) => !declaresCrd(text),
  ),
);

/** The head's installations that a text occurs in, without snapshots and examples. */
export function installationsMentioning(
  { change, inventory }: Pick<Touched, "change" | "inventory">,
  mentions: (text: string) => boolean,
): Installation[] {
  const files = change.head.search(currentManifests(change), mentions);
  const installations =
    files.length > 0 ? inventory.load({ files, isWanted: (_file, text) => mentions(text) }).after : [];
  return installations.filter(({ file }) => isCurrent(change, file));
}

export function passingsOf(
  refused: RefusedArgument,
  program: Program,
  programs: readonly Program[],
  code: GoCode,
  touched: Pick<Touched, "change" | "inventory">,
): Passing[] {
  const mentions = (text: string): boolean => text.includes(refused.text);
  const passingsIn = (installation: Installation, values?: JsonObject): Passing[] =>
    installation.objects.flatMap((workload) =>
      containersOf(podTemplateOf(workload)).flatMap((container) => {
        const argument = argumentsOfContainer(container).find(
          ({ value }, index, all) => typeof value === "string" && refused.isIn(value, String(all[index - 1]?.value)),
        );
        const runs = argument ? programsRunBy(container, programs, code) : [];
        if (!argument || !runs.includes(program) || runs.some((other) => other !== program && refused.isTakenBy(other)))
          return [];
        return [
          { workload, container: textAt(container.value, "name") ?? "", place: argument.place(), installation, values },
        ];
      }),
    );
  return installationsMentioning(touched, mentions).flatMap((installation) => {
    const byDefault = passingsIn(installation);
    if (byDefault.length > 0) return byDefault;
    return valuesReaching(installation, mentions)
      .flatMap((values) => passingsIn(installation.with?.({ values }) ?? installation, values))
      .slice(0, 1);
  });
}
