import { docsFiles, routeOf, titleOf } from "@/components/docs/pages";
import {
  button,
  commandBox,
  dialog,
  expectAccessible,
  goToScreen,
  openWith,
  policyWith,
} from "./support/app";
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
  await page.goto("./");
  await page.getByRole("link", { name: "Docs", exact: true }).click();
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

test("a cause in Replay can be looked up, and reading on loses nothing that is only in memory", async ({
  page,
}) => {
  await page.goto("replay/");
  await button(page, "Try the sample").click();
  await page.getByRole("link", { name: "Look up no-rule" }).click();
  await expect(page.getByRole("heading", { name: "claude: no-rule" })).toBeInViewport();
  await page.getByRole("article").getByRole("link", { name: "exceptions" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Make an exception to an ask");
  await page.goBack();
  await page.goBack();
  await expect(page.getByRole("heading", { name: /would prompt/ })).toBeVisible();
});

const SHADOWED = policyWith({ ask: ["Bash(gh *)"], allow: ["Bash(gh pr view *)"] });

test("a finding can be looked up, and the command that was typed is still there", async ({ page }) => {
  await openWith(page, SHADOWED);
  await commandBox(page).fill("make half-typed");
  await goToScreen(page, "Findings");
  await page.getByRole("link", { name: "Look up shadowed" }).click();
  await expect(page.getByRole("heading", { name: "shadowed", exact: true })).toBeInViewport();
  await page.goBack();
  await page.goBack();
  await expect(commandBox(page)).toHaveValue("make half-typed");
});

test("a finding on a rule that is being edited opens beside the draft", async ({ page, context }) => {
  await openWith(page, SHADOWED, "rules/");
  await button(page, "Bash(gh pr view *)").click();
  const draft = dialog(page).getByRole("textbox", { name: "Rule" });
  await draft.fill("Bash(gh run list *)");
  const lookUp = dialog(page).getByRole("link", { name: "Look up shadowed" });
  const [docs] = await Promise.all([context.waitForEvent("page"), lookUp.click()]);
  await expect(docs.getByRole("heading", { name: "shadowed", exact: true })).toBeInViewport();
  await expect(draft).toHaveValue("Bash(gh run list *)");
});
