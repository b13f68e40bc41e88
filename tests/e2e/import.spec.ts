import { writePolicyFile } from "@/lib/formats/policy-file";
import {
  button,
  confirmImport,
  dialog,
  dropFiles,
  expectFocusInContent,
  expectSaved,
  expectVerdict,
  exportedSettings,
  goToScreen,
  openWith,
  pickFiles,
  policyWith,
  verdict,
} from "./support/app";
import { expect, test } from "./support/test";

const DENY_TOOL = '{"permissions": {"deny": ["Bash(tool *)"]}}';

test("a dropped file opens without the example's rules, and the next joins it", async ({ page }) => {
  await page.goto("./");
  await button(page, "Use my own settings").click();
  await dropFiles(dialog(page), { "settings.local.json": DENY_TOOL });
  await confirmImport(page);
  await expectFocusInContent(page);
  await expectVerdict(page, "tool run", "Deny");
  await expect(verdict(page)).toContainText("local settings, line 1");
  await expect(page.getByRole("link", { name: "Rules 1" })).toBeVisible();

  await button(page, "Open the example policy").click();
  await dropFiles(page.getByRole("main"), { "settings.json": DENY_TOOL });
  await confirmImport(page);
  await pickFiles(page, { "settings.json": DENY_TOOL });
  await expect(dialog(page)).toContainText("Say which this one is");
  await expect(button(dialog(page), "Import")).toBeDisabled();
  await confirmImport(page, "user");
  await expect(page.getByRole("link", { name: "Rules 3" })).toBeVisible();
  await button(page, "Policies").click();
  await expect(dialog(page).getByRole("listitem")).toHaveText([/^My settings open/]);
});

test("several files go to a source each, and two may not share one", async ({ page }) => {
  await page.goto("./");
  await pickFiles(page, {
    "mine.json": DENY_TOOL,
    "settings.json": '{"permissions": {"allow": ["Bash(tool *)"]}}',
  });
  for (const name of ["mine.json", "settings.json"])
    await dialog(page)
      .getByRole("combobox", { name: `Source of ${name}` })
      .selectOption("project");
  await expect(dialog(page).getByRole("alert")).toContainText("Each source takes one file");
  await dialog(page).getByRole("combobox", { name: "Source of mine.json" }).selectOption("user");
  await confirmImport(page);
  await expectVerdict(page, "tool run", "Deny");
  await expect(verdict(page)).toContainText("user settings");
  await expect(page.getByRole("list", { name: "Rules that lost" })).toContainText("project settings");
});

test("a file with a comment opens with its line and column, and one click repairs it", async ({ page }) => {
  await openWith(page, policyWith({}));
  await pickFiles(page, { "settings.json": '{\n  // mine\n  "permissions": {"deny": ["Bash(tool *)",]}\n}' });
  await confirmImport(page, "project");
  await expectVerdict(page, "tool run", "Ask");
  await expect(page.getByRole("main")).toContainText("would ignore all of the project settings");
  await expect(page.getByRole("main")).toContainText("Line 2, column 3");
  await button(page, "Repair").click();
  await expect(verdict(page)).toHaveText(/^Deny.*line 3/);
  await expectFocusInContent(page);
  await expectSaved(page);
  await page.reload();
  await expect(page.getByRole("main")).toContainText("still broken on disk");
  await button(page, "I have replaced it").click();
  await expect(page.getByRole("main")).not.toContainText("still broken on disk");
});

test("a byte-order mark, CRLF and other keys come back byte for byte", async ({ page }) => {
  const text = '\uFEFF{\r\n\t"permissions": {"deny": ["Bash(tool *)"]},\r\n\t"myOwnKey": "é"\r\n}';
  await page.goto("./");
  await pickFiles(page, { "settings.json": text });
  await expect(dialog(page)).toContainText(/not checked.*myOwnKey/);
  await confirmImport(page);
  await expectVerdict(page, "tool run", "Deny");
  expect(await exportedSettings(page)).toBe(text);
});

test("a pasted fragment is wrapped, and the same lists in a file are ignored", async ({ page }) => {
  const fragment = '{"deny": ["Bash(tool *)"]}';
  await openWith(page, policyWith({}));
  await button(page, "Import").click();
  await dialog(page).getByRole("textbox").fill(fragment);
  await expect(dialog(page)).toContainText("This is a fragment");
  await confirmImport(page, "project");
  await expectVerdict(page, "tool run", "Deny");

  await pickFiles(page, { "settings.json": fragment });
  await dialog(page).getByRole("combobox", { name: "Source of" }).selectOption("project");
  await expect(dialog(page)).toContainText('ignores "deny" outside "permissions"');
  await confirmImport(page);
  await expect(verdict(page)).toHaveText(/^Ask/);
});

const REFUSED = {
  "limit of 2 MB": " ".repeat(2_000_001),
  "The limit is 20,000": JSON.stringify({ permissions: { allow: Array(20_001).fill("Read") } }),
  "is empty": "",
  "is not UTF-8": Buffer.from(`\uFEFF${DENY_TOOL}`, "utf16le"),
  "not a Claude Code settings file": '{"name": "app", "version": "1.0.0"}',
  "newer whyask": '{"whyask": 99}',
};

for (const [cause, content] of Object.entries(REFUSED))
  test(`a file is refused with the cause: ${cause}`, async ({ page }) => {
    await page.goto("./");
    await pickFiles(page, { "settings.json": content });
    await expect(dialog(page).getByRole("alert")).toContainText(cause);
    await expect(button(dialog(page), "Import")).toBeDisabled();
  });

test("a policy file opens beside the open policy", async ({ page }) => {
  const tests = [{ call: { tool: "Bash", input: { command: "ls" } }, expect: "allow" as const }];
  await openWith(page, policyWith({}));
  await pickFiles(page, { "theirs.whyask.json": writePolicyFile(policyWith({}, { name: "Theirs", tests })) });
  await confirmImport(page);
  await goToScreen(page, "Tests 1/1");
  await button(page, "Policies").click();
  await expect(dialog(page).getByRole("listitem")).toHaveText([/Theirs/, /Team/]);
});

test("an example that was played with does not lend its rules to an import", async ({ page }) => {
  await page.goto("./");
  await button(page, "Save as test").click();
  await pickFiles(page, { "settings.local.json": DENY_TOOL });
  await confirmImport(page);
  await expect(page.getByRole("link", { name: "Rules 1", exact: true })).toBeVisible();
});
