import { delimiter, resolve } from "node:path";
import { defineConfig } from "vitest/config";

const timeouts = { testTimeout: 300_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    // The slow tests mostly wait, for a child process or for the API server.
    maxWorkers: 3,
    projects: [
      { test: { name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/oracle"], ...timeouts } },
      {
        test: {
          name: "oracle",
          include: ["test/oracle/*.test.ts"],
          env: { PATH: resolve(".tools/current/bin") + delimiter + process.env.PATH },
          ...timeouts,
        },
      },
    ],
  },
});
