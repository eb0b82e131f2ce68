import { perObject, perRun, remember } from "../../data/cache.ts";
import { compareText } from "../../data/collections.ts";
import type { JsonObject } from "../../data/json.ts";
import { get, leavesOf } from "../../data/json.ts";
import type { Cluster, HelmRelease } from "./context.ts";
import { APIS_INPUT, apisOn, CLUSTER_INPUT, IS_INSTALL_INPUTS, RELEASE_INPUTS, VALUES } from "./context.ts";
import type { GivenInput } from "./template/memory.ts";
import { givenInput } from "./template/memory.ts";
import type { InputPath } from "./template/trace.ts";
import { inputPath } from "./template/trace.ts";

// All that a rendering is given, as the inputs that a template may read. Runs that saw the same inputs are the same.

const numbers = perRun(() => ({ next: 0 }));
const numberOfObject = perObject((_object: object) => numbers().next++);

const knownApis = perRun(() => new Map<string, string>());

/** The same for clusters that serve the same. */
export const servedBy = perObject((cluster: Cluster) =>
  remember(knownApis(), `${cluster.minor} ${apisOn(cluster)}`, () => `${numberOfObject(cluster)}`),
);

export function givenInputsOf(
  values: JsonObject,
  cluster: Cluster,
  release: HelmRelease,
  foreign: ReadonlySet<string>,
): GivenInput[] {
  const ofValues = leavesOf(values).map((keys) =>
    givenInput(inputPath(VALUES, ...keys), JSON.stringify(get(values, ...keys))),
  );
  const [name, namespace] = RELEASE_INPUTS as [InputPath, InputPath];
  return [
    ...ofValues.sort((a, b) => compareText(a.path, b.path)),
    givenInput(name, release.name),
    givenInput(namespace, release.namespace),
    ...(cluster.installed ? IS_INSTALL_INPUTS : []).map((path) => givenInput(path, "upgrade")),
    givenInput(APIS_INPUT, servedBy(cluster)),
    givenInput(CLUSTER_INPUT, `${numberOfObject(cluster)} ${release.name} ${release.namespace} ${[...foreign]}`),
  ];
}
