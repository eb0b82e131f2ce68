// A generator writes a CRD for each Go type, also for one that the project doesn't ship yet.

import { isGeneratorOutput } from "../../data/conventions.ts";
import { isInPublishedBundle } from "../../install/bundle/layout.ts";
import { mayHold } from "../../install/gap.ts";
import { CRD_KIND, mentionsCrd } from "../../kubernetes/crd.ts";
import type { Touched } from "../check.ts";
import type { Copy } from "./copies.ts";

/** Whether the base's charts, bundles and kustomizations all leave a CRD out, while they ship others of its group. */
export function isDraftCrd({ change, inventory }: Touched, copies: readonly Copy[]): boolean {
  const [source] = copies;
  if (
    !source ||
    !copies.every(({ installation, file }) => installation.kind === "manifests" && isGeneratorOutput(file))
  )
    return false;
  const { base, isManifest } = change;
  const isOfGroup = (text: string): boolean => mentionsCrd(text) && text.includes(source.crd.group);
  const files = base.search(
    base.paths().filter((path) => isManifest(path) && !isInPublishedBundle(base, path)),
    isOfGroup,
  );
  const packaged = inventory
    .load({ files, isWanted: () => false })
    .before.filter(({ kind, isIllustration }) => kind !== "manifests" && !isIllustration);
  const shipped = packaged.flatMap((installation) => [
    ...installation.allOf(CRD_KIND),
    ...(installation.sourceCrds ?? []),
  ]);
  const isInDoubt = packaged.some(({ gaps }) => gaps.some((gap) => mayHold(gap, CRD_KIND)));
  return shipped.length > 0 && !isInDoubt && !shipped.some(({ name }) => name === source.crd.name);
}
