import { docsFiles, routeOf, titleOf } from "@/components/docs/pages";
import { button, expectAccessible, goToScreen } from "./support/app";
import { expect, test } from "./support/test";

test("every page of the docs shows its title and its pictures, and fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 800 });
  for (const file of docsFiles(".md")) {
    await page.goto(`.${routeOf(file)}`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(titleOf(file));
    for (const picture of await page.getByRole("article").getByRole("img").all())
      await picture.evaluate((image: HTMLImageElement) => image.decode());
    expect(await page.evaluate(() => document.documentElement.scrollWidth), file).toBe(375);
  }
});

test("the index, a guide and a page of tables are accessible", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 800 });
  for (const address of ["docs/", "docs/guides/why-it-asks/", "docs/reference/modes/"]) {
    await page.goto(address);
    await expect(page.getByRole("article")).toBeVisible();
    await expectAccessible(page);
  }
});

test("an address with an anchor opens at that heading", async ({ page }) => {
  await page.goto("docs/reference/causes/#harness-variable");
  const heading = page.getByRole("heading", { name: "harness: variable" });
  await expect(heading).toBeInViewport();
  await expect(heading).toBeFocused();
});

test("the menu and the links in the text lead to pages and headings", async ({ page }) => {
  await page.goto("docs/");
  const entry = page
    .getByRole("navigation", { name: "Documentation" })
    .getByRole("link", { name: "Glossary" });
  await entry.click();
  await expect(entry).toHaveAttribute("aria-current", "page");
  await page.getByRole("link", { name: "Critical removal" }).click();
  await expect(page.getByRole("heading", { name: "claude: critical" })).toBeInViewport();
  await page.getByRole("link", { name: "its own causes" }).click();
  await expect(page.getByRole("heading", { name: "Harness policies" })).toBeInViewport();
});

test("reading the docs loses nothing that is only in memory", async ({ page }) => {
  const headline = page.getByRole("heading", { name: /would prompt/ });
  await page.goto("replay/");
  await button(page, "Try the sample").click();
  await expect(headline).toBeVisible();
  await page.getByRole("link", { name: "Models Claude Code" }).click();
  await page.getByRole("link", { name: "Measure it yourself" }).click();
  await expect(page.getByRole("heading", { name: "Measure agreement" })).toBeInViewport();
  await goToScreen(page, "Replay");
  await expect(headline).toBeVisible();
});
