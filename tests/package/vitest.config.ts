import { defineConfig } from "vitest/config";

export default defineConfig({
  // Packing builds the site.
  test: { include: ["tests/package/*.test.ts"], hookTimeout: 900_000, testTimeout: 120_000 },
});
