// Answers a run's requests for other people's packages. A step that needs a download stops, and starts again once it is had.

import { uniqueBy } from "../data/collections.ts";
import { oneLine } from "../data/words.ts";
import { placeInChart } from "../install/helm/stand-ins.ts";
import type { Unchecked } from "../model/comparison.ts";
import type { ChartRequest, RemoteContent, SuppliedChart, Supplies } from "../model/supplies.ts";
import type { History } from "../release/history.ts";
import { folderOf } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";
import { atTag, bestChart, foldersNamed, givenCharts } from "./at-hand.ts";
import type { Downloaded, Fetching, Wish } from "./wish.ts";
import { titleOfWish } from "./wish.ts";

class DownloadsNeeded extends Error {
  readonly wishes: readonly Wish[];

  constructor(wishes: readonly Wish[]) {
    super("downloads are needed");
    this.wishes = wishes;
  }
}

export interface SupplySources {
  readonly history: () => History | undefined;
  readonly ships: (path: string) => boolean;
  readonly charts: readonly string[];
  /** Undefined unless downloads were asked for. */
  readonly fetching: Fetching | undefined;
}

export interface Supplier extends Supplies {
  /** Runs a step until it has all that it asks for. */
  serve<Result>(step: () => Promise<Result>): Promise<Result>;
  /** What was asked for and couldn't be had. */
  failures(): Unchecked[];
}

const WAY_OUT =
  "Run it again, supply a chart with --charts, or list a new host under fetch.hosts in a change of its own.";

export function openSupplies({ history, ships, charts, fetching }: SupplySources): Supplier {
  const given = givenCharts(charts);
  const downloads = new Map<string, Downloaded | Error>();
  const asked = new Map<string, Wish>();

  function downloaded<Found extends Downloaded>(wishes: readonly (Wish | undefined)[]): (Found | undefined)[] {
    const open = fetching ? wishes.filter((wish) => wish !== undefined && !downloads.has(titleOfWish(wish))) : [];
    if (open.length > 0) throw new DownloadsNeeded(uniqueBy(open as Wish[], titleOfWish));
    return wishes.map((wish) => {
      const found = wish && downloads.get(titleOfWish(wish));
      return found instanceof Error ? undefined : (found as Found | undefined);
    });
  }

  function atHand(
    request: ChartRequest,
    home: Tree | undefined,
  ): { sure?: SuppliedChart | undefined; near?: SuppliedChart | undefined } {
    const named = home ? foldersNamed(home, request.name, ships, (folder) => `the folder ${folder || "."}`) : [];
    // A wrapper may have the name and the version of the chart that it wraps.
    const folders = named.filter(({ folder }) => folder !== folderOf(request.place().file));
    const past = request.exact === undefined || folders.length < named.length ? undefined : history();
    if (request.digest !== undefined && request.exact === undefined) return {};
    const sure =
      (past && atTag(past, request)) ?? bestChart(folders, request) ?? bestChart(given(request.name), request);
    const inRange = { ...request, exact: undefined };
    return sure ? { sure } : { near: bestChart(folders, inRange) ?? bestChart(given(request.name), inRange) };
  }

  return {
    fetches: fetching !== undefined,
    charts(requests, home) {
      const local = requests.map((request) => atHand(request, home));
      const isPublished = ({ repository }: ChartRequest): boolean =>
        repository !== "" && !repository.startsWith("file:");
      const fetched = downloaded<SuppliedChart>(
        requests.map((request, index) =>
          local[index]?.sure || !isPublished(request) ? undefined : { kind: "chart", request, place: request.place },
        ),
      );
      return local.map(({ sure, near }, index) => sure ?? fetched[index] ?? near);
    },
    remote: (address, place) => downloaded<RemoteContent>([{ kind: "remote base", address, place }])[0],
    bundles: (requests) =>
      downloaded<Tree>(requests.map(({ image, place }) => ({ kind: "image", address: image, place }))),
    async serve(step) {
      for (;;) {
        try {
          return await step();
        } catch (error) {
          if (!(error instanceof DownloadsNeeded) || !fetching) throw error;
          for (const wish of error.wishes) asked.set(titleOfWish(wish), wish);
          const { downloadAll } = await import("./download.ts");
          const results = await downloadAll(error.wishes, fetching, downloads.size);
          for (const [wish, result] of results) downloads.set(titleOfWish(wish), result);
        }
      }
    },
    failures: () =>
      [...asked].flatMap(([title, { place }]) => {
        const result = downloads.get(title);
        if (!(result instanceof Error)) return [];
        const { file, line } = placeInChart(place().file, place().line)();
        return [{ file, line, reason: `${title} wasn't downloaded: ${oneLine(result.message, 300)}`, fix: WAY_OUT }];
      }),
  };
}
