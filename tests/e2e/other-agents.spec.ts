import {
  button,
  commandBox,
  dialog,
  expectAccessible,
  expectVerdict,
  goToScreen,
  openWith,
  policyWith,
  sharedLink,
  verdict,
} from "./support/app";
import { expect, test } from "./support/test";

test("a Codex file is imported, traced, tested, shared, edited and checked", async ({ page }) => {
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

  await expectVerdict(page, "terraform apply", "Deny");
  await button(page, "Save as test").click();

  await goToScreen(page, "Findings");
  await expect(page.getByRole("main")).toContainText("These rules miss another spelling");
  await button(page, "Add your own").click();
  await dialog(page).getByRole("textbox", { name: "Command" }).fill("terraform destroy");
  await button(page, "Add the guarantee").click();
  const guarantee = page.getByRole("listitem").filter({ hasText: "Running terraform destroy" });
  await expect(guarantee).toContainText(/^open.*hidden from the rules/);

  const link = await sharedLink(page);
  await page.goto("icon.svg");
  await page.goto(link);
  await expect(page.getByRole("main")).toContainText("a shared policy");
  await expect(verdict(page)).toHaveText(/^Deny.*line 1/);
  await goToScreen(page, "Tests 1/1");
  await goToScreen(page, "Findings");
  await expect(guarantee).toBeVisible();

  await goToScreen(page, "Rules");
  await page.getByRole("textbox", { name: "Text of the user file" }).fill("prefix_rule(");
  await expect(page.getByRole("main")).toContainText("none of its rules apply. Line 1, column 12");
  await expect(page.getByRole("link", { name: "Tests some fail 0/1" })).toBeVisible();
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
