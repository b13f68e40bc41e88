import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import {
  button,
  dialog,
  downloadFrom,
  expectSaved,
  expectVerdict,
  pickFiles,
  confirmImport,
  sharedLink,
  verdict,
} from "./support/app";
import { host } from "./support/host";
import { expect, test } from "./support/test";
import { buildWithToy } from "./toy/build";

// An engine that is nothing but a registry entry has to work everywhere, or say plainly what it lacks.

const POLICY_FILE = JSON.stringify({
  whyask: 1,
  kind: "toy",
  banned: ["boom"],
  tests: [
    { call: "make boom", expect: "deny" },
    { call: "make", expect: "ask" },
  ],
});

let folder: string;
let site: Awaited<ReturnType<typeof host>>;

test.describe.configure({ mode: "default" });
test.beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "whyask-toy-"));
  await buildWithToy(folder);
  writeFileSync(join(folder, "toy.json"), POLICY_FILE);
  site = await host(folder);
});
test.afterAll(() => {
  site?.stop();
  rmSync(folder, { recursive: true, force: true });
});

function whyask(line: string, input = "") {
  const options = { cwd: folder, env: { HOME: folder } as never, input, encoding: "utf8" } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, ["whyask.mjs", ...line.split(" ")], options);
  return { code: status, stdout, stderr };
}

async function openExample(page: Page) {
  await page.goto(site.url);
  await button(page, "Policies").click();
  await button(dialog(page), "Toy example").click();
  await expect(page.getByRole("heading", { name: "What would Toy decide?" })).toBeVisible();
}

test("the playground traces its calls, in each of its modes", async ({ page }) => {
  await openExample(page);
  await expect(verdict(page)).toContainText(/^Deny.*boom \(word 1\)/);
  await expect(page.getByRole("list", { name: "Rules that lost" })).toContainText("crash");
  await expect(page.getByRole("list", { name: "Order of checks" }).locator("[aria-current]")).toContainText(
    "Banned words",
  );
  await expectVerdict(page, "make", "Allow");
  await page.getByRole("combobox", { name: "Mode" }).selectOption("wary");
  await expect(verdict(page)).toContainText(/^Ask.*the toy is wary/);
});

test("its tests run, and it is saved, shared by a link and exported", async ({ page, teammate }) => {
  await openExample(page);
  await button(page, "Save as test").click();
  await expect(page.getByText("1 test, all passing")).toBeVisible();
  await expectSaved(page);
  await page.reload();
  await expect(verdict(page)).toContainText(/^Deny.*boom/);

  await teammate.goto(await sharedLink(page));
  await expect(dialog(page)).toContainText("with nothing taken out");
  await expect(verdict(teammate)).toContainText(/^Deny.*boom/);
  await expect(teammate.getByText("1 test, all passing")).toBeVisible();

  await button(teammate, "Export").click();
  await expect(dialog(teammate)).toContainText("This toy policy cannot be exported as Claude Code settings.");
  await dialog(teammate).getByText("Policy file", { exact: true }).click();
  const file = JSON.parse(await downloadFrom(button(dialog(teammate), "Download")));
  expect(file).toMatchObject({
    kind: "toy",
    banned: ["boom", "crash"],
    tests: [{ call: "make crash boom", expect: "deny" }],
  });
});

test("its policy file imports, and the screens say what they cannot do for it", async ({ page }) => {
  await page.goto(site.url);
  await pickFiles(page, { "toy.json": POLICY_FILE });
  await confirmImport(page);
  await expect(page.getByText("2 tests, 1 failing")).toBeVisible();
  await expect(page.getByText("This toy policy cannot be edited here.")).toBeVisible();
  await expect(page.getByText("whyask cannot work out fixes for this toy policy.")).toBeVisible();
  await expect(page.getByText("Not checked: whyask has no checks for this toy policy.")).toBeVisible();
  await expect(page.getByText("No findings")).toHaveCount(0);
});

test("batch, check, test and replay judge by it", () => {
  const line = JSON.stringify({ agent: "toy", banned: ["a", "b"], calls: ["b a", "c"] });
  expect(JSON.parse(whyask("batch", line).stdout).calls).toEqual([
    { decision: "deny", rule: "a", lost: ["b"] },
    { decision: "allow", lost: [] },
  ]);
  expect(whyask("check --policy toy.json boom").stdout).toMatch(/^deny \(trusting mode, toy policy\)/);
  expect(whyask("test --policy toy.json").code).toBe(1);
  expect(whyask("test --policy toy.json --mode wary").code).toBe(0);
  expect(JSON.parse(whyask("replay --json --policy toy.json -", "boom\nls\n").stdout)).toMatchObject({
    decisions: { allow: 1, deny: 1 },
    rules: [{ text: "boom", decided: 1 }],
  });
});

test("no command takes it for another engine's policy, or vouches for it", () => {
  const refusal = (words: string) => ({ code: 2, stdout: "", stderr: expect.stringContaining(words) });
  expect(whyask("lint --policy toy.json")).toEqual(refusal("Not checked"));
  expect(whyask("run --policy toy.json -- true")).toEqual(refusal("is a toy policy"));
  expect(whyask("export --policy toy.json")).toEqual(refusal("cannot be exported"));
  expect(whyask("apply --dry-run --policy toy.json")).toEqual(refusal("cannot be exported"));
  const event = JSON.stringify({ tool_name: "Bash", tool_input: { command: "ls" } });
  expect(whyask("hook --policy toy.json", event)).toEqual(refusal("It has no hook"));
  expect(whyask("diff toy.json toy.json").stdout).toMatch(
    /^Not proved[^]*cannot tell how this toy policy differs/,
  );
});
