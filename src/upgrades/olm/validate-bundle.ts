import { gzipSync } from "node:zlib";
import { celGaps } from "../../checks/cel-versions.ts";
import { apiGaps, type ClusterClaim, configuredClaim } from "../../checks/served-apis.ts";
import { get, isObject, type Json, listAt, textAt, textsAt } from "../../data/json.ts";
import { isStrictVersion, parseLooseVersion } from "../../data/version.ts";
import { type Bundle, crdNamesIn, crdsOf, type Offering } from "../../install/bundle/bundle.ts";
import { filesIn } from "../../install/bundle/layout.ts";
import { manifestsOf, titleOf } from "../../install/manifest.ts";
import { kubernetesOfOpenShift } from "../../kubernetes/apis.ts";
import { versionNamed } from "../../kubernetes/crd.ts";
import type { Change } from "../../model/change.ts";
import { type Finding, newSince } from "../../model/finding.ts";
import { Undecided, withinBudget } from "../../schema/budget.ts";
import { dotted } from "../../schema/path.ts";
import { store } from "../../schema/store.ts";
import { validate } from "../../schema/validate.ts";
import { readIfAble } from "../../tree/tree.ts";
import type { Place } from "../../yaml/document.ts";
import { parseRange, RANGE_HELP } from "./range.ts";
import * as rules from "./rules.ts";

const LARGEST_BUNDLE = 2 ** 20;
const SUPPORTED_KINDS = new Set(
  `ClusterServiceVersion CustomResourceDefinition Secret ConfigMap Service ServiceAccount Role RoleBinding ClusterRole ClusterRoleBinding
  PrometheusRule ServiceMonitor PodMonitor PodDisruptionBudget PriorityClass VerticalPodAutoscaler NetworkPolicy
  ConsoleYAMLSample ConsoleQuickStart ConsoleCLIDownload ConsoleLink ConsolePlugin`.split(/\s+/),
);

type Complaint = readonly [place: Place, reason: string, fix?: string];

export function installModesOf({ csv }: Offering): string[] {
  return listAt(csv?.value, "spec", "installModes").flatMap((mode) =>
    get(mode, "supported") === true ? (textAt(mode, "type") ?? []) : [],
  );
}

/** `v4.6` is 4.6 and later, `=v4.6` only that, `v4.6-v4.8` a range. A list with commas means its lowest and later. */
export function openShiftClaim({ openShift }: Offering): ClusterClaim | undefined {
  const [, exactly, low, high] =
    /^(=?)v?4\.(\d+)(?:\s*-\s*v?4\.(\d+)|(?:\s*,\s*v?4\.\d+)*)$/.exec(openShift?.text.trim() ?? "") ?? [];
  const last = exactly ? low : high;
  return low === undefined
    ? undefined
    : {
        min: kubernetesOfOpenShift(Number(low)),
        max: last ? kubernetesOfOpenShift(Number(last)) : undefined,
        source: `the OpenShift range ${openShift?.text}`,
      };
}

function* webhookComplaints(bundle: Bundle): Iterable<Complaint> {
  const { csv } = bundle;
  const deployments = listAt(csv.value, "spec", "install", "spec", "deployments").map((deployment) =>
    textAt(deployment, "name"),
  );
  for (const [index, webhook] of listAt(csv.value, "spec", "webhookdefinitions").entries()) {
    const place = csv.place("spec", "webhookdefinitions", index);
    const deployment = textAt(webhook, "deploymentName");
    if (deployment && !deployments.includes(deployment))
      yield [place, `a webhook is served by the deployment ${deployment}, which the CSV lacks`];
    if (get(webhook, "type") !== "ConversionWebhook") continue;
    if (installModesOf(bundle).join() !== "AllNamespaces")
      yield [place, "a conversion webhook needs AllNamespaces as the only install mode", "Support only AllNamespaces."];
    for (const name of textsAt(webhook, "conversionCRDs"))
      if (!crdNamesIn(bundle.provides).includes(name))
        yield [place, `a webhook converts ${name}, which the CSV doesn't own`];
  }
}

