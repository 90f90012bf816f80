import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** These run a C++ compiler, a browser, an oracle or npm, or go through whole packs and recordings. */
const SLOW = "test/**/*.slow.test.ts";
/** Reading extra certificates doubles the time that Node takes to start, and the quick tests use no network. */
const QUICK_START = { NODE_EXTRA_CA_CERTS: "" };
/** Generous, since a shared machine may be several times slower than usual. */
const common = { testTimeout: 1_200_000, hookTimeout: 1_200_000 };

export default defineConfig({
  test: {
    globalSetup: "test/support/setup.ts",
    // Most tests wait for a compiler or a command, so even two cores can serve two files.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    projects: [
      {
        test: {
          ...common,
          name: "quick",
          include: ["test/**/*.test.ts"],
          exclude: [SLOW],
          env: QUICK_START,
          isolate: false,
        },
      },
      { test: { ...common, name: "slow", include: [SLOW] } },
    ],
  },
});
