import { perObject, perTreePath } from "../../data/cache.ts";
import { missingFrom, unique } from "../../data/collections.ts";
import { isIllustration } from "../../data/conventions.ts";
import { orUnreadable, Unreadable } from "../../data/errors.ts";
import { CRD_KIND } from "../../kubernetes/crd.ts";
import type { Change } from "../../model/change.ts";
import type { Supplies } from "../../model/supplies.ts";
import { folderOf, isKustomization, resolveIn } from "../../tree/paths.ts";
import { readIfAble, type Tree } from "../../tree/tree.ts";
import { readDocuments } from "../../yaml/document.ts";
import type { Excuses, Gap } from "../gap.ts";
import type { Absent, Installation, Loader } from "../installation.ts";
import { byKind } from "../installation.ts";
import { manifestsOf } from "../manifest.ts";
import type { Build } from "./build.ts";
import { buildKustomization } from "./build.ts";
import { Inflated } from "./files.ts";
import type { Kustomization, Reference } from "./kustomization.ts";
import { isRemote, kustomizationsIn } from "./kustomization.ts";

const VERSION_IN_URL =
  /(?<=[?&](?:ref|version)=)[^&]*|(?<![a-zA-Z\d.])v?\d+\.\d+(?:\.\d+)?(?:-(?:alpha|beta|rc)[.\d]*\d)?|\b[\da-f]{40}\b/g;

function absentFrom({ references }: Kustomization, fetched?: ReadonlySet<string>): Absent[] {
  return references
    .filter(({ written, file }) => file === undefined && isRemote(written) && !fetched?.has(written))
    .map(({ written, entry }) => ({
      kind: "remote base",
      name: written.replace(/\?.*/, "").replace(VERSION_IN_URL, "*"),
      version: unique(written.match(VERSION_IN_URL) ?? []).join(" "),
      place: entry.place(),
    }));
}

/** The files that a build names, and that had no effect because a step was left out. */
function gapsOf({ leftOut, log }: Build, inputs: ReadonlySet<string>, references: readonly Reference[]): Gap[] {
  const [first] = leftOut;
  if (!first) return log.gaps;
  const unused = missingFrom(log.read, inputs).map((file): Gap => {
    const entry = references.find((reference) => reference.file === file)?.entry.place()();
    const cause =
      leftOut.find((error) => error.file === file || (error.file === entry?.file && error.line === entry.line)) ??
      first;
    return {
      error: new Unreadable(file, 1, `${cause.file} doesn't get to apply it: ${cause.message}`),
      hides: file,
      kinds: "any",
    };
  });
  return [...log.gaps, ...unused];
}

/** Scaffolds ship parts that don't build until they are wanted, and list them in a comment. */
function isCommentedOut(tree: Tree, root: string): boolean {
  return [...kustomizationsIn(tree).all.keys()].some((file) =>
    [...(readIfAble(tree, file) ?? "").matchAll(/^\s*#\s*-\s+(\S+)/gm)].some(
      ([, written = ""]) => resolveIn(folderOf(file), written) === folderOf(root),
    ),
  );
}

function loadKustomization(tree: Tree, root: string, supplies: Supplies, excuses?: Excuses): Installation {
  const { all, inputsOf, patchFiles } = kustomizationsIn(tree);
  const inputs = inputsOf(root);
  tree.preload([...inputs]);
  const parts = [...inputs].flatMap((file) => all.get(file) ?? []);
  const resourceFiles = new Set([...inputs].filter((file) => !isKustomization(file) && !patchFiles.has(file)));
  const outline = {
    kind: "kustomization",
    name: folderOf(root) || ".",
    file: root,
    upgradedBy: "kubectl",
    owner: undefined,
    isIllustration: isIllustration(root),
    notices: [],
    absent: parts.flatMap((part) => absentFrom(part)),
    settings: missingFrom(resourceFiles, inputs),
    despite: (some: Excuses) => loadKustomization(tree, root, supplies, some),
  } as const;
  const built = orUnreadable(() => buildKustomization(tree, root, excuses, supplies));
  if (built instanceof Unreadable)
    return {
      ...outline,
      objects: [],
      allOf: () => [],
      gaps: [{ error: built, kinds: "any", hides: undefined }],
      // Its resources are still compared, as they are.
      reads: (file) => inputs.has(file) && !resourceFiles.has(file),
    };
  const objects = manifestsOf(built.documents);
  const inFiles = manifestsOf(
    [...resourceFiles].flatMap((file) => readDocuments(tree, file).documents),
    { role: "optional" },
  );
  return {
    ...outline,
    objects,
    sourceCrds: inFiles.filter(({ kind }) => kind === CRD_KIND),
    allOf: byKind(objects),
    gaps: gapsOf(
      built,
      inputs,
      parts.flatMap(({ references }) => references),
    ),
    excused: built.log.excused,
    absent: parts.flatMap((part) => absentFrom(part, built.log.fetched)),
    skipped: built.leftOut
      .filter((fault) => !(fault instanceof Inflated))
      .map(({ file, message }) => ({ file, reason: message })),
    reads: (file) => inputs.has(file),
    isPartial: built.leftOut.length > 0,
  };
}

const loaded = perObject((supplies: Supplies) =>
  perTreePath((tree: Tree, root: string) => loadKustomization(tree, root, supplies)),
);

/** A kustomization that the base lacks may stop at a fault that the base had, or not be meant to build yet. */
function asNew(installation: Installation, tree: Tree, { base, supplies }: Change): Installation {
  const { file, message } = installation.gaps.find(({ hides }) => hides === undefined)?.error ?? {};
  if (file === undefined) return installation;
  if (isCommentedOut(tree, installation.file))
    return { ...installation, whyBlameless: `it is commented out, and ${message}` };
  const part = isKustomization(file) && base.id(file) ? loaded(supplies)(base, file) : undefined;
  return part?.gaps.some(({ error }) => error.message === message)
    ? { ...installation, whyBlameless: `as in the base, ${file} doesn't build: ${message}` }
    : installation;
}

export const kustomizationLoader: Loader = {
  homesOf(tree, files, { ships }) {
    const { roots, inputsOf } = kustomizationsIn(tree);
    return roots(ships).filter((root) => files.some((file) => inputsOf(root).has(file)));
  },
  load(tree, root, change) {
    const installation = tree.id(root) ? loaded(change.supplies)(tree, root) : undefined;
    return installation && !change.base.id(root) ? asNew(installation, tree, change) : installation;
  },
};
