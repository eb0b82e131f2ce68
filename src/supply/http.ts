import { lookup } from "node:dns";
import { lookup as resolved } from "node:dns/promises";
import type { LookupFunction } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, type Dispatcher, EnvHttpProxyAgent, request } from "undici";
import { LIMITS } from "../data/limits.ts";
import type { IsNamed } from "./addresses.ts";
import { Declined, isLoopback, isPublicAddress, urlOf, vetted } from "./addresses.ts";

export interface HttpAsk {
  readonly accept?: string;
  /** It is only sent to the host of the first address. */
  readonly authorization?: string | undefined;
  /** A server gave the address, and no file of the repository. */
  readonly isFollowed?: boolean;
}

export interface HttpAnswer {
  readonly status: number;
  readonly headers: Dispatcher.ResponseData["headers"];
  readonly body: Buffer;
}

export interface Http {
  /** Follows redirects, and tries again where that may help. Throws. */
  get(url: URL, ask?: HttpAsk): Promise<HttpAnswer>;
}

const MOST_REDIRECTS = 10;
const ATTEMPTS = 3;
const FIRST_PAUSE_MS = 250;
const SILENCE_MS = 30_000;

const declinedAsPrivate = (hostname: string): Declined =>
  new Declined(`${hostname} has a private address, and the base doesn't name it`);

/** The test is made on the very addresses that are connected to, so a name can't change its answer in between. */
const publicOnly: LookupFunction = (hostname, options, done) =>
  lookup(hostname, options, (error, found, family) => {
    const addresses = typeof found === "string" ? [found] : (found ?? []).map(({ address }) => address);
    done(error ?? (addresses.every(isPublicAddress) ? null : declinedAsPrivate(hostname)), found, family);
  });

/** A proxy looks names up itself, and a runner behind one often can't. */
async function declineIfPrivate({ hostname }: URL): Promise<void> {
  const addresses = await resolved(hostname, { all: true }).catch(() => []);
  if (!addresses.every(({ address }) => isPublicAddress(address))) throw declinedAsPrivate(hostname);
}

async function bodyOf({ body }: Dispatcher.ResponseData): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > LIMITS.fileBytes) throw new Declined(`it is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function retried<Result>(task: () => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await task();
    } catch (error) {
      if (error instanceof Declined || attempt === ATTEMPTS) throw error;
    }
    await sleep(FIRST_PAUSE_MS * 4 ** (attempt - 1));
  }
}

/** Throws unless the server said yes. */
export function contentOfAnswer({ status, body }: HttpAnswer, { host }: URL): Buffer {
  if (status !== 200) throw new Declined(`${host} answers with ${status}`);
  return body;
}

export function openHttp(isNamed: IsNamed): Http {
  const timeouts = { headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS };
  // A proxy's loopback isn't ours.
  const direct = new Agent(timeouts);
  const isProxied = Boolean(
    process.env.HTTPS_PROXY ?? process.env.https_proxy ?? process.env.HTTP_PROXY ?? process.env.http_proxy,
  );
  const Outbound = isProxied ? EnvHttpProxyAgent : Agent;
  const [toNamed, toOthers] = [new Outbound(timeouts), new Outbound({ ...timeouts, connect: { lookup: publicOnly } })];

  async function followed(
    first: URL,
    { accept = "*/*", authorization, isFollowed = false }: HttpAsk,
  ): Promise<HttpAnswer> {
    for (let url = first, hops = 0; hops <= MOST_REDIRECTS; hops++) {
      const { isTrusted } = vetted(url, isNamed, isFollowed || hops > 0);
      if (!isTrusted && isProxied) await declineIfPrivate(url);
      const headers = {
        accept,
        "user-agent": "upgate",
        ...(authorization && url.origin === first.origin && { authorization }),
      };
      const dispatcher = isLoopback(url) ? direct : isTrusted ? toNamed : toOthers;
      const response = await request(url, { headers, dispatcher, signal: AbortSignal.timeout(LIMITS.downloadMs) });
      const [body, { location }] = [await bodyOf(response), response.headers];
      if (Math.floor(response.statusCode / 100) !== 3 || typeof location !== "string")
        return { status: response.statusCode, headers: response.headers, body };
      url = urlOf(location, url);
    }
    throw new Declined(`it is redirected more than ${MOST_REDIRECTS} times`);
  }

  return {
    get: (url, ask = {}) =>
      retried(async () => {
        const answer = await followed(url, ask);
        if (answer.status >= 500 || answer.status === 429) throw new Error(`${url.host} answers with ${answer.status}`);
        return answer;
      }),
  };
}
