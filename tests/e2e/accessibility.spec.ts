import type { Page } from "@playwright/test";
import {
  button,
  dialog,
  expectAccessible,
  expectRoomForAFinger,
  goToScreen,
  pickFiles,
  sharedLink,
} from "./support/app";
import { expect, test } from "./support/test";

async function check(page: Page) {
  await page.waitForLoadState("networkidle");
  await expectAccessible(page);
  await expectRoomForAFinger(page);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(overflow, "pixels of sideways scrolling").toBeLessThanOrEqual(0);
}

async function checkDialog(page: Page) {
  await expect(dialog(page)).toBeVisible();
  await check(page);
  await page.keyboard.press("Escape");
}

for (const width of [1440, 375])
  test.describe(`at ${width} px, in light and dark, axe finds nothing and nothing overflows`, () => {
    test.use({ viewport: { width, height: 900 } });
    test.beforeEach(({ page }) => page.goto("./"));

    test("in the playground", async ({ page }) => {
      await page.getByRole("button", { name: "Options" }).click();
      await check(page);
      await page.getByRole("combobox", { name: "Mode" }).selectOption("auto");
      await page.getByRole("textbox", { name: "Command" }).fill("ls; tool run; sudo x; git push");
      await check(page);
      await page.getByRole("radio", { name: "List" }).check();
      await page.getByRole("textbox", { name: "Command" }).fill("ls\ntool run\nsudo x\ngit push");
      await check(page);
    });

    test("on the Rules screen", async ({ page }) => {
      await goToScreen(page, "Rules");
      await page.getByRole("checkbox", { name: "Select all ask rules" }).check();
      await check(page);
      await button(page, "Add a rule").click();
      await dialog(page).getByRole("textbox", { name: "A sample command" }).fill("git push origin main");
      await checkDialog(page);
      await button(page, "Starter packs").click();
      await checkDialog(page);
      await page.getByRole("radio", { name: "JSON" }).check();
      await expect(page.getByRole("textbox", { name: "JSON of" })).toBeVisible();
      await check(page);
    });

    test("on Tests, History and the accuracy page", async ({ page }) => {
      await goToScreen(page, "History");
      await check(page);
      await button(page, "Take a checkpoint").click();
      await goToScreen(page, "Rules");
      await button(page, "Bash(gh api * -f *)").press("Delete");
      await goToScreen(page, "Tests");
      await check(page);
      await page.getByRole("button", { name: "Edit the test" }).first().click();
      await checkDialog(page);
      await goToScreen(page, "History");
      await expect(button(page, "Restore")).toBeVisible();
      await check(page);
      await page.getByRole("link", { name: "Models Claude Code" }).click();
      await expect(page.getByRole("article")).toBeVisible();
      await check(page);
    });

    test("in the dialogs of the header, and in a preview", async ({ page }) => {
      await button(page, "Save as test").click();
      await pickFiles(page, { "settings.json": '{"permissions": {},}' });
      await checkDialog(page);
      for (const name of ["Policies", "Export"]) {
        await button(page, name).click();
        await checkDialog(page);
      }
      const link = await sharedLink(page);
      await checkDialog(page);
      await page.goto(link);
      await expect(button(page, "Save a copy")).toBeVisible();
      await check(page);
    });
  });
