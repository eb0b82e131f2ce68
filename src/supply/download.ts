// The only code that touches the network for a check. It is loaded once a download is asked for.

import { perObject } from "../data/cache.ts";
import { missingFrom } from "../data/collections.ts";
import { messageOf } from "../data/errors.ts";
import { LIMITS } from "../data/limits.ts";
import { parseImage } from "../kubernetes/pods.ts";
import { Declined, urlOf, vetted } from "./addresses.ts";
import { downloadBundle } from "./download-bundles.ts";
import { downloadChart } from "./download-charts.ts";
import { downloadRemote } from "./download-remotes.ts";
import { openHttp } from "./http.ts";
import { hostOfSource, namedHostsIn } from "./named-hosts.ts";
import { splitRepository } from "./registry.ts";
import { asHttps } from "./remote-address.ts";
import type { Downloaded, Fetching, Wish } from "./wish.ts";
import { titleOfWish } from "./wish.ts";

const AT_ONCE = 6;

/** The host that a wish names itself, which has to be allowed even if the cache could answer. */
function hostOfWish(wish: Wish): string | undefined {
  if (wish.kind === "chart") return hostOfSource(wish.request.repository);
  return wish.kind === "image"
    ? splitRepository(parseImage(wish.address).name).host
    : hostOfSource(asHttps(wish.address));
}

const clients = perObject(({ base, hosts }: Fetching) => {
  const likely: string[] = [];
  const isNamed = namedHostsIn(base, hosts, () => likely);
  return { likely, isNamed, http: openHttp(isNamed) };
});

/** `earlier` is how many the run has asked for already. */
export async function downloadAll(
  wishes: readonly Wish[],
  fetching: Fetching,
  earlier: number,
): Promise<Map<Wish, Downloaded | Error>> {
  const { likely, isNamed, http } = clients(fetching);
  likely.push(
    ...missingFrom(
      likely,
      wishes.map(({ place }) => place().file),
    ),
  );
  const download = async (wish: Wish, index: number): Promise<Downloaded> => {
    const host = hostOfWish(wish);
    if (earlier + index >= LIMITS.downloads)
      throw new Declined(`the run is past the limit of ${LIMITS.downloads} downloads`);
    if (host !== undefined) vetted(urlOf(`https://${host}`), isNamed, false);
    fetching.onProgress?.(`Downloading ${titleOfWish(wish)} (${index + 1} of ${wishes.length})…`);
    if (wish.kind === "chart") return downloadChart(http, wish.request);
    return wish.kind === "image" ? downloadBundle(http, wish.address) : downloadRemote(http, isNamed, wish.address);
  };
  const results = new Map<Wish, Downloaded | Error>();
  const queue = wishes.entries();
  const work = async (): Promise<void> => {
    for (const [index, wish] of queue)
      results.set(wish, await download(wish, index).catch((error: unknown) => new Error(messageOf(error))));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  fetching.onProgress?.("Checking…");
  return results;
}
