import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { readPolicyFile } from "@/lib/formats/policy-file";
import {
  button,
  commandBox,
  confirmImport,
  dialog,
  downloadFrom,
  expectSaved,
  expectVerdict,
  goToScreen,
  messages,
  openWith,
  pickFiles,
  policyWith,
  storeRecord,
} from "./support/app";
import { expect, test } from "./support/test";

const frozen = (name: string) => JSON.parse(readFileSync(`tests/fixtures/stored/${name}.json`, "utf8"));
const savedPolicies = (page: Page) =>
  dialog(page).getByRole("list", { name: "Saved policies" }).getByRole("listitem");
const checkpoints = (page: Page) => page.getByRole("list", { name: "Checkpoints" }).getByRole("listitem");

async function saveAsTest(page: Page, command: string) {
  await commandBox(page).fill(command);
  await button(page, "Save as test").click();
}

test("policies are renamed, duplicated, deleted and brought back", async ({ page }) => {
  await openWith(page, policyWith({}));
  await button(page, "Policies").click();
  await dialog(page).getByRole("textbox").pressSequentially("xyz");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+Z");
  await expect(button(page, "Policies")).toHaveText("Team");
  await button(page, "Policies").click();
  await dialog(page).getByRole("textbox").fill("Platform");
  await button(page, "Duplicate Platform").click();
  await expect(savedPolicies(page)).toHaveText([/^Platform \(copy\) open/, /^Platform/]);
  await button(page, "Delete Platform (copy)").click();
  await expect(savedPolicies(page)).toHaveText([/^Platform open/]);
  await button(dialog(page), "Undo").click();
  await expect(savedPolicies(page)).toHaveCount(2);
  await page.reload();
  await button(page, "Policies").click();
  await expect(savedPolicies(page)).toHaveCount(2);
});

test("an import takes a checkpoint, which shows its differences and restores", async ({ page }) => {
  await openWith(page, policyWith({ deny: ["Bash(tool *)"] }));
  await pickFiles(page, { "settings.json": '{"permissions": {"allow": ["Bash(tool *)"]}}' });
  await confirmImport(page, "project");
  await page.keyboard.press("Control+Z");
  await expect(messages(page)).toContainText("Undone: Imported the project settings");
  await button(messages(page), "Redo").click();
  await goToScreen(page, "History");
  await expect(page.getByRole("group", { name: "The project settings" })).toContainText(
    /-\s+"deny".*\+.*"allow"/,
  );
  await button(page, "Restore").click();
  await expect(checkpoints(page)).toHaveCount(2);
  await expect(button(page, "Restore")).toBeDisabled();
  await page.getByRole("textbox", { name: "Checkpoint name" }).fill("Known good");
  await button(page, "Take a checkpoint").click();
  await expect(checkpoints(page)).toHaveText([/Known good/, /Before a restore/, /Before importing/]);
  await goToScreen(page, "Playground");
  await expectVerdict(page, "tool run", "Deny");
});

test("records of format 1 still open", async ({ page }) => {
  await storeRecord(page, "frozen", frozen("policy-record-1"));
  await storeRecord(page, "frozen/1", frozen("checkpoint-record-1"), "whyask-checkpoints");
  await page.goto("./");
  await expectVerdict(page, "tool pull --dry-run", "Allow");
  await goToScreen(page, "Tests 1/1");
  await goToScreen(page, "History");
  await expect(checkpoints(page)).toHaveText([/Frozen checkpoint/]);
});

for (const [cause, change] of Object.entries({ "newer whyask": { format: 2 }, damaged: { policy: "?" } }))
  test(`a record that cannot be read (${cause}) is kept and offered for download`, async ({ page }) => {
    const record = { ...frozen("policy-record-1"), ...change };
    await storeRecord(page, "odd", record);
    await page.goto("./");
    await saveAsTest(page, "ls");
    await expectSaved(page);
    await page.reload();
    await expect(page.getByRole("main")).toContainText(new RegExp(`cannot be read.*${cause}`));
    expect(JSON.parse(await downloadFrom(button(page, "Download")))).toEqual(record);
  });

