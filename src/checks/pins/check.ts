import { USUAL_RELEASE } from "../../install/helm/context.ts";
import { CHART_FILE, chartPackage } from "../../install/helm/layout.ts";
import type { Manifest } from "../../install/manifest.ts";
import { titleOf } from "../../install/manifest.ts";
import { movedPins } from "../../install/pins/moves.ts";
import type { Pin } from "../../install/pins/pin.ts";
import { isEditedPair } from "../../install/upgrade.ts";
import type { Outcome, Skipped } from "../../model/comparison.ts";
import type { Touched } from "../check.ts";
import { defineCheck } from "../check.ts";
import { judgePin } from "./judge.ts";

/** Other ways to install a chart or an operator, which upgate doesn't follow. */
function unreadPins({ change, upgrades }: Touched): Skipped[] {
  const objects = upgrades.flatMap(({ pairs, added }) => [
    ...pairs.filter(isEditedPair).map(({ after }) => after),
    ...added,
  ]);
  const whatOf = ({ kind, apiVersion, value }: Manifest): string | undefined => {
    if (kind === "Subscription" && apiVersion.startsWith("operators.coreos.com/")) return "the operator";
    const isOfCharts =
      (kind === "ApplicationSet" && /"(chart|helm)":/.test(JSON.stringify(value))) ||
      (kind === "HelmChart" && apiVersion.startsWith("helm.cattle.io/"));
    return isOfCharts ? "the charts" : undefined;
  };
  const helmfiles = change.changed.filter(
    (file) => /(^|\/)helmfile(\.d\/|[^/]*\.(ya?ml|lock))/.test(file) && change.head.id(file),
  );
  return [
    ...objects.flatMap((object) =>
      whatOf(object)
        ? [{ file: object.file, reason: `upgate doesn't read ${whatOf(object)} that ${titleOf(object)} installs` }]
        : [],
    ),
    ...helmfiles.map((file) => ({ file, reason: "upgate doesn't read the charts that helmfile installs" })),
  ];
}

export const pins = defineCheck({
  kinds: [],
  *otherFiles(touched) {
    const { change, upgrades, inventory } = touched;
    if (change.focus) return;
    yield { skipped: unreadPins(touched) };
    const moves = movedPins(change, upgrades, inventory);
    // Asking for all the charts first lets them be downloaded together.
    const requests = moves
      .flatMap(({ before, after }) => [before?.chart, after.chart])
      .filter((chart) => typeof chart === "object" && "range" in chart);
    change.supplies.charts(requests, change.head);
    for (const move of moves) yield judgePin(move, touched);
  },
});

/** Two packaged charts, for the one user whose values and objects are given. */
export function judgeForOwner(touched: Touched): Outcome {
  const { head, values } = touched.change;
  const { name, place } = chartPackage(head, "");
  const pin: Pin = {
    tool: "Helm",
    subject: { kind: "release", name },
    key: name,
    document: { file: CHART_FILE, value: {}, place: () => place },
    chart: { folder: "", place },
    release: { name, namespace: USUAL_RELEASE.namespace },
    layers: values,
    chartValues: [],
    unknownValues: [],
    // Whoever gives their objects wants them tried on the new CRDs, however those get to the cluster.
    manner: {
      hasRelease: true,
      crds: touched.change.objects.length > 0 ? "upgraded" : "installed once",
      prunes: true,
      takesOwnership: false,
      skipsSchema: false,
      skipsHooks: false,
    },
    patches: [],
  };
  return judgePin({ before: pin, after: pin }, touched);
}
