import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import {
  button,
  commandBox,
  expectAccessible,
  expectRoomForAFinger,
  openWith,
  policyWith,
  verdict,
} from "./support/app";
import { expect, test } from "./support/test";

const settings = (permissions: object) =>
  JSON.stringify({ permissions: { defaultMode: "default", ...permissions } });

function layOutRepositories(folder: string) {
  const files = {
    "api/.claude/settings.json": settings({ allow: ["Bash(git push *)"] }),
    "web/.claude/settings.json": settings({ deny: ["Bash(git *)"] }),
    "web/node_modules/other/.claude/settings.json": settings({ allow: ["Bash"] }),
    "old/.claude/settings.json": '{ "permissions": { "defaultMode": "default", } }',
    "bare/.git/HEAD": "",
    "notes/.gitignore": "",
    "web/examples/opencode.json": "{}",
    "web/opencode.json": '{ "permission": { "bash": "allow" } }',
    "old/opencode.jsonc": '{ "permission": { "bash": "deny" ',
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const names = (page: Page) => page.getByRole("table", { name: "Repositories" }).getByRole("rowheader");
const cell = (page: Page, name: string) => page.getByRole("link", { name: `Force-pushing in team/${name}:` });
const IN_ORDER = [
  /^team\/old .*ignores all of/,
  /^team\/old\/opencode.jsonc.*Line 1/,
  /^team\/web\/opencode.json.*OpenCode/,
  /^team\/api/,
  /^team\/bare/,
  /^team\/web /,
];

test("a dropped folder of repositories becomes one table, whose cells open their traces", async ({ page }, {
  outputDir,
}) => {
  await openWith(page, policyWith({}));
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [layOutRepositories(join(outputDir, "team"))], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await browser.send("Input.dispatchDragEvent", { type, x: 5, y: 300, data });
  await expect(
    page.getByRole("heading", { name: /is open in 5 of 6 repositories. 2 have a file/ }),
  ).toBeVisible({ timeout: 30_000 });
  await expect(names(page)).toHaveText(IN_ORDER);
  await expectAccessible(page);

  await expect(cell(page, "api")).toContainText("open");
  await cell(page, "api").click();
  await expect(page.getByText("This is a preview of team/api")).toBeVisible();
  await expect(commandBox(page)).toHaveValue(/^git push /);
  await expect(verdict(page)).toHaveText(/^Allow/);
  await page.goBack();
  await cell(page, "web").click();
  await expect(verdict(page)).toHaveText(/^Deny/);
  await page.goBack();
  await cell(page, "web/opencode.json").click();
  await expect(verdict(page)).toHaveText(/^Allow/);
});

test("a picked folder is shown on a phone, and is still there after a reload", async ({ page }, {
  outputDir,
}) => {
  await page.setViewportSize({ width: 375, height: 800 });
  await openWith(page, policyWith({}), "findings/");
  await button(page, "Many repositories").click();
  await page.locator("input[webkitdirectory]").setInputFiles(layOutRepositories(join(outputDir, "team")));
  await expect(
    page.getByRole("heading", { name: /Checking the repositories|of 6 repositories/ }),
  ).toBeVisible();
  await page.reload();
  await expect(names(page)).toHaveText(IN_ORDER, { timeout: 30_000 });
  await expectRoomForAFinger(page);
});

test("a finding that the policy accepts is listed apart, with its reason", async ({ page }) => {
  const accepted = [{ code: "too-broad", rule: "Bash(rm *)", reason: "It runs in a container." }];
  await openWith(
    page,
    { ...policyWith({ allow: ["Bash(rm *)"], defaultMode: "default" }), accepted },
    "findings/",
  );
  await expect(page.getByRole("list", { name: "Accepted findings" })).toContainText(
    /Bash\(rm \*\).*It runs in a container/,
    { timeout: 30_000 },
  );
  await expect(page.getByRole("heading", { name: /let something risky run/ })).toHaveCount(0);
});
