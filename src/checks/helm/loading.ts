// What Helm refuses before it renders anything, and is only worth looking for in what a change touches.

import { Refused } from "../../data/errors.ts";
import { equal, get } from "../../data/json.ts";
import type { Chart } from "../../install/helm/chart.ts";
import { chartsIn } from "../../install/helm/chart.ts";
import type { Instance } from "../../install/helm/instances.ts";
import { instancesIn } from "../../install/helm/instances.ts";
import { isHelper } from "../../install/helm/layout.ts";
import { schemaDocumentOf, schemaFaultOf } from "../../install/helm/values-schema.ts";
import type { Change } from "../../model/change.ts";
import { inside, nameOf } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { readIfAble } from "../../tree/tree.ts";
import { topOf } from "../../yaml/document.ts";
import { defineCheck } from "../check.ts";
import { chartRefused } from "../rendering.ts";

const LARGEST_FILE = 5 * 2 ** 20;

function* schemaFaults(before: Chart | undefined, root: Instance): Iterable<Refused> {
  const former = before ? chartsIn(before).flatMap((chart) => schemaDocumentOf(chart) ?? []) : [];
  for (const { chart } of instancesIn(root)) {
    const schema = chart.archive ? undefined : schemaDocumentOf(chart);
    const old = former.find(({ file }) => file === schema?.file);
    const fault = schema && !equal(schema.value, old?.value) ? schemaFaultOf(schema) : undefined;
    if (fault && !(old && schemaFaultOf(old))) yield fault;
  }
}

function* largeFiles(chart: Chart, { base, head, changed, changedUnshipped }: Change): Iterable<Refused> {
  const own = new Set(chartsIn(chart).flatMap(({ folder, files }) => files.map((path) => inside(folder, path))));
  const isTooLarge = (tree: Tree, file: string): boolean =>
    (readIfAble(tree, file)?.length ?? 0) > LARGEST_FILE / 4 && (tree.bytes(file)?.length ?? 0) > LARGEST_FILE;
  for (const file of [...changed, ...changedUnshipped])
    if (own.has(file) && isTooLarge(head, file) && !isTooLarge(base, file))
      yield new Refused(file, 1, "the file is larger than the 5 MiB that Helm loads");
}

const isLibrary = ({ metadata }: Chart): boolean => get(metadata.value, "type") === "library";

function* becomesLibrary(before: Chart | undefined, after: Chart): Iterable<Refused> {
  const installed =
    before && !isLibrary(before) && before.files.some((path) => path.startsWith("templates/") && !isHelper(path));
  if (installed && isLibrary(after))
    yield new Refused(
      after.metadata.file,
      after.metadata.place("type")().line,
      "it becomes a library, which Helm doesn't install",
    );
}

export const loading = defineCheck({
  kinds: [],
  *lastly({ before, after }, { change, earlier }) {
    if (!after?.rendering || earlier.some(({ rule }) => rule === chartRefused)) return;
    const [old, { chart, root }] = [before?.rendering?.chart, after.rendering];
    for (const { file, line, message } of [
      ...schemaFaults(old, root),
      ...largeFiles(chart, change),
      ...becomesLibrary(old, chart),
    ])
      yield chartRefused.at(
        { subject: { name: after.name }, place: topOf(file, line) },
        { file: nameOf(file), reason: message },
        { values: {} },
      );
  },
});
