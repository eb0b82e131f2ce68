import { perTreePath } from "../../data/cache.ts";
import { orUnreadable, Unreadable } from "../../data/errors.ts";
import { CRD_KIND } from "../../kubernetes/crd.ts";
import { folderOf } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { readDocuments } from "../../yaml/document.ts";
import { byKind, type Installation, isIllustration, type Loader } from "../installation.ts";
import { manifestsOf } from "../manifest.ts";
import { buildKustomization } from "./build.ts";
import { isKustomization, kustomizationsIn } from "./kustomization.ts";

const loadKustomization = perTreePath((tree: Tree, root: string): Installation => {
  const { inputsOf, patchFiles } = kustomizationsIn(tree);
  const inputs = inputsOf(root);
  tree.preload([...inputs]);
  const built = orUnreadable(() => buildKustomization(tree, root));
  const isBuilt = !(built instanceof Unreadable);
  const objects = isBuilt ? manifestsOf(built.documents) : [];
  const leftOut = isBuilt ? built.leftOut : [];
  const resourceFiles = [...inputs].filter((file) => !isKustomization(file) && !patchFiles.has(file));
  const inFiles = manifestsOf(
    resourceFiles.flatMap((file) => readDocuments(tree, file).documents),
    { role: "optional" },
  );
  return {
    kind: "kustomization",
    name: folderOf(root) || ".",
    file: root,
    upgradedBy: "kubectl",
    owner: undefined,
    isIllustration: isIllustration(root),
    objects,
    sourceCrds: isBuilt ? inFiles.filter(({ kind }) => kind === CRD_KIND) : [],
    allOf: byKind(objects),
    gaps: isBuilt ? [] : [{ error: built, kinds: "any", hides: undefined }],
    notices: leftOut.map(({ file, message }) => `${file} is only partly checked: ${message}.`),
    skipped: leftOut.map(({ file, message }) => ({ file, reason: message })),
    // If it doesn't build, its files are still compared as they are.
    reads: (file) => inputs.has(file) && (isBuilt || !resourceFiles.includes(file)),
    settings: [...inputs].filter((file) => isKustomization(file) || patchFiles.has(file)),
    isPartial: leftOut.length > 0,
  };
});

export const kustomizationLoader: Loader = {
  homesOf(tree, files, { ships }) {
    const { roots, inputsOf } = kustomizationsIn(tree);
    return roots(ships).filter((root) => files.some((file) => inputsOf(root).has(file)));
  },
  load: (tree, root) => (tree.id(root) ? loadKustomization(tree, root) : undefined),
};
