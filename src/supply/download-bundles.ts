import { get, listAt } from "../data/json.ts";
import { LIMITS } from "../data/limits.ts";
import { parseImage } from "../kubernetes/pods.ts";
import { filesInArchive } from "../tree/archive.ts";
import { folderOf, inside, nameOf } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";
import { memoryTree } from "../tree/tree.ts";
import { Declined } from "./addresses.ts";
import type { Http } from "./http.ts";
import { openOciRepository } from "./registry.ts";

/** The manifests and the metadata of a bundle image. */
export async function downloadBundle(http: Http, image: string): Promise<Tree> {
  const { name, tag = "latest", digest } = parseImage(image);
  const repository = openOciRepository(http, name);
  const layers = listAt(await repository.manifest(digest ?? tag), "layers");
  if (
    layers.reduce<number>((size, layer) => size + Number(get(layer, "size")), 0) > LIMITS.fileBytes ||
    layers.length > LIMITS.imageLayers
  )
    throw new Declined(`it is past the limit of ${LIMITS.fileBytes / 2 ** 20} MiB or ${LIMITS.imageLayers} layers`);
  const files = new Map<string, Buffer>();
  for (const layer of layers) {
    const room = LIMITS.fileBytes - [...files.values()].reduce((size, { length }) => size + length, 0);
    for (const [path, content] of filesInArchive(await repository.blob(layer), Math.max(1, room))) {
      // A layer deletes an earlier one's file by a whiteout beside it.
      if (nameOf(path).startsWith(".wh.")) files.delete(inside(folderOf(path), nameOf(path).slice(".wh.".length)));
      else if (/^(manifests|metadata)\//.test(path)) files.set(path, content);
    }
  }
  return memoryTree(Object.fromEntries(files));
}
