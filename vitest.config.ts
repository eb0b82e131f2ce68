import { availableParallelism } from "node:os";
import { delimiter, resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { compiledSource } from "./test/support/compiled-source.ts";

const plugins = [compiledSource()];
const common = { testTimeout: 300_000, hookTimeout: 300_000, globalSetup: "test/support/global-setup.ts" };

export default defineConfig({
  test: {
    // Vitest would leave one of two cores idle. Each further worker compiles the same code once more.
    maxWorkers: Math.min(4, Math.max(2, availableParallelism())),
    projects: [
      // Loading the source anew for each file would take longer than most files' tests.
      {
        plugins,
        test: { name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/oracle"], isolate: false, ...common },
      },
      {
        plugins,
        test: {
          name: "oracle",
          include: ["test/oracle/*.test.ts"],
          env: { PATH: resolve(".tools/current/bin") + delimiter + process.env.PATH },
          ...common,
        },
      },
    ],
  },
});
