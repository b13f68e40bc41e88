import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["tests/{unit,conformance,released,docs}/**/*.test.ts"],
    globalSetup: "tests/support/terminal.ts",
    maxWorkers: "100%",
    // Generous, because no test measures time and CI machines are slow.
    testTimeout: 120_000,
  },
});