test("a second tab follows the first, and says so", async ({ page, context }) => {
  await openWith(page, policyWith({}));
  const other = await context.newPage();
  await other.goto("./");
  await expectSaved(other);
  await saveAsTest(page, "ls");
  await expect(other.getByText("changed in another tab")).toBeVisible();
  await saveAsTest(other, "pwd");
  await expect(page.getByRole("link", { name: "Tests 2/2" })).toBeVisible();

  // A test is edited here while the one before it is deleted there.
  const tests = (tab: Page) => tab.getByRole("list", { name: "Tests" }).getByRole("link");
  await saveAsTest(page, "whoami");
  for (const tab of [page, other]) await goToScreen(tab, "Tests 3/3");
  await button(page, "Edit the test of pwd").click();
  await button(other, "Delete the test of ls").dblclick();
  await expect(tests(page)).toHaveCount(2);
  const command = dialog(page).getByRole("textbox", { name: "Command" });
  await command.fill("whoami");
  await expect(dialog(page)).toContainText("This call has a test already");
  await expect(button(page, "Replace that test")).toBeVisible();
  await command.fill("pwd -P");
  await button(page, "Save the test").click();
  await expect(tests(other)).toHaveText(["pwd -P", "whoami"]);

  // The list of policies is open here while the policy is edited there.
  await button(page, "Policies").click();
  await button(other, "Delete the test of whoami").click();
  await expectSaved(other);
  await button(page, "Delete Team").click();
  await expect(other.getByRole("contentinfo")).toContainText("Deleted: not saved");
  await button(dialog(page), "Undo").click();
  await expectSaved(other);
  await page.keyboard.press("Escape");
  await expect(tests(page)).toHaveText(["pwd -P"]);
});

test("two tabs that edit the same version both keep their work", async ({ page, context }) => {
  // As for a tab that the browser has frozen: no word of the other's save arrives.
  await context.addInitScript(() => (BroadcastChannel.prototype.postMessage = () => {}));
  await openWith(page, policyWith({}));
  const other = await context.newPage();
  await other.goto("./");
  await expectSaved(other);
  await saveAsTest(page, "ls");
  await expectSaved(page);
  await saveAsTest(other, "pwd");
  await expect(other.getByRole("main").getByRole("alert")).toContainText(
    "Neither version replaces the other",
  );
  await expectSaved(other);
  for (const [tab, command] of [
    [page, "ls"],
    [other, "pwd"],
  ] as const) {
    await tab.goto("./tests/");
    await expect(tab.getByRole("list", { name: "Tests" }).getByRole("link")).toHaveText([command]);
  }
});

const BROKEN_STORAGE = {
  "storage is full": () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
  "blocking storage": () => {
    const refuse = () => {
      throw new DOMException("", "SecurityError");
    };
    IDBFactory.prototype.open = Storage.prototype.getItem = Storage.prototype.setItem = refuse;
  },
};

for (const [cause, breakStorage] of Object.entries(BROKEN_STORAGE))
  test(`when a save fails (${cause}) the work is offered as a download`, async ({ page }) => {
    await page.addInitScript(breakStorage);
    await page.goto("./");
    await saveAsTest(page, "pwd");
    await expect(page.getByRole("main").getByRole("alert")).toContainText(cause);
    const file = await downloadFrom(button(page, "Download the policy file"));
    expect(readPolicyFile(file).tests.at(-1)?.call.input).toEqual({ command: "pwd" });

    await button(page, "Open the example policy").click();
    await expect(page.getByRole("contentinfo")).toContainText("An example");
    await expect(page.getByRole("main").getByRole("alert")).toContainText("is not saved");
    await button(page, "Policies").click();
    await savedPolicies(page).getByRole("button", { name: "not saved" }).click();
    await expect(page.getByRole("link", { name: "Tests 4/4" })).toBeVisible();
  });
