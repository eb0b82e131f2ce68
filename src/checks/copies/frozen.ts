// Some projects keep the last release's manifests in one folder and work on the next release's in another.

import { pathOnceReleased } from "../../data/conventions.ts";
import { textAt } from "../../data/json.ts";
import type { Installation } from "../../install/installation.ts";
import { manifestsOf } from "../../install/manifest.ts";
import { isCrd } from "../../kubernetes/crd.ts";
import { containersOf, POD_OWNERS, parseImage, podTemplateOf } from "../../kubernetes/pods.ts";
import type { Change } from "../../model/change.ts";
import { folderOf, inside, relativeTo } from "../../tree/paths.ts";
import { readIfAble, type Tree } from "../../tree/tree.ts";
import { readDocuments } from "../../yaml/document.ts";

/** A file, and the installation that reads it. */
type InstalledFile = { readonly file: string; readonly installation: Installation };

/** The folder of an installation, or the one that its plain files lie in. */
const folderOfCopy = ({ installation, file }: InstalledFile): string =>
  folderOf(installation.kind === "manifests" ? file : installation.file);

/** Some file was the same in both folders at the release, and earlier changes have since moved on in the live one alone. */
function hasFallenBehind({ base }: Change, release: Tree, copy: InstalledFile, live: InstalledFile): boolean {
  const [own, theirs] = [folderOfCopy(copy), folderOfCopy(live)];
  return base.under(own).some((path) => {
    const twin = inside(theirs, relativeTo(own, path));
    const released = release.id(path);
    return (
      released !== undefined &&
      released === base.id(path) &&
      released === release.id(twin) &&
      released !== (base.id(twin) ?? released)
    );
  });
}

/** A generated file that installs all of a release, its image too, is right until the next release writes it anew. */
function installsRelease(tree: Tree, file: string, version: string): boolean {
  const objects = manifestsOf(readDocuments(tree, file).documents);
  const tags = objects
    .filter(({ kind }) => POD_OWNERS.includes(kind))
    .flatMap((workload) => containersOf(podTemplateOf(workload)))
    .map(({ value }) => parseImage(textAt(value, "image") ?? "").tag);
  return objects.some(({ value }) => isCrd(value)) && (tags.includes(version) || tags.includes(`v${version}`));
}

/** One package lies in two folders, such as `stable` and `next`. */
function isReleasedTwin({ installation: { owner } }: InstalledFile, live: InstalledFile, version: string): boolean {
  const twin = live.installation.owner;
  return (
    owner?.version === version && twin?.kind === owner.kind && twin.name === owner.name && twin.version !== version
  );
}

/** Whether a copy is the last release's, and meant to stay so. `live` are the copies that the change updated. */
export function isFrozen(change: Change, copy: InstalledFile, live: readonly InstalledFile[]): boolean {
  const release = change.lastRelease();
  if (!release || readIfAble(release.tree, copy.file) !== readIfAble(change.head, copy.file)) return false;
  if (copy.installation.kind !== "chart" && installsRelease(change.head, copy.file, release.version)) return true;
  const isMirroredBy = ({ file }: InstalledFile): boolean => file !== copy.file && pathOnceReleased(file) === copy.file;
  return live.some(
    (other) =>
      isMirroredBy(other) ||
      isReleasedTwin(copy, other, release.version) ||
      hasFallenBehind(change, release.tree, copy, other),
  );
}
