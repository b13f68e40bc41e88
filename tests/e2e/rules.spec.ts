import type { Page } from "@playwright/test";
import {
  button,
  dialog,
  expectAccessible,
  expectVerdict,
  exportedSettings,
  goToScreen,
  messages,
  openWith,
  policyWith,
} from "./support/app";
import { expect, test } from "./support/test";

const column = (page: Page, list: string) => page.getByRole("region", { name: `${list} rules` });
const rulesOf = (page: Page, list: string) => column(page, list).locator("button code");
const field = (page: Page, name: string) => dialog(page).getByRole("textbox", { name, exact: true });
const permissions = async (page: Page) => JSON.parse(await exportedSettings(page)).permissions;

const ALLOW = ["Bash(git log *)", "Bash(npm test *)", "Bash(git push *)"];

test("rules are grouped by program, and the search and the source narrow them", async ({ page }) => {
  const policy = policyWith({ allow: ALLOW });
  await openWith(
    page,
    { ...policy, settings: { ...policy.settings, user: '{"permissions":{"allow":["WebSearch"]}}' } },
    "rules/",
  );
  await expect(column(page, "allow").getByRole("heading", { level: 3 })).toHaveText([
    "git 2",
    "npm",
    "WebSearch",
  ]);
  await page.getByRole("searchbox").fill("PUSH");
  await expect(rulesOf(page, "allow")).toHaveText(["Bash(git push *)"]);
  await page.getByRole("searchbox").fill("");
  await page.getByRole("radio", { name: "user" }).check();
  await expect(rulesOf(page, "allow")).toHaveText(["WebSearch"]);
});

test("a rule moves by drag, and the move is undone and redone", async ({ page }) => {
  await openWith(page, policyWith({ allow: ALLOW }), "rules/");
  await button(page, "Bash(git push *)").dragTo(column(page, "deny"));
  await expect(rulesOf(page, "deny")).toHaveText(["Bash(git push *)"]);
  await button(page.getByRole("main"), "Undo").click();
  await expect(rulesOf(page, "deny")).toHaveCount(0);
  await page.keyboard.press("Control+Shift+Z");
  expect(await permissions(page)).toEqual({ allow: ALLOW.slice(0, 2), deny: ["Bash(git push *)"] });
});

