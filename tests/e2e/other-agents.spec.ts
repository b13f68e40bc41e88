import {
  button,
  commandBox,
  dialog,
  expectAccessible,
  expectVerdict,
  goToScreen,
  openWith,
  policyWith,
  verdict,
} from "./support/app";
import { expect, test } from "./support/test";

test("a Codex file is imported, traced, edited and checked", async ({ page }) => {
  await page.goto("./");
  await button(page, "Use my own settings").click();
  await dialog(page)
    .getByRole("textbox")
    .fill('prefix_rule(pattern = ["terraform"], decision = "forbidden")\n');
  await button(dialog(page), "Import").click();
  await expect(page.getByRole("link", { name: "Models Codex 0.177.3" })).toBeVisible();
  await expectVerdict(page, "terraform apply", "Deny");
  await expectVerdict(page, "terraform apply > out.txt", "Allow");
  await expect(verdict(page)).toContainText("(line 1) matches, but Codex does not split this line");

  await goToScreen(page, "Findings");
  await expect(page.getByRole("main")).toContainText("These rules miss another spelling");
  await goToScreen(page, "Rules");
  await page.getByRole("textbox", { name: "Text of the user file" }).fill("prefix_rule(");
  await expect(page.getByRole("main")).toContainText("none of its rules apply. Line 1, column 12");
  await expectAccessible(page);
});

test("a Claude Code policy shows each agent's verdict, and exports with its losses", async ({ page }) => {
  await openWith(page, policyWith({ deny: ["Bash(terraform *)"] }));
  await commandBox(page).fill("terraform apply > out.txt");
  await expect(page.getByRole("group", { name: "In other agents" })).toHaveText(
    /Codex allow in its sandbox\s*Gemini CLI deny\s*OpenCode deny/,
  );
  await button(page, "Export").click();
  await dialog(page).getByRole("radio", { name: "Another agent" }).check();
  await expect(dialog(page).getByRole("status")).toContainText("Codex would be looser", { timeout: 45_000 });
  await expect(dialog(page).getByRole("region", { name: "Now runs unasked" })).toContainText("terraform");
  await expect(dialog(page)).toContainText('prefix_rule(pattern = ["terraform"], decision = "forbidden")');
});
