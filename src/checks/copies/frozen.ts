// Some projects keep the last release's manifests in one folder and work on the next release's in another.

import { pathOnceReleased } from "../../data/conventions.ts";
import type { Installation } from "../../install/installation.ts";
import type { Change } from "../../model/change.ts";
import { folderOf, inside, relativeTo } from "../../tree/paths.ts";
import { readIfAble, type Tree } from "../../tree/tree.ts";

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

/** Whether a copy is the last release's, and meant to stay so. `live` are the copies that the change updated. */
export function isFrozen(change: Change, copy: InstalledFile, live: readonly InstalledFile[]): boolean {
  const release = change.lastRelease();
  if (!release || readIfAble(release, copy.file) !== readIfAble(change.head, copy.file)) return false;
  const isMirroredBy = ({ file }: InstalledFile): boolean => file !== copy.file && pathOnceReleased(file) === copy.file;
  return live.some((other) => isMirroredBy(other) || hasFallenBehind(change, release, copy, other));
}
