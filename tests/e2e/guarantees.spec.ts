import type { Page } from "@playwright/test";
import {
  button,
  commandBox,
  dialog,
  expectAccessible,
  expectRoomForAFinger,
  expectSaved,
  expectVerdict,
  exportedSettings,
  goToScreen,
  openWith,
  policyWith,
  sharedLink,
  verdict,
} from "./support/app";
import { expect, test } from "./support/test";

const PUSHES = { allow: ["Bash(git push *)", "Bash(npm test *)"], ask: ["Bash(git push --force *)"] };

const row = (page: Page, name: string) =>
  page.getByRole("list", { name: "Guarantees" }).getByRole("listitem", { name });

test("an open guarantee shows its example, and is closed with its price in view", async ({ page }) => {
  await openWith(page, policyWith(PUSHES), "findings/");
  await expect(page.getByRole("heading", { name: /^Force-pushing, .* without a prompt/ })).toBeVisible();
  await expect(row(page, "Force-pushing")).toContainText(/^open.*through Bash\(git push \*\)/);
  await expect(page.getByText("Beyond rules:").locator("..")).toContainText("npm test");
  await expectAccessible(page);
  await row(page, "Force-pushing").getByRole("link").first().click();
  await expect(verdict(page)).toHaveText(/^Allow/);
  await expect(page.getByRole("list", { name: "Parts" })).toContainText("It would force-push.");

  await page.goBack();
  await button(page, "Close it: Force-pushing").click();
  await expect(dialog(page)).toContainText(/Close it with \d+ rules.*a family of/);
  await expectAccessible(page);
  await button(dialog(page), "Apply").click();
  await expect(row(page, "Force-pushing")).toContainText(/^asks.*No way found in \d+ spellings/);
  await expect(row(page, "Force-pushing").getByRole("combobox")).toHaveValue("never-unasked");
  await goToScreen(page, "Playground");
  await expectVerdict(page, "git push origin +main", "Ask");
  await expectVerdict(page, "git push origin main", "Allow");
});

test("a guarantee of one's own survives a reload, and travels in a link", async ({ page, browser }) => {
  await page.setViewportSize({ width: 375, height: 800 });
  await openWith(page, policyWith({ allow: ["Bash(terraform *)"] }), "findings/");
  await button(page, "Add your own").click();
  await dialog(page).getByRole("textbox").fill("terraform apply; ls");
  await page.keyboard.press("Enter");
  await expect(dialog(page).getByRole("alert")).toContainText("one plain command");
  await dialog(page).getByRole("textbox").fill("terraform apply");
  await page.keyboard.press("Enter");
  await expectSaved(page);
  await page.reload();
  await expect(row(page, "terraform apply")).toContainText(/^open/);
  await expectRoomForAFinger(page);

  await page.setViewportSize({ width: 1440, height: 900 });
  const other = await browser.newPage();
  await other.goto(await sharedLink(page));
  await goToScreen(other, "Findings");
  await expect(row(other, "terraform apply")).toContainText(/^open/);
  await other.close();
});

test("the builder starts from a safe rule, and offers asks for a wider one", async ({ page }) => {
  await openWith(page, policyWith({ allow: ["Bash(npm test)"] }), "rules/");
  await button(page, "Add to allow").click();
  await dialog(page).getByRole("textbox", { name: "A sample command" }).fill("git switch main");
  await expect(dialog(page).getByRole("textbox", { name: "Rule" })).toHaveValue("Bash(git switch main)");
  await dialog(page).getByRole("textbox", { name: "Rule" }).fill("Bash(git switch *)");
  await expect(dialog(page)).toContainText(/It also lets the agent .* For example: git switch /);
  await dialog(page).getByRole("checkbox", { name: "Add ask rules for its risky uses" }).check();
  await button(dialog(page), "Save the rule").click();
  await expect(page.getByRole("region", { name: "allow rules" })).toContainText("At worst: switch");
  expect(JSON.parse(await exportedSettings(page)).permissions.ask.length).toBeGreaterThan(0);
  await goToScreen(page, "Playground");
  await expectVerdict(page, "git switch --discard-changes main", "Ask");
});

test("an unsafe fix stands behind its worst case", async ({ page }) => {
  await openWith(page, policyWith({ allow: ["Bash(git push *)"], ask: ["Bash(git push *)"] }));
  await commandBox(page).fill("git push origin docs | cat");
  await expect(page.getByText("No safe change was found")).toBeVisible();
  await button(page, "Review the unsafe change").click();
  await expect(dialog(page)).toContainText(/This change is not safe\.It also lets the agent/);
  await expect(button(dialog(page), "Apply anyway")).toBeEnabled();
});
