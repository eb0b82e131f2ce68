import { perObject, remember } from "../data/cache.ts";
import type { Json } from "../data/json.ts";
import { listAt, textAt } from "../data/json.ts";
import { chartInArchive } from "../install/helm/archive.ts";
import { CHART_FILE, chartPackage } from "../install/helm/layout.ts";
import { parseImage } from "../kubernetes/pods.ts";
import type { ChartRequest, SuppliedChart } from "../model/supplies.ts";
import { folderOf, nameOf } from "../tree/paths.ts";
import { decode } from "../tree/tree.ts";
import { parseDocuments } from "../yaml/document.ts";
import { Declined, urlOf } from "./addresses.ts";
import { bestVersion } from "./at-hand.ts";
import { byDigest, byLastingName } from "./cache.ts";
import { repositoryAuthorization } from "./credentials.ts";
import type { Http } from "./http.ts";
import { contentOfAnswer } from "./http.ts";
import { openOciRepository } from "./registry.ts";

const CHART_LAYERS = ["application/vnd.cncf.helm.chart.content.v1.tar+gzip", "application/tar+gzip"];

function noVersion({ name, exact, range }: ChartRequest): never {
  throw new Declined(`its repository has no version ${exact ?? range} of ${name}`);
}

async function fromRegistry(http: Http, request: ChartRequest): Promise<Buffer> {
  const repository = openOciRepository(http, `${request.repository.replace(/^oci:\/\/|\/+$/g, "")}/${request.name}`);
  const listed = async (): Promise<string | undefined> =>
    bestVersion(
      (await repository.tags()).map((tag) => tag.replace("_", "+")),
      request,
    );
  const version = request.digest ?? request.exact ?? (await listed()) ?? noVersion(request);
  const layers = listAt(await repository.manifest(version.replace("+", "_")), "layers");
  return repository.blob(layers.find((layer) => CHART_LAYERS.includes(textAt(layer, "mediaType") ?? "")) ?? layers[0]);
}

const indexesOf = perObject((_http: Http) => new Map<string, Promise<Json>>());

async function fromRepository(http: Http, request: ChartRequest): Promise<Buffer> {
  const root = urlOf(request.repository);
  root.pathname = root.pathname.replace(/\/*$/, "/");
  const download = async (path: string, isFollowed: boolean): Promise<Buffer> => {
    const url = urlOf(path, root);
    if (url.origin === root.origin) url.search ||= root.search;
    const authorization = url.origin === root.origin ? repositoryAuthorization(root) : undefined;
    return contentOfAnswer(await http.get(url, { authorization, isFollowed }), url);
  };
  const index = await remember(indexesOf(http), root.href, async () => {
    const { documents, faults } = parseDocuments("index.yaml", decode(await download("index.yaml", false)), {
      asTyped: true,
    });
    if (faults[0]) throw new Declined(`its repository's index is ${faults[0].error.message}`);
    return documents[0]?.value ?? null;
  });
  const entries = listAt(index, "entries", request.name);
  const version =
    bestVersion(
      entries.flatMap((entry) => textAt(entry, "version") ?? []),
      request,
    ) ?? noVersion(request);
  const entry = entries.find((one) => textAt(one, "version") === version);
  const [address = "", digest] = [textAt(entry, "urls", 0), textAt(entry, "digest")];
  if (address.startsWith("oci://")) {
    const { name, tag } = parseImage(address.slice("oci://".length));
    return fromRegistry(followingFrom(http), {
      ...request,
      repository: folderOf(name),
      name: nameOf(name),
      exact: tag ?? version,
    });
  }
  const archive = (): Promise<Buffer> => download(address, true);
  return digest
    ? byDigest(`sha256:${digest.replace(/^\w+:/, "")}`, archive)
    : byLastingName(`${root.href} ${request.name} ${version} ${textAt(entry, "created")}`, archive);
}

/** A registry that an index leads to is asked as any host is that a server names: with no credentials. */
const followingFrom = (http: Http): Http => ({
  ...http,
  get: (url, ask) =>
    http.get(url, {
      ...ask,
      isFollowed: true,
      authorization: ask?.authorization?.startsWith("Bearer") ? ask.authorization : undefined,
    }),
});

export async function downloadChart(http: Http, request: ChartRequest): Promise<SuppliedChart> {
  const { repository } = request;
  if (/^(@|alias:)/.test(repository)) throw new Declined(`only a user's own Helm settings say where ${repository} is`);
  const tree = chartInArchive(await (repository.startsWith("oci://") ? fromRegistry : fromRepository)(http, request));
  if (!tree.id(CHART_FILE)) throw new Declined("the archive has no Chart.yaml");
  return { tree, folder: "", version: chartPackage(tree, "").version ?? "", origin: repository };
}
