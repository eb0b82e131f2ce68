// The three requests of the OCI distribution protocol that a pull takes.

import type { Json } from "../data/json.ts";
import { get, listAt, textAt, textsAt } from "../data/json.ts";
import { LIMITS } from "../data/limits.ts";
import { clipped } from "../data/words.ts";
import { Declined, isLoopback, urlOf } from "./addresses.ts";
import { byDigest } from "./cache.ts";
import { registryAuthorization } from "./credentials.ts";
import type { Http, HttpAnswer } from "./http.ts";
import { contentOfAnswer } from "./http.ts";

const MANIFEST_TYPES = [
  "application/vnd.oci.image.manifest.v1+json",
  "application/vnd.oci.image.index.v1+json",
  "application/vnd.docker.distribution.manifest.v2+json",
  "application/vnd.docker.distribution.manifest.list.v2+json",
].join(", ");

const MOST_PAGES = 100;

export const DOCKER_HUB = "registry-1.docker.io";

/** The host that serves a repository, and its path there. */
export function splitRepository(repository: string): { readonly host: string; readonly path: string } {
  const [first = "", ...rest] = repository.split("/");
  const hasHost = rest.length > 0 && (/[.:]/.test(first) || first === "localhost");
  const [host, path] = hasHost ? [first.toLowerCase().replace(/:443$/, ""), rest.join("/")] : ["docker.io", repository];
  return /^(index\.)?docker\.io$/.test(host)
    ? { host: DOCKER_HUB, path: path.includes("/") ? path : `library/${path}` }
    : { host, path };
}

export interface OciRepository {
  /** Of an index, the manifest for linux/amd64. */
  manifest(reference: string): Promise<Json>;
  blob(descriptor: Json | undefined): Promise<Buffer>;
  tags(): Promise<string[]>;
}

function jsonIn(bytes: Buffer): Json {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    throw new Declined("the registry's answer isn't JSON");
  }
}

export function openOciRepository(http: Http, repository: string): OciRepository {
  const { host, path } = splitRepository(repository);
  if (!/^[\w][\w.-]*(\/[\w][\w.-]*)*$/.test(path)) throw new Declined(`${clipped(repository, 200)} is no repository`);
  const secure = urlOf(`https://${host}/v2/${path}/`);
  let root = isLoopback(secure) ? urlOf(`http://${host}/v2/${path}/`) : secure;
  let authorization: string | undefined;

  async function answerChallenge(challenge: string): Promise<string | undefined> {
    const own = registryAuthorization(host);
    if (!/^bearer /i.test(challenge)) return own;
    const parameter = (name: string): string | undefined => new RegExp(`${name}="([^"]*)"`).exec(challenge)?.[1];
    const realm = urlOf(parameter("realm") ?? "", root);
    realm.searchParams.set("scope", `repository:${path}:pull`);
    realm.searchParams.set("service", parameter("service") ?? host);
    const answer = await http.get(realm, {
      isFollowed: true,
      authorization: realm.origin === root.origin ? own : undefined,
    });
    const token = jsonIn(contentOfAnswer(answer, realm));
    return `Bearer ${textAt(token, "token") ?? textAt(token, "access_token")}`;
  }

  async function ask(address: string, accept = "*/*"): Promise<HttpAnswer> {
    const send = (): Promise<HttpAnswer> => http.get(urlOf(address, root), { accept, authorization });
    let answer = await send();
    // A server on loopback that wants TLS after all says so in this way.
    if (answer.status === 400 && root !== secure) {
      root = secure;
      answer = await send();
    }
    if (answer.status !== 401) return answer;
    authorization = await answerChallenge(String(answer.headers["www-authenticate"]));
    return send();
  }

  async function manifestAt(reference: string): Promise<Json> {
    if (!/^[\w][\w.:-]*$/.test(reference)) throw new Declined(`${clipped(reference, 80)} is no tag`);
    const download = async (): Promise<Buffer> =>
      contentOfAnswer(await ask(`./manifests/${reference}`, MANIFEST_TYPES), root);
    return jsonIn(await (reference.includes(":") ? byDigest(reference, download) : download()));
  }

  return {
    async manifest(reference) {
      const top = await manifestAt(reference);
      const choices = listAt(top, "manifests");
      const chosen = choices.find((one) => get(one, "platform", "architecture") === "amd64") ?? choices[0];
      return chosen ? manifestAt(textAt(chosen, "digest") ?? "") : top;
    },
    async blob(descriptor) {
      const digest = textAt(descriptor, "digest") ?? "";
      if (Number(get(descriptor, "size")) > LIMITS.fileBytes)
        throw new Declined(`a layer is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`);
      return byDigest(digest, async () => contentOfAnswer(await ask(`./blobs/${digest}`), root));
    },
    async tags() {
      const tags: string[] = [];
      for (let page = 0, query: string | undefined = ""; query !== undefined && page < MOST_PAGES; page++) {
        const answer = await ask(`tags/list${query}`);
        tags.push(...textsAt(jsonIn(contentOfAnswer(answer, root)), "tags"));
        query = /<[^?>]*(\?[^>]*)>/.exec(String(answer.headers.link))?.[1];
      }
      return tags;
    },
  };
}
