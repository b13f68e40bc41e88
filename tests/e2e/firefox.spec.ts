// Playwright drives only its own build of Firefox, so the stock one is driven over WebDriver BiDi.
import { writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { launch, type ElementHandle, type Page } from "puppeteer-core";
import { findFirefox } from "./support/browsers";

const textOf = (page: Page, selector: string) =>
  expect.poll(() => page.evaluate((css) => document.querySelector(css)?.textContent ?? "", selector));

const press = (page: Page, scope: string, name: string) =>
  page.locator(`::-p-xpath(//${scope}//button[normalize-space()="${name}" and not(@disabled)])`).click();

const COMMAND = "textarea[aria-label=Command]";
const VERDICT = "main [role=status]";

test("in Firefox, settings are imported, traced, reloaded and opened from a link", async ({
  baseURL,
}, info) => {
  const settings = info.outputPath("settings.json");
  writeFileSync(settings, '{"permissions": {"deny": ["Bash(tool *)"]}}');
  const browser = await launch({ browser: "firefox", executablePath: findFirefox(), timeout: 0 });
  try {
    const faults: unknown[] = [];
    const open = async (page: Page, url: string) => {
      page.on("pageerror", (error) => faults.push(error));
      await page.goto(url);
      return page;
    };
    const page = await open(await browser.newPage(), baseURL!);
    await press(page, "header", "Import");
    const picker = (await page.waitForSelector("dialog input[type=file]")) as ElementHandle<HTMLInputElement>;
    await picker.uploadFile(settings);
    await press(page, "dialog", "Import");
    await textOf(page, "footer").toContain("Saved in this browser");

    await page.$eval(COMMAND, (box) => (box.focus(), box.select()));
    await page.keyboard.type("ls && tool run");
    await textOf(page, VERDICT).toMatch(/^Deny.*Bash\(tool \*\)/);

    await page.reload();
    await textOf(page, VERDICT).toMatch(/^Deny.*Bash\(tool \*\)/);
    await textOf(page, "footer").toContain("Saved in this browser");

    await press(page, "header", "Share");
    const field = (await page.waitForSelector("dialog input[readonly]")) as ElementHandle<HTMLInputElement>;
    const link = await field.evaluate(({ value }) => value);
    const teammate = await open(await (await browser.createBrowserContext()).newPage(), link);
    await textOf(teammate, VERDICT).toMatch(/^Deny.*Bash\(tool \*\)/);
    await textOf(teammate, "footer").toContain("A preview: not saved");
    expect(await teammate.$eval(COMMAND, (box) => box.value)).toBe("ls && tool run");
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
