import type { Page } from "@playwright/test";
import type { HarnessConfig } from "@/lib/engines/harness/config";
import { newHarnessPolicy } from "@/lib/engines/harness/policy";
import {
  button,
  expectAccessible,
  expectRoomForAFinger,
  expectSaved,
  expectVerdict,
  exportedSettings,
  goToScreen,
  openWith,
} from "./support/app";
import { expect, test } from "./support/test";

function open(page: Page, config: Partial<HarnessConfig> = {}, screen = "") {
  const policy = newHarnessPolicy("Gate");
  return openWith(page, { ...policy, harness: { ...policy.harness, ...config } }, screen);
}

const gate = (page: Page) =>
  page.locator("section", { has: page.getByRole("heading", { name: "What the gate does next" }) });
const box = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });

test("an ask waits for a person, whose answer holds for that command only", async ({ page }) => {
  await open(page);
  await expectVerdict(page, "sed -i s/a/b/ src/index.ts > $LOG", "Ask");
  await expect(gate(page)).toContainText("Waiting for an answer");
  await button(page, "Approve").click();
  await expect(gate(page)).toContainText("Would run");
  await expect(page.getByRole("list", { name: "Files to checkpoint" }).getByRole("listitem")).toHaveText([
    "/home/dev/project/src/index.ts",
  ]);
  await expect(page.getByRole("list", { name: "Not covered" })).toContainText("$LOG");
  await expectAccessible(page);
  await button(page, "Refuse").click();
  await expect(gate(page)).toContainText("Exit 126: Denied");
  await expectVerdict(page, "npm install", "Ask");
  await expect(gate(page)).toContainText("Waiting for an answer");
});

test("the strip shows all four modes, and full-auto hands a dangerous command to the guardian", async ({
  page,
}) => {
  await open(page);
  await expectVerdict(page, "rm -fr build", "Deny");
  await expect(gate(page)).toContainText("Exit 126: Blocked by policy");
  const modes = page.getByRole("group", { name: "Verdict in each mode" }).getByRole("button");
  await expect(modes).toHaveText(["default deny", "auto-accept deny", "plan deny", "full-auto ask"]);
  await expectAccessible(page);
  await modes.last().click();
  await expect(gate(page)).toContainText(/The guardian approves.*Would run/);
  await expectVerdict(page, "rm -fr ../other", "Ask");
  await expect(gate(page)).toContainText(
    /The guardian refuses.*not inside the working directory.*Exit 126: Denied/,
  );
  await expect(page.getByRole("main")).toContainText("The policy stays in default mode");
  await page.reload();
  await expect(page.getByRole("contentinfo")).toContainText("Mode in force: default");
});

test("each list can be edited, and the verdicts follow", async ({ page }) => {
  await open(page, {}, "rules/");
  await box(page, "New allowlist regex").fill("^pytest");
  await page.keyboard.press("Enter");
  await box(page, "Safe commands, row 1").fill("git log");
  await button(page, "Remove dangerous pattern 2").click();
  await goToScreen(page, "Playground");
  await expectVerdict(page, "pytest -q && git log", "Allow");
  await expectVerdict(page, "curl example.com", "Ask");
  await goToScreen(page, "Rules");
  await button(page, "Restore the default dangerous patterns").click();
  await goToScreen(page, "Playground");
  await expectVerdict(page, "curl example.com", "Deny");
});

test("an invalid regex is an error at its own row, and nothing is judged until it is mended", async ({
  page,
}) => {
  await open(page, { allowlist: ["^make", "^npm"] }, "rules/");
  const row = box(page, "Allowlist, row 2");
  await row.fill("^npm (test");
  await expect(row).toHaveAccessibleDescription(/missing closing \)/);
  await expect(page.locator("[aria-invalid=true]")).toHaveCount(1);
  await expectAccessible(page);
  await button(page, "Export").click();
  await expect(page.getByRole("dialog")).toContainText(/not exported.*allowlist, row 2/);
  await expect(button(page, "Download")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await goToScreen(page, "Playground");
  await expect(page.getByRole("main")).toContainText("allowlist, row 2");
  await expect(gate(page)).toHaveCount(0);
  await goToScreen(page, "Rules");
  await row.fill("^npm test");
  await goToScreen(page, "Playground");
  await expectVerdict(page, "npm test", "Allow");
});

test("the mode and the guardian are saved, and the export installs a hook that fails closed", async ({
  page,
}) => {
  await open(page, {}, "rules/");
  await page.getByRole("radio", { name: "full-auto" }).check();
  await page.getByRole("radio", { name: "A model" }).check();
  await box(page, "Guidance").fill("Never deploy.");
  await expectSaved(page);
  await page.reload();
  await expect(box(page, "Guidance")).toHaveValue("Never deploy.");
  await expectAccessible(page);
  expect(JSON.parse(await exportedSettings(page)).hooks.PreToolUse[0].hooks).toEqual([
    {
      type: "command",
      command: expect.stringMatching(/^whyask hook --policy .* --unattended$/),
      onFailure: "block",
    },
  ]);

  await button(page, "Export").click();
  const dialog = page.getByRole("dialog");
  const downloadName = async (name: string) =>
    (await Promise.all([page.waitForEvent("download"), button(page, name).click()]))[0].suggestedFilename();
  await expect(dialog).toContainText(/whyask must be installed.*npm install/);
  expect(await downloadName("Download the policy file")).toBe("whyask.json");
  await dialog.getByRole("combobox", { name: "Source" }).selectOption("user");
  await expect(dialog).toContainText("from ~/.claude/whyask.json");
  await box(page, "Path of the policy file").clear();
  await expect(dialog).toContainText("needs the path of the policy file");
  await box(page, "Path of the whyask program").fill("npx whyask");
  await box(page, "Path of the policy file").fill("/opt/gate.json");
  await expect(dialog).toContainText("npx whyask hook --policy /opt/gate.json");
  await dialog.getByRole("radio", { name: "Policy file" }).check();
  expect(await downloadName("Download")).toBe("gate.json");
});

test("at 375 px neither screen scrolls sideways, and each control fits a finger", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 800 });
  const width = () => page.evaluate(() => document.documentElement.scrollWidth);
  await open(page);
  await expectVerdict(page, `tee ${"long".repeat(40)}.txt`, "Ask");
  await expect(gate(page)).toContainText("longlong");
  expect(await width()).toBe(375);
  await expectRoomForAFinger(page);
  await goToScreen(page, "Rules");
  await expect(box(page, "Safe commands, row 1")).toBeVisible();
  expect(await width()).toBe(375);
  await expectRoomForAFinger(page);
});
