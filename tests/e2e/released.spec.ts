// What users of the release hold: addresses, links and records in their browser. Never regenerate the samples.
import { readFileSync } from "node:fs";
import { fixture, readFixture } from "../released/fixture";
import { commandBox, expectVerdict, storeRecord, verdict } from "./support/app";
import { expect, test } from "./support/test";

const PAGES = {
  "rules/": "Rules",
  "findings/": "Findings",
  "tests/": "Tests",
  "replay/": "Replay",
  "history/": "History",
  "accuracy/": "Accuracy",
};

test("every released address still leads to its page or file", async ({ page, request }) => {
  await page.goto("./");
  await expect(commandBox(page)).toBeVisible();
  for (const [address, heading] of Object.entries(PAGES)) {
    await page.goto(`./${address}`);
    await expect(page.getByRole("heading", { level: 1 })).toContainText(heading);
  }
  for (const file of ["icon.svg", "service-worker.js", "404.html"])
    expect((await request.get(file)).ok(), file).toBe(true);
});

for (const [file, command, decision] of [
  ["harness-link.txt", "pytest -q", /^Allow/],
  ["claude-link.txt", "gh api user -f a=b", /^Ask/],
] as const)
  test(`the released ${file} opens on its call`, async ({ page }) => {
    await page.goto(`./${readFileSync(fixture(file), "utf8").trim()}`);
    await expect(commandBox(page)).toHaveValue(command);
    await expect(verdict(page)).toHaveText(decision);
  });

test("a harness policy that the release saved still opens", async ({ page }) => {
  await storeRecord(page, "frozen", readFixture("harness-record.json"));
  await page.goto("./");
  await expectVerdict(page, "pytest -q", "Allow");
  await expectVerdict(page, "cat notes.txt", "Ask");
});
