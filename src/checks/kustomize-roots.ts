import { isBundleInput } from "../data/conventions.ts";
import type { Reference } from "../install/kustomize/kustomization.ts";
import { kustomizationsIn } from "../install/kustomize/kustomization.ts";
import { defineRule } from "../model/finding.ts";
import { folderOf, isKustomization, isUnder } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";
import { defineCheck } from "./check.ts";
import { filesExample } from "./examples.ts";
import { rendering } from "./rendering.ts";

export const fileOutsideRoot = defineRule({
  id: "kustomize/file-outside-root",
  level: "warning",
  title: "A kustomization starts to read a file above its folder",
  absolute: true,
  why: "kubectl apply -k refuses it, and so does kustomize without --load-restrictor LoadRestrictionsNone. Flux takes it.",
  fix: "Give the other folder a kustomization of its own, and list that folder.",
  example: filesExample(
    "app/kustomization.yaml: {resources: [a.yaml]}, app/a.yaml: {$deployment: {}}",
    "app/kustomization.yaml: {resources: [a.yaml, ../b.yaml]}, b.yaml: {$service: {}}",
  ),
  nearMiss: ["../b.yaml]}, b.yaml", "b.yaml]}, app/b.yaml"],
  task: "check-reliance",
  words: ({ written }: { written: string }, at) =>
    `${at.name} now reads ${written}, which lies outside its folder, so kubectl apply -k refuses it.`,
});

/** All that the kustomizations of one build name, each with the file that names it. */
function referencesOf(tree: Tree, root: string): (Reference & { readonly owner: string })[] {
  const { all, inputsOf } = kustomizationsIn(tree);
  return [...inputsOf(root)].flatMap((owner) => (all.get(owner)?.references ?? []).map((one) => ({ ...one, owner })));
}

function outsideReferences(tree: Tree, root: string): Reference[] {
  return referencesOf(tree, root).filter(
    ({ file, owner }) => file !== undefined && !isKustomization(file) && !isUnder(folderOf(owner), file),
  );
}

/** Nobody applies it, but no bundle can be made unless it builds. A file that it lacks may be generated first. */
export const bundleInput = defineCheck({
  kinds: [],
  *lastly(upgrade, { change: { head } }) {
    const { after } = upgrade;
    if (!after || !isBundleInput(after.file)) return;
    if (referencesOf(head, after.file).every(({ file }) => file !== undefined))
      yield* rendering.upgrade?.(upgrade) ?? [];
  },
});

export const kustomizeRoots = defineCheck({
  kinds: [],
  *lastly({ before, after }, { change: { base, head } }) {
    const [reference] = after?.kind === "kustomization" ? outsideReferences(head, after.file) : [];
    // A project that builds one such kustomization knows how to.
    if (
      !reference ||
      !before ||
      [...kustomizationsIn(base).all.keys()].some((file) => outsideReferences(base, file).length > 0)
    )
      return;
    yield fileOutsideRoot.at(
      { subject: { name: before.name }, place: reference.entry.place() },
      { written: reference.written },
    );
  },
});
