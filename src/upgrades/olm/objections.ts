// What catalogs and bundles are refused for alike.

import { isFilledInLater } from "../../data/conventions.ts";
import { textAt } from "../../data/json.ts";
import { isStrictVersion } from "../../data/version.ts";
import { shown } from "../../data/words.ts";
import { isImageReference } from "../../kubernetes/images.ts";
import type { Document } from "../../yaml/document.ts";
import type { GraphNode } from "../graph/model.ts";
import type { PlacedObjection } from "../objection.ts";

const LONGEST_RELEASE = 20;

export function* imageObjections(owner: string, image: Document): Iterable<PlacedObjection> {
  const text = textAt(image.value);
  if (text && !isImageReference(text) && !isFilledInLater(text))
    yield [
      image.place(),
      `the image ${shown(text)} of ${owner} isn't an image reference`,
      "Write it as HOST/PATH:TAG or HOST/PATH@sha256:DIGEST, with the path in lower case.",
    ];
}

/** A rebuild of a version is numbered by its `release`, and has a name that says so. */
export function* releaseObjections(
  packageName: string,
  { name, version = "", release, place }: GraphNode,
): Iterable<PlacedObjection> {
  if (release === undefined) return;
  const expected = `${packageName}-v${version}-${release}`;
  if (release.length > LONGEST_RELEASE || release.includes("+") || !isStrictVersion(`0.0.0-${release}`))
    yield [
      place,
      `the release ${release} of ${name} isn't at most ${LONGEST_RELEASE} characters in the form of a SemVer prerelease`,
    ];
  else if (version.includes("+")) yield [place, `${name} has both a release and build metadata in its version`];
  else if (name !== expected) yield [place, `${name} has a release, so its name must be ${expected}`];
}
