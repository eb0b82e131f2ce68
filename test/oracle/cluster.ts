import { afterAll, beforeAll } from "vitest";
import { start } from "./apiserver.mjs";
import { clusterOf } from "./replay.mjs";

/** A real API server for the tests of one file. */
export function useCluster(options = {}) {
  const cluster = {};
  beforeAll(async () => Object.assign(cluster, clusterOf(await start(options))));
  afterAll(() => cluster.stop?.());
  return cluster;
}
