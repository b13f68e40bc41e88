// Retakes the README's picture from the built site: npm run screenshot
import { chromium } from "@playwright/test";
import { findChromium } from "../tests/e2e/support/chromium";
import { host } from "../tests/e2e/support/host";

const site = await host("out");
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 1240 }, serviceWorkers: "block" });
  await page.goto(site.url);
  await page.getByRole("button", { name: "Review" }).first().waitFor();
  await page.waitForLoadState("networkidle");
  await page.screenshot({ path: "docs/playground.png" });
} finally {
  await browser.close();
  site.stop();
}