test("the keyboard alone walks, moves, edits and deletes rules", async ({ page }) => {
  await openWith(page, policyWith({ allow: ALLOW }), "rules/");
  await button(page, "Bash(git log *)").focus();
  await page.keyboard.press("Delete");
  await expect(button(page, "Bash(git push *)")).toBeFocused();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Shift+ArrowLeft");
  await expect(button(column(page, "ask"), "Bash(npm test *)")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(field(page, "Rule")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(button(page, "Bash(npm test *)")).toBeFocused();
  await page.keyboard.press("Enter");
  await field(page, "Rule").fill("Bash(npm publish *)");
  await page.keyboard.press("Enter");
  await expect(button(page, "Bash(npm publish *)")).toBeFocused();
  expect(await permissions(page)).toEqual({ allow: ["Bash(git push *)"], ask: ["Bash(npm publish *)"] });
});

test("a bulk delete takes only the rules in view, after a checkpoint", async ({ page }) => {
  await openWith(page, policyWith({ allow: ALLOW }), "rules/");
  await page.getByRole("checkbox", { name: "Select all allow rules" }).check();
  await page.getByRole("searchbox").fill("git");
  await expect(page.getByRole("group", { name: "Selected rules" })).toContainText("2 selected");
  await button(page, "Delete").click();
  expect(await permissions(page)).toEqual({ allow: ["Bash(npm test *)"] });
  await goToScreen(page, "History");
  await expect(page.getByRole("list", { name: "Checkpoints" })).toContainText("Before deleting 2 rules");
});

test("of 5,000 rules only those in view are drawn, and the last is a key away", async ({ page }) => {
  const allow = Array.from({ length: 5000 }, (_, index) => `Bash(tool run ${index} *)`);
  await openWith(page, policyWith({ allow }), "rules/");
  await button(page, "Bash(tool run 0 *)").press("End");
  await expect(button(page, "Bash(tool run 4999 *)")).toBeFocused();
  expect(await rulesOf(page, "allow").count()).toBeLessThan(60);
  await page.keyboard.press("Shift+ArrowLeft");
  await expect(rulesOf(page, "ask")).toHaveText(["Bash(tool run 4999 *)"]);
});

test("the builder makes rules from a command, a path, a domain and an MCP tool", async ({ page }) => {
  await openWith(page, policyWith({}), "rules/");
  const start = async (form: string) => {
    await button(page, "Add a rule").click();
    await dialog(page).getByRole("radio", { name: form }).check();
  };
  const save = () => button(dialog(page), "Save the rule").click();

  await start("Command");
  await field(page, "A sample command").fill("git push origin main");
  await dialog(page).getByRole("radio", { name: "git push origin", exact: true }).check();
  await expect(dialog(page).getByRole("list", { name: "Matches" })).toContainText("git push origin main");
  await expect(dialog(page).getByRole("list", { name: "Does not match" })).toBeVisible();
  await save();
  await start("Path");
  await dialog(page).getByRole("combobox", { name: "Starting from" }).selectOption("home");
  await field(page, "Path").fill("notes/**");
  await expect(dialog(page).getByRole("region", { name: "What it does" })).toContainText(
    "Resolved path/home/dev/notes",
  );
  await save();
  await start("Domain");
  await field(page, "Domain or URL").fill("https://docs.python.org/3/");
  await save();
  await start("MCP");
  await field(page, "Server").fill("github");
  await save();

  expect((await permissions(page)).allow).toEqual([
    "Bash(git push origin *)",
    "Read(~/notes/**)",
    "WebFetch(domain:docs.python.org)",
    "mcp__github__*",
  ]);
});

test("a family is one row and 24 exported rules, and its size is capped", async ({ page }) => {
  const template = "Bash(gh api {,/}{repos,orgs,user,gists,graphql,markdown}* {-f,-F} *)";
  const policy = policyWith({ ask: ["Bash(echo {a,b})"] });
  await openWith(page, { ...policy, settings: { ...policy.settings, user: "{}" } }, "rules/");
  await button(page, "Add to ask").click();
  await dialog(page).getByRole("combobox", { name: "File" }).selectOption("project");
  await dialog(page).getByRole("checkbox", { name: "Make it a family" }).check();
  await field(page, "Rule").fill(`Bash(${"{a,b}".repeat(20)})`);
  await expect(dialog(page).getByRole("alert")).toContainText("500");
  await field(page, "Rule").fill(template);
  await button(dialog(page), "Save the rule").click();
  await expect(rulesOf(page, "ask")).toHaveText(["Bash(echo {a,b})", template]);
  expect((await permissions(page)).ask).toHaveLength(1 + 24);

  await page.getByRole("radio", { name: "JSON" }).check();
  const editor = page.getByRole("textbox", { name: "JSON of the project settings" });
  for (const key of ["Control+A", "Delete", "Control+Z"]) await editor.press(key);
  await page.getByRole("radio", { name: "Lists" }).check();
  await expect(rulesOf(page, "ask")).toHaveText(["Bash(echo {a,b})", template]);
});

test("starter packs combine, and their tests pass", async ({ page }) => {
  await openWith(page, policyWith({}), "rules/");
  await button(page, "Starter packs").click();
  await expect(dialog(page).getByRole("checkbox")).toHaveCount(8);
  for (const pack of await dialog(page).getByRole("checkbox").all()) await pack.check();
  await button(dialog(page), "Add 8 packs").click();
  await goToScreen(page, "Tests");
  await expect(page.getByRole("heading", { name: /^\d+ tests, all passing/ })).toBeVisible();
});

test("the JSON editor and the visual view follow each other", async ({ page }) => {
  await openWith(page, policyWith({}), "rules/");
  await page.getByRole("radio", { name: "JSON" }).check();
  const editor = page.getByRole("textbox", { name: "JSON of the project settings" });
  await editor.fill('{"permissions": {"ask": ["Bash(tool *)",]}}');
  await expect(page.locator(".cm-lint-marker-error")).toBeVisible();
  await button(page, "Repair").click();
  await page.getByRole("combobox", { name: "Default mode" }).selectOption("plan");
  await page.getByRole("textbox", { name: "Additional directories" }).fill("../library");
  await button(page, "Add directory").click();
  await expect(editor).toContainText(/"defaultMode": "plan".*"\.\.\/library"/);
  await page.getByRole("radio", { name: "Lists" }).check();
  await expect(rulesOf(page, "ask")).toHaveText(["Bash(tool *)"]);
});

test("a double click deletes one rule, and its Undo goes away with the next edit", async ({ page }) => {
  await openWith(page, policyWith({ allow: ALLOW }), "rules/");
  await button(page, "Delete Bash(git log *)").dblclick({ delay: 100 });
  await expect(messages(page)).toContainText("Deleted Bash(git log *)");
  await expect(rulesOf(page, "allow")).toHaveCount(2);
  await page.getByRole("combobox", { name: "Default mode" }).selectOption("plan");
  expect(await button(messages(page), "Undo").count()).toBe(0);
});

test("the sandbox is set up on Rules, and the playground says what it then blocks", async ({ page }) => {
  await openWith(page, policyWith({ allow: ["Bash(npm test)"] }), "rules/");
  await page.getByRole("combobox", { name: "Run commands in it" }).selectOption("yes");
  await page.getByRole("combobox", { name: "Let those run unasked" }).selectOption("yes");
  await page.getByRole("textbox", { name: "Paths not to read" }).fill("~/.aws");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("list", { name: "Findings" })).toContainText("retried outside the sandbox");
  await expectAccessible(page);
  expect(JSON.parse(await exportedSettings(page)).sandbox).toEqual({
    enabled: true,
    autoAllowBashIfSandboxed: true,
    filesystem: { denyRead: ["~/.aws"] },
  });
  await goToScreen(page, "Playground");
  await expectVerdict(page, "cat ~/.aws/credentials", "Allow");
  await expect(page.getByRole("status")).toContainText("It runs unasked, but the sandbox blocks this read");
});
