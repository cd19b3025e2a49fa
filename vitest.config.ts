import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// The limits only catch a hang. They are long so that a busy machine fails nothing.
const patience = { testTimeout: 120_000, hookTimeout: 120_000, expect: { poll: { timeout: 20_000 } } };

export default defineConfig({
  test: {
    // By default one core is left idle, which is half of a small machine.
    maxWorkers: availableParallelism(),
    projects: [
      {
        test: {
          name: "package",
          include: ["tests/js/**/*.test.js"],
          // Node itself loads the built package, as it does for a user.
          server: { deps: { external: [/\/dist\//] } },
          ...patience,
        },
      },
      { test: { name: "studio", include: ["tests/{studio,react}/**/*.test.js"], ...patience } },
      {
        test: {
          name: "packaging",
          include: ["tests/packaging/*.test.js"],
          globalSetup: "tests/packaging/install-tarball.js",
          ...patience,
        },
      },
    ],
  },
});
