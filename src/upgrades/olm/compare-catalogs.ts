import { unique } from "../../data/collections.ts";
import { counted } from "../../data/words.ts";
import type { Change } from "../../model/change.ts";
import { type Outcome, uncheckedFrom } from "../../model/comparison.ts";
import { folderOf, isUnder, nameOf } from "../../tree/paths.ts";
import { readIfAble } from "../../tree/tree.ts";
import { changedChunks } from "../../yaml/split.ts";
import { HOLDS_BLOBS } from "./blob-fields.ts";
import { type CatalogPackage, isStillGenerated, leadsIn, packagesFor, siblingOf } from "./catalogs.ts";
import { refusal } from "./package-graph.ts";
import { compareCatalogPackages } from "./published.ts";
import { schemaInAnyCase } from "./templates.ts";

const COMMIT_RENDERED = "Commit the catalog that opm renders from it, or list it under exclude in .upgate.yaml.";

export function* compareCatalogs(change: Change): Iterable<Outcome> {
  const { base, head, changed } = change;
  const ignoreFolders = changed.filter((path) => nameOf(path) === ".indexignore").map(folderOf);
  const candidates = unique([...changed, ...ignoreFolders.flatMap((folder) => head.under(folder))]).filter(
    change.isManifest,
  );
  const files = unique([base, head].flatMap((tree) => tree.search(candidates, (text) => HOLDS_BLOBS.test(text))));
  const differing = new Map(
    files.map((file) => [file, changedChunks(file, readIfAble(base, file), readIfAble(head, file))]),
  );
  const differs = (file: string, text: string): boolean =>
    ignoreFolders.length > 0 || differing.get(file)?.has(text) === true;
  const [old, now] = [leadsIn(base, files, differs), leadsIn(head, files, differs)];
  const leads = [...now.leads, ...old.leads];
  const broken = now.faults.flatMap(({ error, text }) => (text === undefined ? [] : [{ error, text }]));
  const findings = broken.map(({ error }) =>
    refusal(error.file, () => error, `A blob of the catalog is ${error.message}`),
  );
  yield {
    findings,
    skipped: now.unknown.map((document) => ({
      file: document.file,
      reason: `upgate doesn't know the schema ${schemaInAnyCase(document)}, and left what has it unread`,
    })),
    unchecked: now.faults.filter(({ text }) => text === undefined).map(({ error }) => uncheckedFrom(error)),
  };

  // With a blob unreadable, the rest of its package would look broken too.
  const isObscured = ({ home, packageName }: CatalogPackage): boolean =>
    broken.some(
      ({ error, text }) =>
        (error.file === home || isUnder(home, error.file)) && (text.includes(packageName) || !/package/.test(text)),
    );
  const before = new Set([...old.packages, ...packagesFor(base, leads)]);
  const after = [...now.packages, ...packagesFor(head, leads)];
  for (const current of after) {
    const namesakes = [...before].filter(({ packageName }) => packageName === current.packageName);
    const previous =
      namesakes.find(({ home }) => home === current.home) ??
      namesakes.find(
        ({ home, graph }) =>
          // A catalog for all OpenShift versions may become that of one.
          [current.graph.name, current.packageName].includes(graph.name) &&
          !after.some((other) => other.home === home && other.packageName === current.packageName),
      );
    if (previous) before.delete(previous);
    const hidden = current.hidden.filter(
      ({ image }) => current.isPartial || !previous?.hidden.some((known) => known.image === image),
    );
    const reason = `${counted(hidden.length, "bundle is", "bundles are")} named only by digest, and no rendered catalog gives the version`;
    if (hidden[0] && current.isPartial)
      yield { unchecked: [{ file: current.home, line: hidden[0].place().line, reason, fix: COMMIT_RENDERED }] };
    else if (hidden[0])
      yield { notices: [`In ${current.home}, ${reason}. The channels were checked; these images were not.`] };
    const isFragment = previous ? current.lacksBundles && previous.lacksBundles : current.isFragment;
    if (isFragment)
      yield {
        skipped: [
          {
            file: current.graph.place().file,
            reason: `it has channels of ${current.packageName} and no bundle, so a build has yet to make it a catalog`,
          },
        ],
      };
    if (current.isPartial || isFragment || isObscured(current)) continue;
    const sibling = previous ? undefined : siblingOf(base, current);
    yield compareCatalogPackages(change, previous?.isPartial ? undefined : previous, current, sibling);
  }
  for (const previous of before) {
    // A template that is dropped, or a catalog that is now generated from one, removes nothing by itself.
    const isTemplate = old.packages.includes(previous);
    const remains = isTemplate ? after.length + now.unknown.length > 0 : isStillGenerated(head, previous);
    if (!isObscured(previous) && !previous.lacksBundles && !remains)
      yield compareCatalogPackages(change, previous, undefined);
  }
}