function* complaints(bundle: Bundle): Iterable<Complaint> {
  const { csv, entry, version, tree, folder, openShift } = bundle;
  if (!isStrictVersion(version ?? "")) yield [bundle.place, `the version ${version} isn't SemVer`];
  if (entry.skipRange && !parseRange(entry.skipRange))
    yield [entry.place("skipRange"), `the skipRange ${entry.skipRange} doesn't parse`, RANGE_HELP];
  if ([entry.replaces, ...entry.skips].includes(entry.name))
    yield [entry.place("replaces"), `${entry.name} replaces or skips itself`, "Name the previous release instead."];
  if (installModesOf(bundle).length === 0) yield [csv.place("spec", "installModes"), "no install mode is supported"];
  const minimum = textAt(csv.value, "spec", "minKubeVersion");
  if (minimum && !parseLooseVersion(minimum))
    yield [csv.place("spec", "minKubeVersion"), `minKubeVersion ${minimum} isn't a version`];
  if (openShift && !openShiftClaim(bundle))
    yield [openShift.place, `${openShift.text} isn't an OpenShift range`, "Write v4.12, =v4.12 or v4.12-v4.16."];
  const crds = crdsOf(bundle);
  for (const [index, owned] of bundle.faults().length > 0
    ? []
    : listAt(csv.value, "spec", "customresourcedefinitions", "owned").entries()) {
    const [name, ownedVersion] = [textAt(owned, "name"), textAt(owned, "version")];
    if (crds.some((crd) => crd.name === name && versionNamed(crd, ownedVersion))) continue;
    yield [
      csv.place("spec", "customresourcedefinitions", "owned", index),
      `the CSV owns ${name} ${ownedVersion}, which isn't in the bundle`,
      "Add the CRD at that version, or stop listing it as owned.",
    ];
  }
  for (const document of manifestsOf(bundle.documents())) {
    if (!SUPPORTED_KINDS.has(document.kind))
      yield [
        document.place("kind"),
        `OLM doesn't install ${titleOf(document)}: bundles can't hold that kind`,
        "Have the operator create the object.",
      ];
  }
  yield* webhookComplaints(bundle);
  const text = filesIn(tree, folder.manifests)
    .map((file) => readIfAble(tree, file))
    .join("");
  if (text.length > LARGEST_BUNDLE && gzipSync(text).length > LARGEST_BUNDLE)
    yield [bundle.place, "it is larger than 1 MiB when compressed", "Shorten the CRDs' descriptions."];
}

function* exampleFaults(bundle: Bundle, packageName: string): Iterable<Finding> {
  const at = ["metadata", "annotations", "alm-examples"];
  const site = { subject: { name: packageName }, place: bundle.csv.place(...at) };
  let examples: Json;
  try {
    examples = JSON.parse(textAt(bundle.csv.value, ...at)?.trim() || "[]");
  } catch {
    yield rules.invalidBundle.at(site, "The bundle is refused: alm-examples isn't valid JSON.");
    return;
  }
  for (const example of listAt(examples).filter(isObject)) {
    const crd = crdsOf(bundle).find(
      ({ group, kind }) => kind === example.kind && textAt(example, "apiVersion")?.startsWith(`${group}/`),
    );
    const version = crd && versionNamed(crd, textAt(example, "apiVersion")?.split("/")[1]);
    const schema = version?.served ? version.schema() : undefined;
    const refusals = schema
      ? withinBudget(() => validate(schema, store(schema, { ...example, metadata: { name: "example" } })))
      : [];
    const [refusal] = refusals instanceof Undecided ? [] : refusals;
    const reason =
      crd && !schema ? `${example.apiVersion} isn't served` : refusal && `${dotted(refusal.path)} ${refusal.reason}`;
    const words = (text: string): string =>
      `The ${example.kind} in alm-examples is refused by the bundle's CRD: ${text}.`;
    if (reason)
      yield rules.exampleRefused.at(site, words(reason), {
        knownAs: refusal?.knownAs && words(`${dotted(refusal.path)} ${refusal.knownAs}`),
      });
  }
}

export function* bundleFaults(bundle: Bundle): Iterable<Finding> {
  const packageName = bundle.packageName.text;
  for (const [place, reason, fix] of complaints(bundle))
    yield rules.invalidBundle.at({ subject: { name: packageName }, place }, `The bundle is refused: ${reason}.`, {
      fix,
    });
  yield* exampleFaults(bundle, packageName);
}

/** Faults of a bundle that `known`, the bundle that it was, didn't have. */
export function newBundleFaults(
  { clusters }: Change,
  bundle: Bundle,
  known: Bundle | undefined,
  predecessor = known,
): Finding[] {
  const claim = openShiftClaim(bundle) ?? configuredClaim(clusters.head);
  // A new version answers for its own claim; with no claim, only APIs that its predecessor didn't use are news.
  const before = claim ? known : predecessor;
  const old = {
    documents: manifestsOf(before?.documents() ?? []),
    claim: before && (openShiftClaim(before) ?? configuredClaim(clusters.base)),
  };
  const now = { documents: manifestsOf(bundle.documents()), claim };
  const gaps = [...apiGaps(old, now), ...celGaps(old, now)];
  const inherited = known
    ? bundleFaults(known)
    : predecessor
      ? exampleFaults(predecessor, bundle.packageName.text)
      : [];
  return [...newSince(inherited, bundleFaults(bundle)), ...gaps];
}
