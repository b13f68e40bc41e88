import { defineConfig } from "@playwright/test";
import { findChromium } from "./tests/e2e/support/browsers";

const port = process.env.PORT ?? "4173";

export default defineConfig({
  testDir: "tests/e2e",
  fullyParallel: true,
  workers: 2,
  forbidOnly: process.env.CI !== undefined,
  reporter: "list",
  // Generous, because no test measures time and CI machines are slow.
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1440, height: 900 },
    // Without a graphics card, drawing in plain software is cheaper than emulating one.
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu"] },
    // Only the tests of offline use wait for the whole site to be cached.
    serviceWorkers: "block",
    actionTimeout: 15_000,
  },
  globalSetup: "./tests/e2e/support/serve-site.ts",
});
