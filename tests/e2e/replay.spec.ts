import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Page } from "@playwright/test";
import { exampleHarnessPolicy } from "@/lib/engines/harness/example";
import { decodeLink } from "@/lib/formats/link";
import { callOf } from "@/lib/trace/call";
import { callLine, jsonl, modeLine, RAN, resultLine, transcriptOf } from "../unit/replay/transcripts";
import {
  button,
  commandBox,
  dialog,
  dropFiles,
  expectAccessible,
  expectFocusInContent,
  expectRoomForAFinger,
  goToScreen,
  openWith,
  policyWith,
  verdict,
} from "./support/app";
import { expect, test } from "./support/test";

const POLICY = policyWith({ allow: ["Bash(go test *)"], ask: ["Bash(git push *)"] });

const headline = (page: Page) => page.getByRole("heading", { name: /would prompt/ });
const calls = (page: Page) => page.getByRole("list", { name: "Calls", exact: true }).getByRole("listitem");

async function pick(page: Page, name: string, files: Parameters<Page["setInputFiles"]>[1]) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles(files);
}

const pickText = (page: Page, name: string, text: string) =>
  pick(page, "Pick files", { name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("a newcomer tries the sample, takes the plan, and sees what it saves", async ({ page }) => {
  await page.goto("replay/");
  await expect(button(page, "Try the sample")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Try the sample").click();
  await expect(headline(page)).toHaveText(/^\d+ of 290 calls would prompt$/);
  const plan = page.getByRole("region", { name: "The plan for this history" });
  const promise = plan.getByRole("heading", { name: /% fewer prompts/ });
  const share = async () => parseInt(await promise.innerText());
  const whole = await share();
  await expect(plan.getByRole("radiogroup")).toContainText("The classifier gets", { timeout: 60_000 });
  await expectAccessible(page);

  await plan.getByRole("checkbox", { name: "Run tests, linters and builds" }).uncheck();
  await expect.poll(share).toBeLessThan(whole);
  await plan.getByRole("checkbox", { name: "Run tests, linters and builds" }).check();
  await plan.getByText("npm install", { exact: true }).click();
  await expect(plan.getByRole("checkbox", { name: /npm install.*anyway/ })).not.toBeChecked();
  await expect(plan).toContainText("Every guarantee that held still holds.");
  await plan.getByRole("button", { name: /^Review \d changes/ }).click();
  await button(page.getByRole("dialog"), "Apply").click();
  await expect(page.getByRole("list", { name: "Calls that now run unasked" })).toContainText("npm run build");
  await expect(plan).toContainText("There is nothing to change.");
  await page.setViewportSize({ width: 375, height: 800 });
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await expectRoomForAFinger(page);
});

test("a picked folder is read with its subagents, and damaged lines are shown", async ({ page }, {
  outputDir,
}) => {
  const files = {
    "app/s1.jsonl": `${transcriptOf("git push", "ls")}{oops\n`,
    "app/s1/subagents/agent-a.jsonl": jsonl(
      callLine("call-1", "ls"),
      callLine("sub", "make", { isSidechain: true }),
    ),
    "app/memory/notes.md": "not a command",
  };
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(`${outputDir}/projects/${name}`), { recursive: true });
    await writeFile(`${outputDir}/projects/${name}`, text);
  }
  await openWith(page, POLICY, "replay/");
  await pick(page, "Pick a folder", `${outputDir}/projects`);
  await expect(headline(page)).toHaveText("2 of 3 calls would prompt");
  await expect(page.getByText("2 files · 1 call by subagents · 1 repeated id counted once")).toBeVisible();
  await expect(page.getByText("projects/app/s1.jsonl, line 4: It is not valid JSON.")).toBeVisible();
  await page.getByRole("radio", { name: "Never used (1)" }).check();
  await expect(page.getByRole("row", { name: /go test/ })).toBeVisible();
  await page.getByLabel("Mode of the replay").selectOption("dontAsk");
  await expect(page.getByRole("list", { name: "Share of each decision" })).toContainText("deny 2 67%");
});

test("a newcomer drops a whole folder", async ({ page }, { outputDir }) => {
  await mkdir(`${outputDir}/projects/app`, { recursive: true });
  // More files than a browser lists at a time.
  for (let index = 0; index < 120; index++)
    await writeFile(
      `${outputDir}/projects/app/${index}.jsonl`,
      jsonl(modeLine("default"), callLine(`${index}`, "make")),
    );
  await writeFile(`${outputDir}/projects/notes.md`, "not a command");
  await openWith(page, POLICY, "replay/");
  const box = await page.getByText("Which rules cause your prompts?").boundingBox();
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [`${outputDir}/projects`], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await browser.send("Input.dispatchDragEvent", { type, x: box!.x + 5, y: box!.y + 5, data });
  await expect(headline(page)).toHaveText("120 of 120 calls would prompt");
});

test("a dropped history file is filtered and searched, for a harness policy too", async ({ page }) => {
  await openWith(page, exampleHarnessPolicy());
  await dropFiles(page.getByRole("main"), {
    ".zsh_history": ": 1767225600:0;pytest\n: 1767225601:0;make all\n: 1767225602:0;sudo make\n",
  });
  await expect(calls(page)).toHaveCount(3);

  // Neither settings nor a file without a call takes the place of the loaded calls.
  await dropFiles(page.getByRole("heading", { name: "Replay" }), { "settings.json": '{"permissions": {}}' });
  await expect(dialog(page)).toContainText("settings.json 0 rules");
  await page.keyboard.press("Escape");
  await dropFiles(page.getByRole("contentinfo"), { "empty.jsonl": "{}" });
  await expect(page.getByRole("main").getByRole("alert")).toContainText("No call was found in empty.jsonl");
  await expect(calls(page)).toHaveCount(3);
  await page.getByLabel("Search the calls").fill("MAKE");
  await expect(calls(page)).toHaveCount(2);
  await page.getByLabel("Decision to list").selectOption("deny");
  await expect(calls(page)).toHaveText([/sudo make/]);
  await button(page, "List the 1 prompt").click();
  await expect(calls(page)).toHaveText([/make all/]);
});

test("a call opens in the playground in its own directory, and is neither stored nor shared", async ({
  page,
}) => {
  await openWith(page, POLICY, "replay/");
  const lines = [
    modeLine("default"),
    callLine("1", "cat /srv/app/private-note", { cwd: "/srv/app" }),
    callLine("2", callOf("Read", "/etc/hosts")),
  ];
  await pickText(page, "a.jsonl", jsonl(...lines));
  await calls(page)
    .getByRole("link", { name: /private-note/ })
    .click();
  await expect(commandBox(page)).toHaveValue("cat /srv/app/private-note");
  await expectFocusInContent(page);
  await expect(verdict(page)).toContainText(/allow/i);

  await button(page, "Share").click();
  const link = page.getByRole("textbox", { name: "Link" });
  await expect(link).toHaveValue(/#share=/);
  expect((await decodeLink(new URL(await link.inputValue()).hash)).call).toBeUndefined();
  await page.keyboard.press("Escape");

  await goToScreen(page, "Replay");
  await expect(headline(page)).toHaveText("1 of 2 calls would prompt");
  await page.reload();
  await expect(button(page, "Try the sample")).toBeVisible();
  const stored = [
    await page.context().storageState({ indexedDB: true }),
    await page.evaluate(() => ({ ...sessionStorage })),
  ];
  expect(JSON.stringify(stored)).not.toContain("private-note");
});

test("a difference from a real decision names its release, until the settings are said to be newer", async ({
  page,
}) => {
  await openWith(page, POLICY, "replay/");
  await pickText(
    page,
    "a.jsonl",
    jsonl(modeLine("default"), callLine("1", "git push", { version: "2.1.220" }), resultLine("1", RAN)),
  );
  await expect(page.getByRole("list", { name: "Differences from the real decisions" })).toContainText(
    "was allow in 2.1.220",
  );
  await expect(page.getByText("whyask verify --release 2.1.220")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("The settings last changed at").fill("2026-04-01T09:00");
  await button(page, "Leave out earlier calls").click();
  await expect(page.getByText("Left out: 1 call made before the settings changed")).toBeVisible();
  await expect(calls(page)).toContainText("before the settings changed");
});

test("a long replay shows its progress and can be cancelled", async ({ page }) => {
  await openWith(page, POLICY, "replay/");
  await pickText(
    page,
    ".bash_history",
    Array.from({ length: 500_000 }, (_, index) => `make a${index} && make b | wc`).join("\n"),
  );
  await expect(page.getByRole("progressbar")).toBeVisible();
  await button(page, "Cancel").click();
  await pickText(page, "list.txt", "make\nls\n");
  await expect(headline(page)).toHaveText("1 of 2 calls would prompt");
});
