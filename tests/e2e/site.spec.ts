import { execSync } from "node:child_process";
import path from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { MODELLED_RELEASE } from "@/lib/engines/claude/context";
import {
  button,
  commandBox,
  dialog,
  expectSaved,
  expectVerdict,
  goToScreen,
  sharedLink,
  verdict,
} from "./support/app";
import { host } from "./support/host";
import { expect, test } from "./support/test";

const SCRIPT_BUDGET = 280_000;

async function expectToWorkOffline(page: Page, stopHost: () => void) {
  // Caching every page takes a while on a slow machine, so only the test's own limit applies.
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null, null, { timeout: 0 });
  stopHost();
  await page.reload();
  await expectVerdict(page, "sudo reboot", "Deny");
  await goToScreen(page, "Rules");
  await page.reload();
  await button(page, "Add to allow").click();
  await dialog(page).getByRole("textbox", { name: "Rule" }).fill("Bash(git push origin *)");
  await button(page, "Save the rule").click();
  await page.getByRole("radio", { name: "JSON" }).check();
  await expect(page.getByRole("textbox", { name: "JSON of" })).toContainText("git push origin");
  // Findings come from a web worker.
  await goToScreen(page, "Findings");
  await expect(page.getByRole("main")).toContainText("Bash(git push origin *)");
  await page.getByRole("link", { name: "Models Claude Code" }).click();
  await page.getByRole("link", { name: "Find out why a command asks" }).click();
  await page
    .getByRole("article")
    .getByRole("img")
    .evaluate((image: HTMLImageElement) => image.decode());
  await page.getByRole("link", { name: "stop the prompt" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Stop a prompt");
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Stop a prompt");
}

/** Asks the browser itself, which also applies the security policy to the manifest. */
async function expectManifestAndIcon(page: Page, root: string) {
  const session = await page.context().newCDPSession(page);
  const { errors, manifest } = await session.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  expect(manifest).toMatchObject({ name: "whyask", startUrl: root, icons: [{ url: `${root}icon.svg` }] });
  await expect(page.locator("link[rel=icon]")).toHaveJSProperty("href", `${root}icon.svg`);
  expect((await page.request.get(`${root}icon.svg`)).ok()).toBe(true);
}

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("the whole site works offline after one visit", async ({ page }) => {
    test.slow();
    const { url, stop } = await host("out");
    await page.goto(url);
    await expectManifestAndIcon(page, url);
    await expectToWorkOffline(page, stop);
  });

  test("a build for a sub-path works there, with its links and offline", async ({ page }, { project }) => {
    test.setTimeout(600_000);
    const root = `${path.relative(".", project.outputDir)}/hosted`;
    execSync("npm run build", {
      env: { ...process.env, BASE_PATH: "/tools/whyask", SITE_FOLDER: `${root}/tools/whyask` },
    });
    const { url, stop } = await host(root);
    await page.goto(`${url}tools/whyask/`);
    await expectManifestAndIcon(page, `${url}tools/whyask/`);
    expect(await sharedLink(page)).toContain(`${url}tools/whyask/#share=`);
    await expectToWorkOffline(page, stop);
  });
});

test("on a host that does not call .txt text, a change of screen loads no new page", async ({ page }) => {
  const { url, stop } = await host("out", 0, (response, file) => {
    if (file.endsWith(".txt")) response.setHeader("Content-Type", "application/octet-stream");
  });
  await page.goto(`${url}replay/`);
  await button(page, "Try the sample").click();
  await goToScreen(page, "Rules");
  await goToScreen(page, "Replay");
  await expect(page.getByRole("heading", { name: /would prompt/ })).toBeVisible();
  stop();
});

test("every page's security policy allows its own origin and no other", async ({ page }) => {
  for (const screen of ["", "rules/", "findings/", "tests/", "replay/", "history/", "accuracy/", "docs/"]) {
    await page.goto(`./${screen}`);
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
    expect(policy).toMatch(/^default-src 'self'; script-src 'self'( 'sha256-[^']+')+; /);
    expect(policy).not.toMatch(/https?:|\*|connect-src/);
  }
});

test("the browser enforces the policy against another origin", async ({ page, faults }) => {
  const other = await host("out");
  await page.goto("./");
  const outcome = await page.evaluate(
    (url) =>
      fetch(url, { mode: "no-cors" }).then(
        () => "sent",
        () => "blocked",
      ),
    other.url,
  );
  other.stop();
  expect(outcome).toBe("blocked");
  await expect.poll(() => faults.splice(0).join()).toContain("Content Security Policy");
});

test("an error in one panel leaves the rest working and the policy saved", async ({ page }) => {
  await page.route("**/*.js", async (route) => {
    const response = await route.fetch();
    if ((await response.text()).includes("Rules for this call")) await route.abort();
    else await route.fulfill({ response });
  });
  await page.goto("./");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("stopped working");
  await expectVerdict(page, "sudo reboot", "Deny");
  await button(page, "Save as test").click();
  await expectSaved(page);
  await page.goto("./tests/");
  await expect(page.getByRole("list", { name: "Tests" })).toContainText("sudo reboot");
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("the playground works on the page's own scripts, which fit the budget", async ({ page, request }) => {
  const html = await (await request.get("./")).text();
  const needed = new Set(html.match(/(?<=\/_next\/)static\/[\w/.~-]+\.js(?!" noModule)/g));
  let bytes = gzipSync(html).length;
  for (const script of needed) bytes += gzipSync(await (await request.get(`_next/${script}`)).body()).length;
  test.info().annotations.push({ type: "gzipped bytes", description: String(bytes) });
  expect(bytes).toBeLessThanOrEqual(SCRIPT_BUDGET);

  // Any other script is left waiting for ever.
  await page.route(
    "**/*.js",
    (route) => needed.has(route.request().url().split("/_next/")[1] ?? "") && route.continue(),
  );
  await page.goto("./", { waitUntil: "commit" });
  await commandBox(page).fill("ls && sudo reboot");
  await expect(verdict(page)).toHaveText(/^Deny/);
  await expect(page.getByRole("list", { name: "Order of checks" })).toBeVisible();
});

test("the version label leads to the page on accuracy", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("link", { name: `Models Claude Code ${MODELLED_RELEASE}` }).click();
  await expect(page.getByRole("article")).toContainText(MODELLED_RELEASE);
});
