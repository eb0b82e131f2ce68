import { perTreePath } from "../../data/cache.ts";
import { orUnreadable, Unreadable } from "../../data/errors.ts";
import { kindsNamedIn } from "../../kubernetes/kinds.ts";
import { folderOf } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { readDocuments } from "../../yaml/document.ts";
import { byKind, type Gap, type Installation, isIllustration, type Loader } from "../installation.ts";
import { manifestsOf } from "../manifest.ts";
import { buildKustomization } from "./build.ts";
import { isKustomization, kustomizationsIn } from "./kustomization.ts";

const loadKustomization = perTreePath((tree: Tree, root: string): Installation => {
  const kustomizations = kustomizationsIn(tree);
  const inputs = kustomizations.inputsOf(root);
  const files = [...inputs].filter((file) => !isKustomization(file) && !kustomizations.patchFiles.has(file));
  tree.preload(files);
  const built = orUnreadable(() => buildKustomization(tree, root, (file) => readDocuments(tree, file).documents));
  const isBuilt = !(built instanceof Unreadable);
  const objects = isBuilt ? manifestsOf(built.documents) : [];
  const remotes = isBuilt ? built.remotes : [];
  const inFiles = files
    .flatMap((file) => readDocuments(tree, file).faults)
    .map(
      ({ error, text }): Gap => ({ error, kinds: text === undefined ? "any" : kindsNamedIn(text), hides: error.file }),
    );
  return {
    kind: "kustomization",
    name: folderOf(root) || ".",
    file: root,
    upgradedBy: "kubectl",
    owner: undefined,
    isIllustration: isIllustration(root),
    objects,
    allOf: byKind(objects),
    gaps: isBuilt ? inFiles : [{ error: built, kinds: "any", hides: undefined }],
    notices: remotes.map((remote) => `${root} builds on ${remote}, which is remote and wasn't fetched.`),
    reads: (file) => isBuilt && inputs.has(file),
    settings: [...inputs].filter(isKustomization),
    fetchesCrds: remotes.some((remote) => /crd/i.test(remote)),
  };
});

export const kustomizationLoader: Loader = {
  homesOf(tree, files, { ships }) {
    const kustomizations = kustomizationsIn(tree);
    return kustomizations.roots(ships).filter((root) => files.some((file) => kustomizations.inputsOf(root).has(file)));
  },
  load: (tree, root) => (tree.id(root) ? loadKustomization(tree, root) : undefined),
};
