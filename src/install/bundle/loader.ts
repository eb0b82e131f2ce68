import { Unreadable } from "../../data/errors.ts";
import { folderOf, isDataFile } from "../../tree/paths.ts";
import { byKind, type Installation, type Loader } from "../installation.ts";
import { type Manifest, manifestsOf } from "../manifest.ts";
import { lazilyByKind, readSelected } from "../plain/files.ts";
import { type BundleContents, crdNamesIn, packageOf, readBundle } from "./bundle.ts";
import { derivedFrom } from "./derived.ts";
import { bundleFolderOf, filesIn } from "./layout.ts";

/** A published version, from a folder or a catalog, with all that is known of its manifests. */
export function bundleInstallation(
  name: string,
  contents: BundleContents,
  own = manifestsOf(contents.documents()),
): Installation {
  const isShipped = ({ kind, name: account }: Manifest): boolean =>
    kind === "ServiceAccount" && own.some((object) => object.kind === kind && object.name === account);
  const objects = [...own, ...(contents.csv ? derivedFrom(contents.csv) : []).filter((made) => !isShipped(made))];
  return {
    kind: "bundle",
    name,
    file: contents.csv?.file ?? "",
    upgradedBy: "olm",
    owner: undefined,
    isIllustration: false,
    objects,
    allOf: byKind(objects),
    gaps: [],
    notices: [],
    reads: () => false,
    settings: [],
    requiredCrds: crdNamesIn(contents.requires),
  };
}

/** The one bundle of a source repository, which is rewritten for each release. */
export const bundleLoader: Loader = {
  homesOf: (tree, files, { ships }) =>
    files.filter(ships).flatMap((file) => {
      const folder = bundleFolderOf(tree, file);
      return folder && !folder.isPublished ? [folder.csvFile] : [];
    }),

  load(tree, csvFile, change, selection) {
    const folder = bundleFolderOf(tree, csvFile);
    const bundle = folder && !folder.isPublished ? readBundle(tree, folder.root) : undefined;
    if (!bundle || bundle instanceof Unreadable) return undefined;
    const { manifests } = bundle.folder;
    const reads = (file: string): boolean => folderOf(file) === manifests;
    const { objects, gaps } = readSelected(
      tree,
      selection.files.filter((file) => reads(file) && isDataFile(file)),
      change,
      selection,
    );
    const installation = bundleInstallation(bundle.packageName.text, bundle, objects);
    const inFiles = lazilyByKind(tree, () => filesIn(tree, manifests));
    const allOf = (kind: string): Manifest[] => [
      ...inFiles(kind),
      ...installation.allOf(kind).filter(({ isDerived }) => isDerived),
    ];
    return { ...installation, owner: packageOf(bundle), allOf, gaps, reads };
  },
};
